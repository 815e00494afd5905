"""A trained identifier: the seen MWEs, and for the rest a light model or a tagger."""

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
from mwealign.identify.seen.model import SeenIdentifier
from mwealign.identify.unseen.model import UnseenIdentifier
from mwealign.settings.choices import Identifiers
from mwealign.settings.shared import StrPath

if TYPE_CHECKING:
    from mwealign.identify.neural.tagger import Tagger

IDENTIFIER_FORMAT = 2
RECORD = "identifier.json"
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
        tagged = self.tagger.find(sentences)
        if self.use is Identifiers.TAGGER:
            return tagged
        return list(map(self.joined, sentences, tagged, strict=True))

    def joined(self, sentence: Sentence, tagged: list[Mention]) -> list[Mention]:
        """The other models' MWEs, and the tagger's unseen ones among the words that are left."""
        found = self._without_tagger(sentence)
        taken = {place for mention in found for place in mention.places}
        return found + [
            mention
            for mention in tagged
            if taken.isdisjoint(mention.places)
            and lemma_multiset(sentence, mention) not in self.seen.known
        ]

    def _without_tagger(self, sentence: Sentence) -> list[Mention]:
        found = self.seen.find(sentence)
        if self.unseen and self.use is not Identifiers.SEEN:
            found += [each for _, each in self.unseen.scored(sentence, found, self.seen.known)]
        return found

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
