"""The class through which users translate."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from mwealign.files.reading import as_texts
from mwealign.parallel.devices import CPU, check_device, computing_on
from mwealign.parallel.progress import log
from mwealign.settings.options import Option, takes_options
from mwealign.settings.shared import ExpressionsOption, SourceOption, StrPath, TargetOption
from mwealign.settings.tasks import RankSettings
from mwealign.space.direction import Direction
from mwealign.space.stored import StoredSpace
from mwealign.space.stored_verdicts import stored_verdicts
from mwealign.translate.answers import Answer, answers_of
from mwealign.translate.queries import Queries, queries_for
from mwealign.translate.ranking import Ranking
from mwealign.translate.verbal.ranker import VerbalRanker
from mwealign.translate.verdicts import Verdicts

_NO_PHRASES = (
    "this space has no phrases or examples: it answers only with words and its lexicon's MWEs. "
    "`mwealign adapt` gives it those of your corpora"
)


class Space(StoredSpace):
    """A stored space that translates. `mwealign.load` opens one.

    Attributes:
        languages: Its languages' codes. Any two can be looked up.
        path: Its folder.
    """

    def __init__(self, path: StrPath, device: str | None = None) -> None:
        self.device = check_device(device or CPU)
        self._verdicts: dict[tuple[str, str], Verdicts] = {}
        self._ranker = VerbalRanker()
        super().__init__(path)

    def __repr__(self) -> str:
        return f"Space({str(self.path)!r})"

    @takes_options
    def translate(
        self,
        expression: Annotated[str, Option("A word or an MWE, in any case or inflection.")],
        *,
        source: SourceOption,
        target: TargetOption,
        settings: RankSettings,
    ) -> Answer:
        """The best translations of one expression.

        Example:
            >>> space = mwealign.load("out/space")
            >>> space.translate("king", source="en", target="es")[0].text
            'rey'
        """
        return self.answers([expression], source, target, settings)[0]

    @takes_options
    def translate_many(
        self,
        expressions: ExpressionsOption,
        *,
        source: SourceOption,
        target: TargetOption,
        settings: RankSettings,
    ) -> list[Answer]:
        """An answer for each expression; faster than a call for each.

        Example:
            >>> space = mwealign.load("out/space")
            >>> answers = space.translate_many(["rey", "oro"], source="es", target="en", k=3)
            >>> [len(answer) for answer in answers]
            [3, 3]
        """
        return self.answers(as_texts(expressions), source, target, settings)

    def answers(
        self, texts: Sequence[str], source: str, target: str, settings: RankSettings
    ) -> list[Answer]:
        direction = self.direction(source, target, settings.phrases)
        queries = queries_for(direction, texts)
        if (
            settings.phrases
            and not direction.phrases
            and (settings.examples or (queries.composed & queries.is_mwe).any())
        ):
            log.info("%s", _NO_PHRASES)
        return self.answers_to(texts, queries, direction, settings)

    def answers_to(
        self, texts: Sequence[str], queries: Queries, direction: Direction, settings: RankSettings
    ) -> list[Answer]:
        verdicts = self.verdicts(direction)
        wanted = replace(settings, k=settings.k + verdicts.most_for_one(texts))
        ranking = self.rank(queries, direction, wanted)
        answers = answers_of(texts, queries, ranking, direction, examples=settings.examples)
        return [verdicts.applied_to(answer, settings.k, settings.examples) for answer in answers]

    def rank(self, queries: Queries, direction: Direction, settings: RankSettings) -> Ranking:
        with computing_on(self.device):
            return self._ranker.rank(queries, direction, settings, self.verdicts(direction).lessons)

    def verdicts(self, direction: Direction) -> Verdicts:
        """Those that the space stores, and any that were recorded since it was opened."""
        source, target = (side.vocabulary.tokenization.language for side in direction.sides)
        if (source, target) not in self._verdicts:
            verdicts = Verdicts(self.direction(source, target))
            for pair, is_approved in stored_verdicts(self.manifest, source, target).items():
                verdicts.record(pair, is_approved)
            self._verdicts[source, target] = verdicts
        return self._verdicts[source, target]
