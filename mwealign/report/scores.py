"""Evaluations, and the demo that ends in one, as plain text."""

import shlex
from collections.abc import Mapping
from typing import TYPE_CHECKING

from mwealign.report.terminal import table

if TYPE_CHECKING:
    from mwealign.evaluate.precision import Evaluation
    from mwealign.evaluate.scores import Scores
    from mwealign.pipeline.demo import DemoReport

_DEMO_LIMITS = """\
A Bible has under a million words, a hundredth of the text that the method was made for. That is
enough to show every stage at work and to translate its frequent expressions. It cannot settle
merging against averaging: few test expressions occur in it, and the figures move by several
points from run to run. And the two texts translate each other, which your corpora need not."""


def evaluation_text(
    result: Evaluation, names: tuple[str, str] = ("this space", "baseline"), brief: bool = False
) -> str:
    blank = [""] * (len(result.precision) + 3)
    rows = [["", "queries", *(f"P@{k}" for k in result.precision), "MRR"]]
    rows += [_row(name, scores) for name, scores in result.totals.items()]
    spans = (f"{low:.1f}–{high:.1f}" for low, high in result.intervals.values())
    rows.insert(2, ["  95% interval", "", *spans])
    if both := result.comparison:
        rows += [
            blank,
            [names[0], f"{both.queries:,}", *_figures(both.precision), ""],
            [names[1], f"{both.queries:,}", *_figures(both.baseline), ""],
            ["p-value", "", *_figures(both.p_value, digits=3), ""],
        ]
    if not brief:
        for kind, groups in result.breakdowns.items():
            if groups:
                rows += [blank, [f"by {kind}", *blank[1:]]]
                rows += [_row(f"  {name}", scores) for name, scores in groups.items()]
        if result.confident:
            rows += [blank, ["by confidence", *blank[1:]]]
        for least, sure in result.confident.items():
            rows.append(
                [f"  {least} or more", f"{sure.queries:,}", f"{sure.precision:.1f}", *blank[3:]]
            )
    left_out = f"; {result.left_out:,} more sources are in the seed and left out" * bool(
        result.left_out
    )
    return f"{table(rows)}\n\ncoverage {result.coverage:.1f}%{left_out}\n{result.signature}"


def demo_text(report: DemoReport) -> str:
    width = max(len(answer.query) for answer in report.answers)
    translations = [
        f"{answer.query:{width}}  →  {', '.join(found.text for found in answer.translations)}"
        + " (composed from its words)" * answer.composed
        for answer in report.answers
    ]
    parts = [
        "English to Spanish, learned from two Bibles with no sentence alignment:",
        "\n".join(translations),
        "MWEs of the bundled wordnets, merged into one token against averaged from their words:",
        evaluation_text(report.evaluation, ("merged", "averaged"), brief=True),
        _DEMO_LIMITS,
    ]
    if report.space:
        parts.append(
            f'Try: mwealign translate {shlex.quote(report.space)} --from en --to es "holy place"'
        )
    return "\n\n".join(parts)


def _row(label: str, scores: Scores) -> list[str]:
    return [label, f"{scores.queries:,}", *_figures(scores.precision), f"{scores.mrr:.1f}"]


def _figures(values: Mapping[str, float], digits: int = 1) -> list[str]:
    return [f"{value:.{digits}f}" for value in values.values()]
