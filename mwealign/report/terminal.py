"""Results as plain text."""

import json
import shlex
from collections.abc import Sequence
from dataclasses import is_dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mwealign.embed.training import TrainReport
    from mwealign.evaluate.precision import Evaluation
    from mwealign.identify.corpus import TokenizeReport
    from mwealign.pipeline.demo import DemoReport
    from mwealign.pipeline.run import RunReport
    from mwealign.space.building import AlignReport
    from mwealign.space.space import Answer

_DEMO_LIMITS = """\
A Bible has under a million words, a hundredth of the text that the method was made for. That is
enough to show every stage at work and to translate its frequent expressions. It cannot settle
merging against averaging: few test expressions occur in it, and the figures move by several
points from run to run. And the two texts translate each other, which your corpora need not."""


def as_json(result: Any) -> str:
    def plain(value: Any) -> dict[str, Any]:
        assert is_dataclass(value) and not isinstance(value, type)
        return {k: v for k, v in vars(value).items() if v is not None or k != "comparison"}

    return json.dumps(result, default=plain, ensure_ascii=False, indent=2)


def tokenize_text(report: "TokenizeReport") -> str:
    frequent = ", ".join(f"{token} {count:,}" for token, count in report.most_frequent.items())
    return (
        f"{report.tokens:,} tokens; merged {report.merged:,} MWEs of {report.merged_types:,} types"
        + f"\nmost frequent: {frequent}" * bool(frequent)
    )


def train_text(report: "TrainReport") -> str:
    return (
        f"{report.vocabulary:,} vectors of {report.dim} dimensions, {report.mwes:,} of them MWEs, "
        f"from {report.tokens:,} tokens"
    )


def align_text(report: "AlignReport") -> str:
    rows = [["", "vocabulary", "MWEs", "seed pairs"]]
    for language, size in report.vocabulary.items():
        pairs = report.seed_pairs.get(language)
        rows.append(
            [language, f"{size:,}", f"{report.mwes[language]:,}", f"{pairs:,}" if pairs else ""]
        )
    return f"{table(rows)}\nspace: {report.space}"


def run_text(report: "RunReport") -> str:
    return f"space: {report.space}" + (f"\nbaseline: {report.baseline}" if report.baseline else "")


def evaluation_text(
    result: "Evaluation", names: tuple[str, str] = ("this space", "baseline")
) -> str:
    def row(
        label: str, queries: int | None, values: dict[str, float], digits: int = 1
    ) -> list[str]:
        count = "" if queries is None else f"{queries:,}"
        return [label, count, *(f"{value:.{digits}f}" for value in values.values())]

    rows = [
        ["", "queries", *(f"P@{k}" for k in result.precision)],
        row("covered sources", result.covered, result.precision),
        row("all sources", result.sources, result.precision_all),
    ]
    if comparison := result.comparison:
        rows += [
            [""] * len(rows[0]),
            row(names[0], comparison.queries, comparison.precision),
            row(names[1], comparison.queries, comparison.baseline),
            row("p-value", None, comparison.p_value, digits=3),
        ]
    left_out = f"; {result.left_out:,} more sources are in the seed and left out" * bool(
        result.left_out
    )
    return f"{table(rows)}\n\ncoverage {result.coverage:.1f}%{left_out}\n{result.signature}"


def answers_text(answers: Sequence["Answer"]) -> str:
    blocks = []
    for answer in answers:
        lines = [f"  {found.score:6.3f}  {found.text}" for found in answer.translations]
        blocks.append("\n".join([answer.query + _origin(answer), *lines]))
    return "\n\n".join(blocks)


def demo_text(report: "DemoReport") -> str:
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
        evaluation_text(report.evaluation, ("merged", "averaged")),
        _DEMO_LIMITS,
    ]
    if report.space:
        parts.append(
            f'Try: mwealign translate {shlex.quote(report.space)} --from en --to es "holy place"'
        )
    return "\n\n".join(parts)


def _origin(answer: "Answer") -> str:
    if answer.token is not None:
        return f"  (as {answer.token})" if answer.token != answer.query.replace(" ", "_") else ""
    if not answer.composed:
        return "  (not in the vocabulary, and nothing to compose a vector from)"
    ignored = f", ignoring {', '.join(answer.unknown)}" if answer.unknown else ""
    return f"  (not in the vocabulary: composed from its parts{ignored})"


def table(rows: list[list[str]]) -> str:
    """Labels to the left, figures to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = (
        "   ".join([label.ljust(first), *map(str.rjust, cells, widths)]) for label, *cells in rows
    )
    return "\n".join(line.rstrip() for line in lines)
