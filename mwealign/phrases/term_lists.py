"""What `discover` reports and writes, whether it found terms or ranked MWEs by a measure."""

from collections.abc import Sequence
from dataclasses import dataclass

from mwealign.files.formats import Format, output_format
from mwealign.lexicon.entries import Entry
from mwealign.lexicon.export import LEXICON_OUTPUTS, write_lexicon
from mwealign.phrases.terms.scores import TermScore
from mwealign.phrases.terms.term import Term, spellings_of
from mwealign.phrases.thresholds import Threshold
from mwealign.results import Result, table
from mwealign.settings.shared import StrPath
from mwealign.text.spelling import Speller

_ORIGINS = ("discovered",)


@dataclass(frozen=True)
class DiscoverReport(Result):
    language: str
    tokens: int
    measure: str
    candidates: list[Term]  # the best first
    thresholds: list[Threshold]  # against the known lexicon, if one was given with a measure
    score: TermScore | None = None  # against the known terms

    def __str__(self) -> str:
        best = ", ".join(candidate.expression for candidate in self.candidates[:5])
        summary = (
            f"{len(self.candidates):,} candidates from {self.tokens:,} tokens; "
            f"the best by {self.measure}: {best}"
        )
        summary += f"\n{self.score}" if self.score else ""
        rows = [[f"{self.measure} ≥", "candidates", "precision", "recall", "of all known"]]
        for row in self.thresholds:
            shares = (f"{share:.1f}" for share in (row.precision, row.recall, row.recall_all))
            rows.append([f"{row.threshold:.4g}", f"{row.candidates:,}", *shares])
        return f"{summary}\n\n{table(rows)}" if self.thresholds else summary


def write_candidates(path: StrPath, candidates: Sequence[Term], speller: Speller) -> None:
    """A table has a row for each, and a plain list a line for each spelling."""
    if output_format(path, LEXICON_OUTPUTS) is Format.TEXT:
        write_lexicon(path, list(map(Entry, spellings_of(candidates))), speller)
        return
    entries = [
        Entry(c.expression, origins=_ORIGINS, count=c.count, variants=tuple(c.variants))
        for c in candidates
    ]
    figures: dict[str, list[object]] = {
        name: [float(f"{c.scores[name]:.6g}") for c in candidates] for name in candidates[0].scores
    }
    if candidates[0].example:
        figures["example"] = [c.example and c.example.text for c in candidates]
    write_lexicon(path, entries, speller, figures)
