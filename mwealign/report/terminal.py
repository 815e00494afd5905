"""Results as plain text."""

import json
from collections.abc import Sequence
from dataclasses import is_dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mwealign.embed.training import TrainReport
    from mwealign.identify.corpus import TokenizeReport
    from mwealign.pipeline.run import RunReport
    from mwealign.report.page import PageReport
    from mwealign.space.answers import Answer
    from mwealign.space.building import AlignReport
    from mwealign.space.export import ExportReport
    from mwealign.space.induction import InduceReport


def as_json(result: Any) -> str:
    def plain(value: Any) -> dict[str, Any]:
        assert is_dataclass(value) and not isinstance(value, type)
        return {k: v for k, v in vars(value).items() if v is not None or k != "comparison"}

    return json.dumps(result, default=plain, ensure_ascii=False, indent=2)


def tokenize_text(report: TokenizeReport) -> str:
    frequent = ", ".join(f"{token} {count:,}" for token, count in report.most_frequent.items())
    return (
        f"{report.tokens:,} tokens; merged {report.merged:,} MWEs of {report.merged_types:,} types"
        + f"; rejoined {report.rejoined:,} separated verbs" * bool(report.rejoined)
        + f"\nmost frequent: {frequent}" * bool(frequent)
    )


def train_text(report: TrainReport) -> str:
    return (
        f"{report.vocabulary:,} vectors of {report.dim} dimensions, {report.mwes:,} of them MWEs, "
        f"from {report.tokens:,} tokens"
    )


def align_text(report: AlignReport) -> str:
    rows = [["", "vocabulary", "MWEs", "seed pairs", "held out"]]
    for language, size in report.vocabulary.items():
        pairs = (counts.get(language) for counts in (report.seed_pairs, report.held_out))
        cells = (f"{count:,}" if count else "" for count in pairs)
        rows.append([language, f"{size:,}", f"{report.mwes[language]:,}", *cells])
    return f"{table(rows)}\nspace: {report.space}"


def run_text(report: RunReport) -> str:
    return f"space: {report.space}" + (f"\nbaseline: {report.baseline}" if report.baseline else "")


def answers_text(answers: Sequence[Answer]) -> str:
    blocks = []
    for answer in answers:
        lines = [
            f"  {found.score:6.3f}  {found.text}"
            if found.confidence is None
            else f"  {found.confidence:6.0%}  {found.text}"
            for found in answer.translations
        ]
        blocks.append("\n".join([answer.query + _origin(answer), *lines]))
    return "\n\n".join(blocks)


def induce_text(report: InduceReport) -> str:
    return f"{report.pairs:,} pairs, for {report.translated:,} of {report.sources:,} sources"


def export_text(report: ExportReport) -> str:
    return "\n".join(
        f"{path}: {size:,} vectors of {report.dim} dimensions"
        for path, size in report.files.items()
    )


def page_text(report: PageReport) -> str:
    return f"page: {report.page}"


def _origin(answer: Answer) -> str:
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
        "   ".join([label.ljust(first), *map(str.rjust, cells, widths, strict=True)])
        for label, *cells in rows
    )
    return "\n".join(line.rstrip() for line in lines)
