"""The seen-MWE identifier, and its stored form."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from mwealign.corpus.cupt import Annotated, Mention
from mwealign.corpus.sentence import BLANK, Sentence
from mwealign.files.records import conforming
from mwealign.identify.seen.candidates import CandidateFinder, Key, Places
from mwealign.identify.seen.filters import (
    EVERY_FILTER,
    Filter,
    MentionProfile,
    Proposal,
    SeenMwe,
    failures,
    learn,
    survivors,
)

_PLAUSIBLE = Filter.POS | Filter.GAP_LENGTH | Filter.TIGHTEST | Filter.CONNECTED | Filter.NESTING


@dataclass(frozen=True)
class SeenIdentifier:
    """Finds the MWEs of the training data by their lemmas, and filters the candidates."""

    known: dict[Key, SeenMwe]
    categories: dict[str, MentionProfile]
    filters: int = 0
    untagged_filters: int = 0  # for sentences without parts of speech

    @classmethod
    def learn(cls, annotated: Sequence[Annotated]) -> Self:
        """Learn the MWEs, and how often their words are literal. No filter is chosen yet."""
        model = cls(*learn(annotated))
        for sentence, mentions in annotated:
            gold = {mention.places for mention in mentions}
            for found in survivors(model.candidates(sentence), model.known, _PLAUSIBLE):
                model.known[found.key].literal += found.mention.places not in gold
        return model

    def find(self, sentence: Sentence) -> list[Mention]:
        if not (found := self._finder.find(list(map(str.lower, sentence.lemmas)))):
            return []
        untagged = sentence.column("UPOS").count(BLANK) == len(sentence)
        filters = self.untagged_filters if untagged else self.filters
        kept = survivors(self._judged(sentence, found, filters), self.known, filters)
        return [candidate.mention for candidate in kept]

    def candidates(self, sentence: Sentence) -> list[Proposal]:
        """Every candidate in a sentence, with all the filters that it fails."""
        found = self._finder.find(list(map(str.lower, sentence.lemmas)))
        return self._judged(sentence, found, EVERY_FILTER)

    def _judged(self, sentence: Sentence, found: dict[Places, Key], filters: int) -> list[Proposal]:
        candidates = []
        for places, key in found.items():
            known = self.known[key]
            mention = Mention(places, known.category)
            failed = failures(sentence, mention, known, self.categories[known.category], filters)
            candidates.append(Proposal(mention, key, failed))
        return candidates

    @cached_property
    def _finder(self) -> CandidateFinder:
        return CandidateFinder({key: known.anchor for key, known in self.known.items()})

    def to_record(self) -> dict[str, Any]:
        def plain(habits: MentionProfile) -> dict[str, Any]:
            return vars(habits) | {"shapes": list(map(sorted, habits.shapes))}

        return {
            "filters": filter_names(self.filters),
            "untagged_filters": filter_names(self.untagged_filters),
            "categories": {name: plain(habits) for name, habits in self.categories.items()},
            "mwes": [
                {"lemmas": key, **vars(known), "habits": plain(known.habits)}
                for key, known in self.known.items()
            ],
        }

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Self:
        def habits(plain: dict[str, Any]) -> MentionProfile:
            return replace(MentionProfile(**plain), shapes=list(map(set, plain["shapes"])))

        known = {
            tuple(mwe.pop("lemmas")): SeenMwe(**mwe | {"habits": habits(mwe["habits"])})
            for mwe in record["mwes"]
        }
        categories = {name: habits(plain) for name, plain in record["categories"].items()}
        filters, untagged = (
            sum(Filter[name.upper()] for name in record[which])
            for which in ("filters", "untagged_filters")
        )
        if unknown := {mwe.category for mwe in known.values()} - categories.keys():
            raise KeyError(*unknown)
        conforming(known, dict[Any, SeenMwe])
        return cls(known, conforming(categories, dict[str, MentionProfile]), filters, untagged)


def filter_names(filters: int) -> list[str]:
    return [each.name.lower() for each in Filter if each & filters]
