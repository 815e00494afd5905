"""A lexicon as the arrays that tokenising needs, made once for the same files and settings."""

import json
import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial

import numpy as np

from mwealign.corpus.sidecar import Tokenization
from mwealign.files.cache import Arrays, cached
from mwealign.files.records import rendered
from mwealign.lexicon.entries import Entry, Lexicon, tokenization_of
from mwealign.lexicon.sources import checksums_of, is_file, lexicon_files, read_sources, united
from mwealign.parallel.progress import log
from mwealign.settings.choices import Form, Segmenter
from mwealign.settings.shared import StrPath
from mwealign.settings.stages import TokenizeSettings
from mwealign.text.packed import PackedStrings
from mwealign.text.sorted_lemmas import sorted_lemma_token
from mwealign.text.spelling import JOINT, Speller
from mwealign.tokenize.finding import gap_words
from mwealign.tokenize.matcher import Matcher
from mwealign.tokenize.prefilter import Prefilter, pair_roles

Sources = Sequence[StrPath | Entry]


class CompiledLexicon:
    """A lexicon's matcher, the tokens of its entries, and its record for a sidecar."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self.matcher = Matcher.from_arrays(arrays)
        self.prefilter = Prefilter(self.matcher, arrays["roles"])
        self.tokens = PackedStrings.named("tokens" if "tokens" in arrays else "entries", arrays)
        self.record = arrays["record"].data  # the `tokenization` as JSON

    def __reduce__(self) -> tuple[type, tuple[Arrays]]:
        return type(self), (self._arrays,)

    @cached_property
    def tokenization(self) -> Tokenization:
        return Tokenization.from_record(json.loads(bytes(self.record)))


def compiled_lexicon(
    sources: Sources, speller: Speller, settings: TokenizeSettings, encoding: str
) -> CompiledLexicon:
    """The lexicon of all the `sources`. It comes from the cache if they are files seen before."""
    make = partial(_compiled, sources, speller, settings, encoding)
    if not (sources and all(map(is_file, sources))):
        return CompiledLexicon(make())

    def inputs() -> object:
        files = checksums_of(lexicon_files(sources), speller.language)
        # Messages that are not wanted are never made, and so cannot be kept.
        audible = [log.isEnabledFor(level) for level in (logging.INFO, logging.WARNING)]
        return "lexicon", files, speller.language, settings, encoding, audible

    def make_with_messages() -> Arrays:
        with _overheard() as messages:
            return make() | {"messages": np.frombuffer(json.dumps(messages).encode(), np.uint8)}

    with _overheard() as said:
        arrays = cached(inputs, make_with_messages)
    if not said:
        for level, message in json.loads(arrays["messages"].tobytes()):
            log.log(level, "%s", message)
    return CompiledLexicon(arrays)


def _compiled(
    sources: Sources, speller: Speller, settings: TokenizeSettings, encoding: str
) -> Arrays:
    lexicon, speller = _read(sources, speller, settings, encoding)
    tokenization = tokenization_of(lexicon, speller, settings.form, settings.lemmas)
    labelled = lexicon.items() if settings.categories else ()
    categories = {token: entry.categories[:1] for token, entry in labelled}
    del lexicon, labelled  # a large one takes more memory than all that follows
    matcher = Matcher(tokenization, gap_words(tokenization) if settings.gapped else ())
    arrays = matcher.arrays | {
        "roles": pair_roles(matcher),
        "record": np.frombuffer(rendered(tokenization), np.uint8),
    }
    if settings.form is Form.SORTED_LEMMAS:
        tokens = (
            sorted_lemma_token(map(matcher.lemmatize, key.split(JOINT)), *categories.get(key, ()))
            for key in matcher.entries
        )
        arrays |= PackedStrings.of(tokens).arrays("tokens")
    return arrays


def _read(
    sources: Sources, speller: Speller, settings: TokenizeSettings, encoding: str
) -> tuple[Lexicon, Speller]:
    """The lexicon, and the speller that suits it."""
    sourced = read_sources(speller, sources, encoding) if sources else []
    # Where corpus and lexicon both come segmented, ours would only disagree with them.
    is_optional = speller.finds_words and settings.pretokenized and not settings.segmenter
    if is_optional and all(_is_spaced(entries) for _, entries in sourced):
        speller = Speller(speller.language, Segmenter.RULES)
    return united(sourced, speller), speller


def _is_spaced(entries: Sequence[Entry]) -> bool:
    """Whether most entries have spaces or underscores between their words."""
    return 2 * sum(bool({*entry.expression} & {" ", "_"}) for entry in entries) > len(entries)


@contextmanager
def _overheard() -> Iterator[list[tuple[int, str]]]:
    """Yield a list that gets the level and text of each message that this thread logs."""
    messages, thread = [], threading.get_ident()

    def note(record: logging.LogRecord) -> bool:
        if threading.get_ident() == thread:
            messages.append((record.levelno, record.getMessage()))
        return True

    log.addFilter(note)
    try:
        yield messages
    finally:
        log.removeFilter(note)
