"""Identification, diversity and neighbourhoods as plain text."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mwealign.report.terminal import table

if TYPE_CHECKING:
    from mwealign.diversity.systems import DiversityReport
    from mwealign.evaluate.identification import IdentificationScores, PartScores
    from mwealign.identify.annotation import IdentifierReport, TagReport
    from mwealign.report.plots import PlotReport
    from mwealign.space.exploring import Compositionality, Neighborhood


def identifier_text(report: IdentifierReport) -> str:
    return (
        f"{report.mwes:,} MWEs of {report.types:,} types in {report.sentences:,} sentences\n"
        f"filters: {', '.join(report.filters) or 'none'} (held-out F1 {report.f1:.1f})\n"
        f"model{', with a tagger' * report.tagger}: {report.model}"
    )


def tag_text(report: TagReport) -> str:
    counts = ", ".join(f"{name} {count:,}" for name, count in report.categories.items())
    return f"{report.mwes:,} MWEs in {report.tokens:,} tokens" + f": {counts}" * bool(counts)


def identification_text(scores: IdentificationScores) -> str:
    def row(name: str, part: PartScores) -> list[str]:
        shares = [v for s in (part.mwe, part.token) for v in (s.precision, s.recall, s.f1)]
        return [
            name,
            f"{part.mwe.gold:,}",
            f"{part.mwe.predicted:,}",
            *(f"{v:.2f}" for v in shares),
        ]

    rows = [["", "gold", "found", "MWE P", "R", "F1", "token P", "R", "F1"], row("all", scores)]
    for parts in filter(None, (scores.category, scores.continuity, scores.length, scores.seen)):
        rows += [[""] * len(rows[0]), *map(row, parts, parts.values(), strict=True)]
    return table(rows)


def diversity_text(report: DiversityReport) -> str:
    columns = []
    for system in report.systems:
        values = {k: v for k, v in vars(system).items() if isinstance(v, int)} | system.measures
        columns.append(
            {
                f"{name} {order}".replace("_", " ").strip(): _number(value)
                for name, each in values.items()
                for order, value in (each if isinstance(each, dict) else {"": each}).items()
            }
        )
    names = dict.fromkeys(name for column in columns for name in column)
    rows = [[name, *(column.get(name, "–") for column in columns)] for name in names]
    kappas = [
        f"\nkappa of {' and '.join(pair.systems)}: {_number(pair.kappa)}"
        for pair in report.agreement
    ]
    return table([["", *(system.name for system in report.systems)], *rows]) + "".join(kappas)


def neighborhood_text(found: Neighborhood) -> str:
    note = "" if found.neighbors else "  (nothing found)"
    heading = found.query + (note or "  (composed from its parts)" * found.composed)
    return "\n".join([heading, *(f"  {each.score:6.3f}  {each.text}" for each in found.neighbors)])


def neighborhoods_text(found: Sequence[Neighborhood]) -> str:
    return "\n\n".join(map(neighborhood_text, found))


def compositionality_text(found: Sequence[Compositionality]) -> str:
    def line(mwe: Compositionality) -> str:
        words = ", ".join(f"{word} {cosine:.2f}" for word, cosine in mwe.words.items())
        detail = words if mwe.token else "no MWE of the vocabulary"
        return f"{'–' if mwe.score is None else f'{mwe.score:.3f}':>6}  {mwe.text}  ({detail})"

    return "\n".join(map(line, found))


def plot_text(report: PlotReport) -> str:
    return f"plot: {report.plot}"


def _number(value: float | None) -> str:
    return "–" if value is None else f"{value:,}" if isinstance(value, int) else f"{value:,.4f}"
