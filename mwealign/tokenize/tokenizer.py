"""From text to tokens, with MWEs merged."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Annotated

import numpy as np

from mwealign.corpus.blocks import Block
from mwealign.corpus.sidecar import Tokenization
from mwealign.errors import MwealignError
from mwealign.files.reading import as_list, as_texts
from mwealign.lexicon.entries import Entry, checked
from mwealign.lexicon.sources import BUNDLED, IN_MEMORY
from mwealign.parallel.progress import log
from mwealign.settings.choices import Form
from mwealign.settings.options import Option, takes_options
from mwealign.settings.shared import (
    EncodingOption,
    IdentifierOption,
    LangOption,
    LexiconOption,
    StrPath,
)
from mwealign.settings.stages import TokenizeSettings
from mwealign.text.languages import WRITTEN_WITHOUT_SPACES, language_code
from mwealign.text.lemmas import unchanged
from mwealign.text.offsets import token_offsets
from mwealign.text.packed import PackedStrings
from mwealign.text.spelling import JOINT, Speller
from mwealign.text.string_table import NEWLINE, StringTable
from mwealign.tokenize.compiled import CompiledLexicon, compiled_lexicon
from mwealign.tokenize.encoding import TokenEncoder, Tokens
from mwealign.tokenize.finding import EntryFinder
from mwealign.tokenize.identified import IdentifiedMwes
from mwealign.tokenize.merging import merge, surface_spellings
from mwealign.tokenize.occurrences import Occurrences
from mwealign.tokenize.resegmenting import Resegmenter
from mwealign.tokenize.spans import Span, spans_of

_MAX_REMEMBERED_STRINGS = 5_000_000

_State = tuple[TokenizeSettings, CompiledLexicon, IdentifiedMwes | None]


@dataclass(frozen=True)
class TokenizedBlock:
    """A block's output, its number of tokens, and what was merged in it."""

    text: bytes
    tokens: int
    merged: Counter[str]  # MWEs, and verbs that were rejoined


