"""From a corpus and one language of a space to that language's phrase table."""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from mwealign.corpus.sources import describe
from mwealign.errors import FileError
from mwealign.kernels.arrays import Floats, Ints, normalize
from mwealign.parallel.executors import Executor
from mwealign.parallel.progress import log, progress
from mwealign.phrases.contexts import context_vectors, main_dimensions
from mwealign.phrases.cooccurrence import Associations, associations_in
from mwealign.phrases.foreign import drop_foreign
from mwealign.phrases.keys import MAX_WORDS, lemma_hash
from mwealign.phrases.ngrams import Counted, TokenTable, count_phrases
from mwealign.phrases.stream import TokenStream, Writer, encode_tokens
from mwealign.phrases.usage import PhraseUsage, usage_of
from mwealign.phrases.verbal_mwes import VerbalMwes, with_verbal_mwes
from mwealign.phrases.word_classes import (
    BREAK,
    CONTENT,
    FUNCTION,
    RARE,
    WordClasses,
    classify_words,
)
from mwealign.settings.shared import StrPath
from mwealign.settings.stages import PhraseSettings
from mwealign.space.lines import CompressedLines
from mwealign.space.phrases import EntryFacts, PhraseTable, WordFacts, trust
from mwealign.space.side import Side
from mwealign.space.structure import Structure, draw_to_parts, halves_of
from mwealign.space.vocabulary import ABSENT, Vocabulary

_FUNCTION_WEIGHT = 0.1
_SMALL_CORPUS_TOKENS = 2_000_000  # up to which two occurrences make a phrase, and else three
_WELL_TRAINED_TOKENS = 5_000_000
_NEW_WORD_COUNT, _MAX_NEW_WORDS = 5, 100_000  # in a larger corpus
_SPELLED_TRUST = 0.3  # a new word's n-grams against its context


def build_table(
    side: Side,
    others: Sequence[Vocabulary],
    files: Sequence[StrPath],
    settings: PhraseSettings,
    encoding: str,
    executor: Executor,
    is_trained_on: bool,
) -> tuple[PhraseTable, Associations | None]:
    """Sentences in the languages of the `others` are left out.

    There are no associations if the vectors were trained on this corpus, and it is large.
    """
    speller, threads = side.vocabulary.speller, executor.threads
    with tempfile.TemporaryFile() as scratch:
        stream = encode_tokens(files, speller, encoding, scratch, executor)
        if dropped := drop_foreign(stream, _leanings(stream.words, side.vocabulary, others)):
            message = "%s: left out %s tokens, in sentences of another language"
            log.info(message, describe(files), f"{dropped:,}")
        is_small = len(stream.ids) < _SMALL_CORPUS_TOKENS
        least = settings.phrase_count or (2 if is_small else 3)
        with progress(f"counting {speller.language} phrases", None):
            words = classify_words(stream, speller, least)
            rows = _WordRows(side, words, least if is_small else max(least, _NEW_WORD_COUNT))
            words.classes[(rows.for_vector == ABSENT) & (words.classes != BREAK)] = RARE
            counted = count_phrases(
                stream.ids, TokenTable.of(words), least, settings.max_phrases, executor
            )
            if not len(counted.keys):
                raise FileError(describe(files), f"no word occurs {least} times")
            counted, verbal = with_verbal_mwes(counted, stream, words, speller.language, least)
            usage = usage_of(stream, words, counted, speller.language, threads)
            verbal.clear_fragment_signs(usage.statistics)
            cited = _cited_words(stream, rows.for_vector[words.of_token], counted, usage)
            for phrase, own in zip(verbal.phrases, verbal.words, strict=True):
                cited[phrase, : len(own)] = rows.for_vector[own]
            own_rows = np.where(counted.lengths == 1, cited[:, 0], ABSENT)

            basis, size = main_dimensions(side.vectors), len(side.matrix)
            is_context = (words.classes >= CONTENT) & (rows.for_vector < size)
            contexts = context_vectors(
                *(
                    stream.ids,
                    counted,
                    np.where(is_context, rows.for_vector, ABSENT)[words.of_token],
                ),
                *(side.vectors @ basis.T, side.vocabulary.weights),
                *(np.where(own_rows < size, own_rows, ABSENT), threads),
            )
            writer = Writer(stream)
            sentences, examples = _examples(
                writer, usage, counted.lengths, verbal, settings.examples
            )
            citations = writer.texts(usage.citations, usage.citations + counted.lengths)
            spellings = CompressedLines.of(chain(rows.spellings(), verbal.citations(citations)))
        entry = EntryFacts(
            *(counted.keys, counted.counts, own_rows.astype(np.int32)),
            *(cited, usage.statistics, contexts, examples),
        )
        no_vectors = np.empty((0, basis.shape[1]), np.float32)
        table = PhraseTable(
            *(side, len(stream.ids), rows.new_words, no_vectors, basis),
            *(rows.facts(), entry, spellings, sentences),
        )
        _link_rows(table)
        associations = None
        if not is_trained_on or len(stream.ids) < _WELL_TRAINED_TOKENS:
            entries = table.word.entries[rows.for_vector]
            entries[(words.classes != CONTENT) | (table.lengths[entries] > 1)] = ABSENT
            associations = associations_in(stream.ids, entries[words.of_token], counted.counts)
    return _with_new_vectors(table), associations


