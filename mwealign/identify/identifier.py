"""A trained identifier: the seen MWEs, and for the rest a light model, a tagger or both."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from mwealign.corpus.cupt import Mention, lemma_multiset
from mwealign.corpus.sentence import Sentence
from mwealign.errors import FileError
from mwealign.extras import require_neural_extra
from mwealign.files.guards import refuse_foreign_files
from mwealign.files.records import has_record, read_record
from mwealign.files.writing import staged
from mwealign.identify.neural import ENCODER, HEAD
from mwealign.identify.neural.roles import chance_of
from mwealign.identify.seen.model import SeenIdentifier
from mwealign.identify.unseen.model import UnseenIdentifier
from mwealign.kernels.arrays import Floats
from mwealign.settings.choices import Identifiers
from mwealign.settings.shared import StrPath

if TYPE_CHECKING:
    from mwealign.identify.neural.tagger import Tagger

IDENTIFIER_FORMAT = 2
RECORD = "identifier.json"
# Chosen on held-out text of ten languages.
_LIGHT_WEIGHT, _LEAST_VOTE = 0.2, 0.3
# What transformers saves for a model and its tokeniser.
_ENCODER_FILES = (
    r"(config|tokenizer(_config)?|special_tokens_map|added_tokens|vocab)\.json|(vocab|merges)\.txt"
    r"|model(-\d+-of-\d+)?\.safetensors(\.index\.json)?|(sentencepiece\.bpe|spiece|spm)\.model"
)


@dataclass(frozen=True)
class Identifier:
    """The models that it has, and which of them to `use`."""

    seen: SeenIdentifier
    unseen: UnseenIdentifier | None = None
    tagger: Tagger | None = None
    use: Identifiers = Identifiers.BOTH

    def find(self, sentences: Sequence[Sentence]) -> list[list[Mention]]:
        """The MWE mentions in each sentence."""
        if self.tagger is None:
            return list(map(self._without_tagger, sentences))
        chances = self.tagger.chances(sentences)
        tagged = list(map(self.tagger.mentions, chances))
        if self.use is Identifiers.TAGGER:
            return tagged
        return list(map(self._joined, sentences, chances, tagged, strict=True))

    def _without_tagger(self, sentence: Sentence) -> list[Mention]:
        found = self.seen.find(sentence)
        if self.unseen and self.use is not Identifiers.SEEN:
            found += [each for _, each in self.unseen.scored(sentence, found, self.seen.known)]
        return found

    def _joined(self, sentence: Sentence, chances: Floats, tagged: list[Mention]) -> list[Mention]:
        """The seen MWEs, those that the light model and the tagger vote for, then the tagger's."""
        found = self.seen.find(sentence)
        if light := self.unseen:
            slack = (1 - _LEAST_VOTE) / _LIGHT_WEIGHT  # what a chance of 1 makes up for
            found += [
                mention
                for logit, mention in light.scored(sentence, found, self.seen.known, slack)
                if chance_of(mention, chances) + _LIGHT_WEIGHT * (logit - light.threshold)
                >= _LEAST_VOTE
            ]
        taken = {place for mention in found for place in mention.places}
        return found + [
            mention
            for mention in tagged
            if taken.isdisjoint(mention.places)
            and lemma_multiset(sentence, mention) not in self.seen.known
        ]

    def save(self, path: StrPath) -> None:
        with staged(path) as folder:
            folder.mkdir()
            record: dict[str, Any] = {"format": IDENTIFIER_FORMAT, "seen": self.seen.to_record()}
            record["unseen"] = self.unseen and self.unseen.to_record()
            record["tagger"] = self.tagger and self.tagger.save(folder)
            (folder / RECORD).write_text(json.dumps(record, ensure_ascii=False), encoding="utf-8")
            refuse_foreign_folder(path)  # a file may have been put there meanwhile

    @classmethod
    def load(cls, path: StrPath, use: Identifiers = Identifiers.BOTH) -> Self:
        if not Path(path, RECORD).is_file():
            raise FileError(path, f"not an identifier: it has no {RECORD}")
        with read_record(Path(path, RECORD), IDENTIFIER_FORMAT) as record:
            seen, tagger = SeenIdentifier.from_record(record["seen"]), None
            unseen = record["unseen"] if record["format"] > 1 else None
            unseen = None if unseen is None else UnseenIdentifier.from_record(unseen)
            if record["tagger"] and use is not Identifiers.SEEN:
                require_neural_extra("the tagger")
                from mwealign.identify.neural.tagger import Tagger

                tagger = Tagger.load(Path(path), record["tagger"])
        if use is Identifiers.TAGGER and not tagger:
            raise FileError(path, "the model has no tagger; train it with --neural")
        return cls(seen, unseen, tagger, use)


def refuse_foreign_folder(path: StrPath) -> None:
    """Refuse a folder that holds anything but an identifier."""
    own = rf"{RECORD}|{HEAD}|{ENCODER}(/({_ENCODER_FILES}))?"
    refuse_foreign_files(
        path, own if has_record(Path(path, RECORD), "seen") else "", "an identifier"
    )