class Tokenizer:
    """Lowercases and segments the text of one language, and merges its MWEs."""

    @takes_options
    def __init__(
        self,
        lang: LangOption,
        lexicon: LexiconOption,
        *,
        entries: Annotated[
            Iterable[str | Entry] | None, Option("MWEs from memory, alone or beside `lexicon`.")
        ] = None,
        identifier: IdentifierOption,
        settings: TokenizeSettings,
        encoding: EncodingOption,
    ) -> None:
        """Read a lexicon, by default the bundled wordnet's MWEs, and prepare to match it.

        Example:
            >>> mwealign.Tokenizer("en", entries=["wind farm"]).tokenize("Two wind farms.")
            ['two', 'wind_farm', '.']
        """
        speller = Speller(language_code(lang), settings.segmenter)
        given = [
            each if isinstance(each, Entry) else Entry(checked(str(each), IN_MEMORY))
            for each in as_list(entries)
        ]
        sources: list[StrPath | Entry] = [*as_list(lexicon), *given]
        if not sources and entries is None and not identifier:
            sources = [BUNDLED]
        compiled = compiled_lexicon(sources if settings.mwe else [], speller, settings, encoding)
        speller = compiled.matcher.speller
        identified = (
            IdentifiedMwes(identifier, speller, settings) if identifier and settings.mwe else None
        )
        self.__setstate__((settings, compiled, identified))
        if compiled.tokens and settings.lemmas and self._matcher.lemmatize is unchanged:
            log.warning("there is no lemmatiser for %s: matching on surface forms", lang)

    def __getstate__(self) -> _State:
        """What was read from files, so that another machine needs none of them."""
        return self.settings, self.compiled, self.identified

    def __setstate__(self, state: _State) -> None:
        self.settings, self.compiled, self.identified = state
        self._matcher = matcher = self.compiled.matcher
        self.speller = speller = matcher.speller
        is_gapped = self.settings.gapped and self.settings.lemmas and matcher.entries
        gapped = self.tokenization if is_gapped else None
        self._finder = EntryFinder(matcher, self.compiled.prefilter, gapped)
        self._resegmenter = Resegmenter(speller, matcher.entries) if speller.finds_words else None
        self._encoders: dict[bool, TokenEncoder] = {}

    @property
    def tokenization(self) -> Tokenization:
        """The lexicon and the settings, as a sidecar records them."""
        return self.compiled.tokenization

    def tokenize(self, text: str) -> list[str]:
        """The tokens of a text. No MWE spans a line break.

        Args:
            text: Raw text, or text with spaces between its tokens if `pretokenized`.

        Example:
            >>> mwealign.Tokenizer("en").tokenize("They gave up hot dogs.")
            ['they', 'give_up', 'hot_dog', '.']
        """
        return self.tokenize_many([text])[0]

    def tokenize_many(self, texts: Iterable[str]) -> list[list[str]]:
        """The tokens of each text; much faster than a call for each.

        Args:
            texts: Any number of texts. One string is one text.

        Example:
            >>> mwealign.Tokenizer("en").tokenize_many(["Gave up", "Hot dogs"])
            [['give_up'], ['hot_dog']]
        """
        documents = list(map(_as_lines, as_texts(texts)))
        tokenized = self.process(Block("".join(documents).encode()))
        lines = iter(tokenized.text.decode().split("\n"))
        return [
            [token for _ in range(text.count("\n")) for token in next(lines).split(" ") if token]
            for text in documents
        ]

    def find(self, text: str) -> list[Span]:
        """The MWEs that `tokenize` would merge, with their places in the text as it was given.

        Args:
            text: Raw text, or text with spaces between its tokens if `pretokenized`.

        Example:
            >>> mwealign.Tokenizer("en", entries=["wind farm"]).find("Two wind farms.")
            [Span(start=4, end=14, text='wind farms', token='wind_farm')]
        """
        lines = _as_lines(text)
        block, tokens, encoder = self._read(Block(lines.encode()))
        words = encoder.table.strings(tokens.ids)
        merges = list(self._merges(block, tokens, encoder.table))
        return spans_of(text, token_offsets(lines, words, self.speller), merges) if merges else []

    def key(self, expression: str) -> str:
        """The one token that stands for an expression in a vocabulary.

        Args:
            expression: A word or an MWE, in any case or inflection.

        Example:
            >>> mwealign.Tokenizer("en").key("Hot-Dogs")
            'hot_dog'
        """
        if self.settings.form is not Form.SURFACE:
            [entry] = self._matcher.entry_numbers([self.speller.words(expression)])
            if entry is not None:
                return self.compiled.tokens[entry]
        return self.speller.key(expression)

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
        block, tokens, encoder = self._read(block)
        ids, merged = tokens.ids, Counter[str]()
        if merges := list(self._merges(block, tokens, encoder.table)):
            spellings = b"".join(spelled for _, spelled in merges)
            ids = merge(tokens, [found for found, _ in merges], encoder.add_tokens(spellings))
            # An identifier also marks MWEs of one word, and there nothing was merged.
            words = np.concatenate([np.diff(found.offsets) for found, _ in merges])
            spelled = spellings.decode().split(" ")[:-1]
            if words.min(initial=2) < 2:
                sized = zip(spelled, words.tolist(), strict=True)
                spelled = [token for token, size in sized if size > 1 or JOINT in token]
            merged.update(spelled)
        return TokenizedBlock(
            encoder.table.lines(ids), int(np.count_nonzero(ids != NEWLINE)), merged
        )

    def inseparable(self, left: str, right: str) -> bool:
        """Whether an MWE might span the space between two strings of text."""
        left, right = self.speller.normalize(left), self.speller.normalize(right)
        lefts, rights = self.speller.segment(left), self.speller.segment(right)
        if not lefts or not rights:
            return True
        pairs = product({left, lefts[-1]}, {right, rights[0]})
        return any(self._finder.prefilter.may_adjoin(*pair) for pair in pairs)

    def _read(self, block: Block) -> tuple[Block, Tokens, TokenEncoder]:
        """The block as it is matched, its tokens, and the encoder that can spell them."""
        segment = block.lemmas is None and not self.settings.pretokenized
        if self._resegmenter and not block.sentences:
            block, segment = self._resegmenter.prepare(block, segment), False
        encoder = self._encoder(segment)
        lemmas = block.lemmas if self.settings.lemmas else None
        return block, encoder.read(block.text, lemmas), encoder

    def _merges(
        self, block: Block, tokens: Tokens, table: StringTable
    ) -> Iterator[tuple[Occurrences, bytes]]:
        """The occurrences from each source in turn, with their tokens between spaces."""

        def spelled(found: Occurrences, cited: PackedStrings, inflects: bool = True) -> bytes:
            if inflects and self.settings.form is Form.SURFACE:
                return surface_spellings(tokens.ids, found, table)
            return cited.lines(found.entries).replace(b"\n", b" ")

        if self.identified:
            found, cited = self.identified.find(block, tokens, table)
            yield tokens.take(found), spelled(found, PackedStrings.of(cited))
        for found, verbs in self._finder.find(tokens, table, block.lemmas is not None):
            own = PackedStrings.of(verbs) if verbs else self.compiled.tokens
            yield found, spelled(found, own, inflects=not verbs)

    def _encoder(self, segment: bool) -> TokenEncoder:
        if segment and self.speller.language in WRITTEN_WITHOUT_SPACES:
            raise MwealignError(
                f"{self.speller.language} is written without spaces: segment the text first and "
                "pass --pretokenized, or give it as CoNLL-U"
            )
        encoder = self._encoders.get(segment)
        if encoder is None or len(encoder) > _MAX_REMEMBERED_STRINGS:
            encoder = TokenEncoder(
                self.speller, self._matcher, segment, literal=not self.settings.lemmas
            )
            self._encoders[segment] = encoder
        return encoder


def _as_lines(text: str) -> str:
    """The text as valid UTF-8 that ends in a newline, with every character at its offset."""
    return text.replace("\r", "\n").replace("\0", " ").encode(errors="replace").decode() + "\n"