def _leanings(words: list[str], own: Vocabulary, others: Sequence[Vocabulary]) -> Floats:
    """How much commoner each word is in another language. What is rare in all says nothing."""
    least = max(float(each.log_shares.min()) for each in (own, *others))
    ours, *theirs = (each.log_shares_of(words, least).clip(least) for each in (own, *others))
    return np.asarray((np.max(theirs, axis=0) - ours) * np.fromiter(map(str.isalpha, words), bool))


class _WordRows:
    """Gives the corpus's words their rows. A lemma that the vocabulary lacks gets a new one."""

    def __init__(self, side: Side, words: WordClasses, min_count: int) -> None:
        self._side, self._words = side, words
        own, lemmas = side.vocabulary.rows_of(words.words), words.lemma_numbers
        order = np.lexsort((words.counts, own != ABSENT))
        commonest = np.empty(lemmas.max() + 1, np.int64)
        commonest[lemmas[order]] = order
        totals = np.bincount(lemmas, words.counts)
        is_new = (
            (own[commonest] == ABSENT) & (words.classes[commonest] != BREAK) & (totals >= min_count)
        )
        new = commonest[is_new][np.argsort(-totals[is_new], kind="stable")[:_MAX_NEW_WORDS]]
        own[new] = len(side.matrix) + np.arange(len(new))
        self.new_words = [words.words[word] for word in new.tolist()]
        self.for_vector = np.where(own == ABSENT, own[commonest[lemmas]], own).astype(np.int32)
        self._word_of_row = np.full(len(side.matrix) + len(new), ABSENT)
        self._word_of_row[own[own != ABSENT]] = np.flatnonzero(own != ABSENT)

    def spellings(self) -> Iterator[str]:
        spellings = self._words.spellings
        return ("" if word == ABSENT else spellings[word] for word in self._word_of_row.tolist())

    def facts(self) -> WordFacts:
        """But for the entries and the halves."""
        vocabulary, words, of_row = self._side.vocabulary, self._words, self._word_of_row
        keys, is_seen = [*vocabulary.words, *self.new_words], of_row != ABSENT
        hashes = words.lemma_hashes[of_row]
        hashes[~is_seen] = [
            lemma_hash(vocabulary.phrase_lemma(keys[r])) for r in np.flatnonzero(~is_seen)
        ]
        is_function = is_seen & (words.classes[of_row] == FUNCTION)
        weights = np.append(vocabulary.weights, np.ones(len(self.new_words), np.float32))
        return WordFacts(
            lemma_hashes=hashes,
            entries=np.full(len(keys), ABSENT, np.int32),
            counts=np.where(is_seen, words.counts[of_row], 0),
            weights=np.where(is_function, np.float32(_FUNCTION_WEIGHT) * weights, weights),
            is_function=is_function,
            inflected=hashes != np.fromiter(map(lemma_hash, keys), np.uint64),
            halves=np.full((len(keys), 2), ABSENT, np.int32),
        )


