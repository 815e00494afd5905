"""Lexicons, dictionaries and downloads as plain text."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from mwealign.report.terminal import table

if TYPE_CHECKING:
    from mwealign.discover.discovery import DiscoverReport
    from mwealign.lexicon.benchmark import DictionaryReport
    from mwealign.lexicon.downloads import Download
    from mwealign.lexicon.export import LexiconReport


def lexicon_text(report: LexiconReport) -> str:
    counts = _counts("origins", report.origins) + _counts("categories", report.categories)
    return f"{report.size:,} {report.language} MWEs{counts}"


def dictionary_text(report: DictionaryReport) -> str:
    files = [file for file in report.files if file != "-"]
    return (
        f"{report.size:,} {report.source}-{report.target} pairs of {report.sources:,} sources"
        + _counts("pairs", report.types)
        + _counts("sources", report.splits)
        + f"\nfiles: {', '.join(files)}" * bool(files)
    )


def discover_text(report: DiscoverReport) -> str:
    best = ", ".join(candidate.expression for candidate in report.candidates[:5])
    summary = (
        f"{len(report.candidates):,} candidates from {report.tokens:,} tokens; "
        f"the best by {report.measure}: {best}"
    )
    rows = [[f"{report.measure} ≥", "candidates", "precision", "recall", "of all known"]]
    for row in report.thresholds:
        shares = (f"{share:.1f}" for share in (row.precision, row.recall, row.recall_all))
        rows.append([f"{row.threshold:.4g}", f"{row.candidates:,}", *shares])
    return f"{summary}\n\n{table(rows)}" if report.thresholds else summary


def downloads_text(downloads: Sequence[Download]) -> str:
    return "\n".join(
        f"{download.location}{' (already here)' * download.cached}\n  licence: {download.licence}"
        for download in downloads
    )


def _counts(label: str, counts: Mapping[str, int]) -> str:
    listed = ", ".join(f"{name} {count:,}" for name, count in list(counts.items())[:20])
    return f"\n{label}: {listed}" if counts else ""
