"""An evaluation as a table for the terminal."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from mwealign.evaluate.scores import Scores
from mwealign.results import table

if TYPE_CHECKING:
    from mwealign.evaluate.precision import Evaluation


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
        for title, groups_of_sure in (("covered", result.confident), ("all", result.confident_all)):
            if groups_of_sure:
                rows += [blank, [f"by confidence, {title}", *blank[1:]]]
            rows += [
                [f"  {least} or more", f"{sure.queries:,}", f"{sure.precision:.1f}", *blank[3:]]
                for least, sure in groups_of_sure.items()
            ]
    note = f"; {result.left_out:,} more sources are in the seed or approved, and left out"
    left_out = note if result.left_out else ""
    return f"{table(rows)}\n\ncoverage {result.coverage:.1f}%{left_out}\n{result.signature}"


def _row(label: str, scores: Scores) -> list[str]:
    return [label, f"{scores.queries:,}", *_figures(scores.precision), f"{scores.mrr:.1f}"]


def _figures(values: Mapping[str, float], digits: int = 1) -> list[str]:
    return [f"{value:.{digits}f}" for value in values.values()]
