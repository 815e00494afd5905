"""What the page can ask of a space and of a glossary under review."""

import math
import threading
from dataclasses import asdict, replace
from itertools import permutations
from pathlib import Path
from typing import IO, Any

from mwealign.dictionary.glossary import Glossary, GlossaryRow, Judgement
from mwealign.dictionary.review import Review, judgement_from
from mwealign.dictionary.verdict import Verdict
from mwealign.errors import UsageError
from mwealign.lexicon.entries import checked
from mwealign.settings.tasks import RankSettings
from mwealign.text.languages import english_name
from mwealign.translate.space import Space

type Record = dict[str, Any]

_EXAMPLES = 2
_ABSENT_LOG_SHARE = -25.0


class StaleRowError(Exception):
    """The row was judged elsewhere since the client saw it. The argument is the row as it is."""


class Session:
    """Requests come on several threads, and are served one at a time."""

    def __init__(self, space: Space) -> None:
        self._space, self._lock = space, threading.Lock()
        self._languages = space.languages[:2]
        self._review: tuple[str, Review, IO[bytes]] | None = None

    def start_review(self, path: Path, review: Review, journal: IO[bytes]) -> None:
        self._review = path.name, review, journal
        self._languages = [review.filed.source, review.filed.target]
        for row in review.rows:
            self._record(row, is_added=True)

    def warm_up(self) -> None:
        """Load the indexes and word lists, which the first lookup would wait for."""
        for source, target in permutations(self._languages):
            vocabulary = self._space.side(source).vocabulary
            self.translate(" ".join([*vocabulary.words[-2:], "mwealign"]), source, target, 1)

    def overview(self) -> Record:
        return {
            "languages": {code: english_name(code) for code in self._space.languages},
            "source": self._languages[0],
            "target": self._languages[1],
            "glossary": self._review and self._review[0],
        }

    def translate(self, text: str, source: str | None, target: str | None, k: int) -> Record:
        """A language that is not given is the one that the text is likelier in, or the other."""
        with self._lock:
            given = target and self._space.resolve(target)
            others = [code for code in self._languages if code != given]
            source = self._space.resolve(source or max(others, key=lambda c: self._fit(text, c)))
            target = given or next(code for code in self._languages if code != source)
            (answer,) = self._space.answers(
                [text], source, target, RankSettings(k, examples=_EXAMPLES)
            )
        return {"source": source, "target": target, **asdict(answer)}

    def rows(self) -> list[Record]:
        with self._lock:
            return [self._row(place) for place in range(len(self._reviewed().rows))]

    def judge(self, place: int, revision: int, changes: Record) -> Record:
        """`changes` has a `verdict`, and may have a `target` and the earlier `rejected` ones."""
        with self._lock:
            review = self._reviewed()
            if not 0 <= place < len(review.rows):
                raise UsageError(f"there is no row {place}")
            if revision != review.revisions.get(place, 0):
                raise StaleRowError(self._row(place))
            before = review.rows[place]
            assert self._review
            review.save(self._review[2], place, _changed(before.judgement, changes))
            self._record(before, is_added=False)
            # Another row of the term may hold the same verdict.
            for row in (row for row in review.rows if row.source == before.source):
                self._record(row, is_added=True)
            return self._row(place)

    def glossary(self, verdict: Verdict | None) -> Glossary:
        """As it stands now, with all its rows or those of one verdict."""
        with self._lock:
            whole = self._reviewed().glossary
        return replace(
            whole, rows=[r for r in whole.rows if verdict in (None, r.judgement.verdict)]
        )

    def _reviewed(self) -> Review:
        if not self._review:
            raise UsageError("no glossary is open; start serve with --glossary")
        return self._review[1]

    def _row(self, place: int) -> Record:
        review = self._reviewed()
        row, revision = review.rows[place], review.revisions.get(place, 0)
        figures = {name: row.cells.get(name) for name in ("confidence", "source_count")}
        own = {"row": place, "revision": revision, "source": row.source}
        return own | row.judgement._asdict() | figures

    def _record(self, row: GlossaryRow, is_added: bool) -> None:
        """Let lookups in both directions follow a row's verdicts, or cease to."""
        for (left, right), is_approved in row.verdicts():
            for pair, languages in zip(
                _both_ways(left, right), _both_ways(*self._languages), strict=True
            ):
                verdicts = self._space.verdicts(self._space.direction(*languages))
                verdicts.record(pair, is_approved if is_added else None)

    def _fit(self, text: str, language: str) -> float:
        """The logarithm of the text's chance in a language, word by word."""
        vocabulary = self._space.side(language).vocabulary
        words = vocabulary.speller.words(text)
        fit = float(vocabulary.log_shares_of(words, _ABSENT_LOG_SHARE).sum())
        other = next(code for code in self._languages if code != language)
        if phrases := self._space.direction(language, other).phrases:
            table = phrases.tables[0]
            if count := table.counts(*table.locate([text]))[0]:
                return max(fit, math.log(count / table.tokens))
        return fit


def _both_ways(left: str, right: str) -> list[tuple[str, str]]:
    return [(left, right), (right, left)]


def _changed(before: Judgement, changes: Record) -> Judgement:
    """A rejected translation stays rejected when another takes its place."""
    try:
        rejected = [*before.rejected, *[before.target] * (before.verdict is Verdict.REJECTED)]
        asked = judgement_from({"target": before.target, "rejected": rejected} | changes)
        target, *rejected = (" ".join(text.split()) for text in (asked.target, *asked.rejected))
        "".join([target, *rejected]).encode()
    except (ValueError, LookupError, TypeError) as error:
        raise UsageError(f"expected a verdict of {list(map(str, Verdict))} and a target") from error
    if asked.verdict and not target:
        raise UsageError("this term has no translation to judge; type one")
    checked(target, "the translation")
    return Judgement(
        target, asked.verdict, tuple(t for t in dict.fromkeys(rejected) if t and t != target)
    )