def _cited_words(
    stream: TokenStream, token_rows: Ints, counted: Counted, usage: PhraseUsage
) -> Ints:
    places = np.arange(MAX_WORDS)
    rows = token_rows[stream.ids[(usage.citations[:, None] + places).clip(max=len(stream.ids) - 1)]]
    return np.where(places < counted.lengths[:, None], rows, ABSENT).astype(np.int32)


def _examples(
    writer: Writer, usage: PhraseUsage, lengths: Ints, verbal: VerbalMwes, wanted: bool
) -> tuple[CompressedLines, Ints]:
    """The sentences, each stored once, and `EntryFacts.examples`."""
    records = np.full(usage.examples.shape, ABSENT, np.int32)
    phrases, places = np.nonzero(usage.examples[:, :, 0] * wanted)
    positions, firsts, ends = usage.examples[phrases, places].T
    sentences, numbers = np.unique(firsts << 8 | ends - firsts, return_inverse=True)
    offsets = writer.offsets(firsts, positions, verbal.ends(phrases, positions, lengths))
    records[phrases, places] = np.column_stack([numbers, *offsets])
    texts = writer.texts(sentences >> 8, (sentences >> 8) + (sentences & 255))
    return CompressedLines.of(texts), records.reshape(len(records), -1)


def _link_rows(table: PhraseTable) -> None:
    """Fill in each row's entry, and the row of each entry that is a merged MWE."""
    vocabulary, word, entry = table.side.vocabulary, table.word, table.entry
    singles = np.flatnonzero(entry.rows != ABSENT)
    singles = singles[np.argsort(entry.counts[singles], kind="stable")]
    entry_of = dict(
        zip(word.lemma_hashes[entry.rows[singles]].tolist(), singles.tolist(), strict=True)
    )
    word.entries[:] = [entry_of.get(lemma, ABSENT) for lemma in word.lemma_hashes.tolist()]
    # The rarest first, so that of several inflections the commonest is left.
    for row in reversed(range(len(vocabulary.words))):
        if vocabulary.is_mwe[row] or "-" in vocabulary.words[row]:
            words = vocabulary.speller.words(vocabulary.words[row])
            if len(words) > 1 and (found := table.entry_of(words)) != ABSENT:
                word.entries[row], entry.rows[found] = found, row


def _with_new_vectors(table: PhraseTable) -> PhraseTable:
    """A new word is placed by its n-grams, its context and, if it is a compound, its halves."""
    side, size, word = table.side, len(table.side.matrix), table.word
    entries = word.entries[size:]
    trusted = np.where(entries == ABSENT, 0, trust(table.entry.counts[entries]))
    new = table.contexts(entries) @ table.basis * (_SPELLED_TRUST + trusted)[:, None]
    if side.subwords and table.new_words:
        new += side.mapping(normalize(side.subwords.unseen(table.new_words)))
    vectors = np.concatenate([side.vectors, normalize(new.astype(np.float32))])
    known = side.vocabulary
    vocabulary = replace(
        known,
        words=[*known.words, *table.new_words],
        is_mwe=np.pad(known.is_mwe, (0, len(new))),
        counts=np.append(known.estimated_counts.astype(np.int64), word.counts[size:]),
    )
    parts = halves_of(vocabulary, vectors, size if side.structure else 0)
    word.halves[:] = parts[:, :2]
    if side.structure:
        word.halves[:size] = side.structure.parts[:, :2]
    word.halves[vocabulary.is_mwe], parts[:size] = ABSENT, ABSENT
    draw_to_parts(vocabulary, vectors, Structure(parts, word.inflected))
    return replace(table, new_vectors=vectors[size:].astype(np.float16))
