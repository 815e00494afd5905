"""From text to tokens, with MWEs merged."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from mwealign.identify.finding import EntryFinder
from mwealign.identify.marked import Marker
from mwealign.identify.merging import merge, surface_spellings
from mwealign.identify.occurrences import Occurrences
from mwealign.identify.pieces import PieceReader, Tokens
from mwealign.identify.regrouping import Regrouper
from mwealign.lexicon.entries import Entry, tokenization_of
from mwealign.lexicon.sources import read_sources, united
from mwealign.runtime.errors import MwealignError
from mwealign.runtime.progress import log
from mwealign.runtime.reading import Paths, StrPath
from mwealign.settings import Form, Segmenter, TokenizeSettings
from mwealign.text.corpus import Block
from mwealign.text.languages import WRITTEN_WITHOUT_SPACES, language_code
from mwealign.text.lemmas import unchanged
from mwealign.text.marking import marked_token
from mwealign.text.spelling import JOINT, Speller
from mwealign.text.strings import NEWLINE, StringTable

_MAX_REMEMBERED_PIECES = 5_000_000

_State = tuple[TokenizeSettings, Speller, dict[str, Entry], Marker | None]


@dataclass(frozen=True)
class TokenizedBlock:
    text: bytes
    tokens: int
    merged: Counter[str]  # MWEs, and verbs that were rejoined


class Tokenizer:
    """Lowercases and segments the text of one language, and merges its MWEs.

    >>> Tokenizer("en").tokenize("They gave up hot dogs.")
    ['they', 'give_up', 'hot_dog', '.']
    """

    def __init__(
        self,
        lang: str,
        lexicon: Paths | None = None,
        *,
        preset: str | None = None,
        form: str | None = None,
        pretokenized: bool | None = None,
        lemmas: bool | None = None,
        mwe: bool | None = None,
        gapped: bool | None = None,
        identifier: StrPath | None = None,
        categories: bool | None = None,
        segmenter: str | None = None,
        encoding: str = "utf-8",
    ) -> None:
        settings = TokenizeSettings.resolve(
            preset,
            form=form,
            pretokenized=pretokenized,
            lemmas=lemmas,
            mwe=mwe,
            gapped=gapped,
            categories=categories,
        )
        speller = Speller(language_code(lang), segmenter)
        has_lexicon = settings.mwe and (lexicon or not identifier)
        sourced = read_sources(speller, lexicon, encoding) if has_lexicon else []
        # Where corpus and lexicon both come segmented, ours would only disagree with them.
        if settings.pretokenized and not segmenter and all(_is_spaced(e) for _, e in sourced):
            speller = Speller(speller.language, Segmenter.RULES)
        entries = united(sourced, speller)
        marker = Marker(identifier, speller, settings) if identifier and settings.mwe else None
        self.__setstate__((settings, speller, entries, marker))
        if entries and settings.lemmas and self._matcher.lemmatize is unchanged:
            log.warning("there is no lemmatiser for %s: matching on surface forms", lang)

    def __getstate__(self) -> _State:
        """What was read from files, so that another machine needs none of them."""
        return self.settings, self.speller, self._entries, self.marker

    def __setstate__(self, state: _State) -> None:
        self.settings, self.speller, self._entries, self.marker = state
        settings, speller, entries, _ = state
        self.tokenization = tokenization_of(entries, speller, settings.form, settings.lemmas)
        gapped = bool(settings.gapped and settings.lemmas and entries)
        self._finder = EntryFinder(self.tokenization, gapped)
        self._matcher = self._finder.matcher
        self._spelling_of = {k: self._spelling(k, entries.get(k)) for k in self._matcher.entries}
        self._spellings = list(self._spelling_of.values())
        self._regrouper = Regrouper(speller, entries) if speller.finds_words else None
        self._readers: dict[bool, PieceReader] = {}

    def tokenize(self, text: str) -> list[str]:
        """The tokens of `text`. No MWE spans a line break."""
        return self.tokenize_many([text])[0]

    def tokenize_many(self, texts: Iterable[str]) -> list[list[str]]:
        """The tokens of each text; much faster than a call for each."""
        documents = [text.replace("\r", "\n").replace("\0", " ") + "\n" for text in texts]
        tokenized = self.process(Block("".join(documents).encode(errors="replace")))
        lines = iter(tokenized.text.decode().split("\n"))
        return [
            [token for _ in range(text.count("\n")) for token in next(lines).split(" ") if token]
            for text in documents
        ]

    def key(self, expression: str) -> str:
        """The one token that stands for `expression` in a vocabulary."""
        cited = self.settings.form is not Form.SURFACE and self.entries_for([expression])[0]
        return self._spelling_of[cited] if cited else self.speller.key(expression)

    def entries_for(self, expressions: Sequence[str]) -> list[str | None]:
        """For each expression, the token of the entry that it is a form of, if any."""
        return self._matcher.citation_forms([self.speller.words(text) for text in expressions])

    def without_merging(self) -> Tokenizer:
        """A tokeniser that splits text in the same way and merges nothing."""
        return Tokenizer(
            self.speller.language,
            pretokenized=self.settings.pretokenized,
            lemmas=self.settings.lemmas,
            mwe=False,
            segmenter=self.speller.segmenter,
        )

    def process(self, block: Block) -> TokenizedBlock:
        """Tokenise one block of a corpus. Threads may call this at the same time."""
        segment = block.lemmas is None and not self.settings.pretokenized
        if self._regrouper and not block.sentences:
            block, segment = self._regrouper.prepare(block, segment), False
        reader = self._reader(segment)
        tokens = reader.read(block.text, block.lemmas if self.settings.lemmas else None)
        ids, merged = tokens.ids, Counter[str]()
        if merges := list(self._merges(block, tokens, reader.table)):
            spellings = b"".join(spelled for _, spelled in merges)
            ids = merge(tokens, [found for found, _ in merges], reader.add_tokens(spellings))
            # An identifier also marks MWEs of one word, and there nothing was merged.
            words = np.concatenate([np.diff(found.offsets) for found, _ in merges])
            spelled = zip(spellings.decode().split(" ")[:-1], words.tolist(), strict=True)
            merged.update([token for token, size in spelled if size > 1 or JOINT in token])
        return TokenizedBlock(
            reader.table.lines(ids), int(np.count_nonzero(ids != NEWLINE)), merged
        )

    def inseparable(self, left: str, right: str) -> bool:
        """Whether an MWE might span the space between two pieces of text."""
        left, right = self.speller.normalize(left), self.speller.normalize(right)
        lefts, rights = self.speller.segment(left), self.speller.segment(right)
        if not lefts or not rights:
            return True
        pairs = product({left, lefts[-1]}, {right, rights[0]})
        return any(self._finder.sieve.may_adjoin(*pair) for pair in pairs)

    def _merges(
        self, block: Block, tokens: Tokens, table: StringTable
    ) -> Iterator[tuple[Occurrences, bytes]]:
        """The occurrences from each source in turn, with their tokens between spaces."""

        def spelled(found: Occurrences, cited: Sequence[str], inflects: bool = True) -> bytes:
            if inflects and self.settings.form is Form.SURFACE:
                return surface_spellings(tokens.ids, found, table)
            return " ".join([*map(cited.__getitem__, found.entries.tolist()), ""]).encode()

        if self.marker:
            found, cited = self.marker.find(block, tokens, table)
            yield tokens.take(found), spelled(found, cited)
        for found, verbs in self._finder.find(tokens, table, block.lemmas is not None):
            yield found, spelled(found, verbs or self._spellings, inflects=not verbs)

    def _spelling(self, key: str, entry: Entry | None) -> str:
        if self.settings.form is not Form.SORTED_LEMMAS:
            return key
        categories = entry.categories if entry and self.settings.categories else ()
        return marked_token(map(self._matcher.lemmatize, key.split(JOINT)), *categories[:1])

    def _reader(self, segment: bool) -> PieceReader:
        if segment and self.speller.language in WRITTEN_WITHOUT_SPACES:
            raise MwealignError(
                f"{self.speller.language} is written without spaces: segment the text first and "
                "pass --pretokenized, or give it as CoNLL-U"
            )
        reader = self._readers.get(segment)
        if reader is None or len(reader) > _MAX_REMEMBERED_PIECES:
            reader = PieceReader(
                self.speller, self._matcher, segment, literal=not self.settings.lemmas
            )
            self._readers[segment] = reader
        return reader


def _is_spaced(entries: Sequence[Entry]) -> bool:
    """Whether most entries have their words parted."""
    return 2 * sum(bool({*entry.expression} & {" ", "_"}) for entry in entries) > len(entries)
