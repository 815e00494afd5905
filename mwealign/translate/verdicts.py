"""What users have approved and rejected, for one direction of a space."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from mwealign.dictionary.reading import Pair
from mwealign.space.direction import Direction
from mwealign.translate.answers import Answer, approved_translation
from mwealign.translate.teaching import Lessons

type Lemmas = tuple[str, ...]


class Verdicts:
    """A verdict holds for all inflections of its two sides."""

    def __init__(self, direction: Direction) -> None:
        self._direction = direction
        self._by_source: dict[Lemmas, dict[Pair, bool]] = defaultdict(dict)
        self.lessons = Lessons(direction)

    def __bool__(self) -> bool:
        return bool(self._by_source)

    def record(self, pair: Pair, is_approved: bool | None) -> None:
        """None takes a verdict back."""
        own = self._by_source[self._lemmas(0, pair[0])]
        own.pop(pair, None)
        if is_approved is not None:
            own[pair] = is_approved
        (self.lessons.add if is_approved else self.lessons.discard)(pair)

    def approved(self, source: str) -> list[str]:
        """Its approved translations: those of the very spelling first, and then the latest."""
        pairs = [pair for pair, is_approved in reversed(self._on(source).items()) if is_approved]
        pairs.sort(key=lambda pair: pair[0].lower() != source.lower())
        return list(dict.fromkeys(target for _, target in pairs))

    def rejected(self, source: str) -> list[str]:
        return [target for (_, target), is_approved in self._on(source).items() if not is_approved]

    def most_for_one(self, sources: Iterable[str]) -> int:
        """How many translations of one source `applied_to` may take away."""
        return max((len(self._on(source)) for source in sources), default=0) if self else 0

    def applied_to(self, answer: Answer, k: int, examples: int) -> Answer:
        """With the approved translations first, and without the rejected."""
        judged = {self._lemmas(1, target) for _, target in self._on(answer.query)}
        found = [
            t for t in answer.translations if not judged or self._lemmas(1, t.text) not in judged
        ]
        score = answer[0].score if answer else 0
        own = [
            approved_translation(text, score, self._direction, examples)
            for text in self.approved(answer.query)
        ]
        return replace(answer, translations=[*own, *found][:k])

    def _on(self, source: str) -> dict[Pair, bool]:
        return self._by_source.get(self._lemmas(0, source), {}) if self else {}

    def _lemmas(self, side: int, text: str) -> Lemmas:
        vocabulary = self._direction.sides[side].vocabulary
        words = vocabulary.speller.words(text)
        return tuple(map(vocabulary.phrase_lemma, words))
