"""From a corpus to its terms, the most important first."""

import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numpy as np
import regex

from mwealign.corpus.sources import describe
from mwealign.errors import FileError
from mwealign.kernels.arrays import Flags, Floats, Ints
from mwealign.kernels.perceptron import Perceptron, read_perceptrons
from mwealign.parallel.executors import Executor
from mwealign.parallel.progress import progress
from mwealign.phrases.stream import encode_tokens
from mwealign.phrases.terms.candidates import TermCandidates
from mwealign.phrases.terms.features import term_features
from mwealign.phrases.terms.term import Term
from mwealign.settings.shared import StrPath
from mwealign.settings.tasks import DiscoverSettings
from mwealign.text.general_frequencies import has_general_frequencies
from mwealign.text.spelling import Speller
from mwealign.text.string_table import NEWLINE

WEIGHTS = Path(__file__).with_name("weights.json")
TERMHOOD = "termhood"

_SYMBOL = regex.compile(r"(\p{Lu}|\p{Ll}.?)$|\p{Greek}[\p{Latin}\d]+$")
_TOKENS_FOR_COUNT = 150_000, 2_000_000  # from which a term must occur twice, and three times


@contextmanager
def candidates_in(
    files: Sequence[StrPath],
    speller: Speller,
    min_count: int | None,
    encoding: str,
    executor: Executor,
) -> Iterator[TermCandidates]:
    with tempfile.TemporaryFile() as scratch:
        stream = encode_tokens(files, speller, encoding, scratch, executor)
        least = min_count or 1 + sum(len(stream.ids) >= size for size in _TOKENS_FOR_COUNT)
        with progress(f"finding {speller.language} terms", None):
            yield TermCandidates.of(stream, speller, least, executor)


def extract_terms(
    files: Sequence[StrPath],
    speller: Speller,
    wanted: DiscoverSettings,
    encoding: str,
    executor: Executor,
) -> tuple[list[Term], int]:
    """The terms, and how many tokens the corpus has."""
    with candidates_in(files, speller, wanted.min_count, encoding, executor) as candidates:
        terms = best_terms(candidates, termhood(candidates), wanted) if candidates else []
        words = candidates.words
        tokens = int(words.counts.sum() - words.counts[words.of_token[NEWLINE]])
    if not terms:
        cause = f"found no term in its {tokens:,} tokens; it takes some thousands, or a --top"
        raise FileError(describe(files), cause)
    return terms, tokens


def termhood(candidates: TermCandidates) -> Floats:
    listed = has_general_frequencies(candidates.language)
    logits = networks()["listed" if listed else "unlisted"](term_features(candidates, listed))
    return np.asarray(np.exp(-np.logaddexp(0, -logits)))


def best_terms(candidates: TermCandidates, chances: Floats, wanted: DiscoverSettings) -> list[Term]:
    """Of equally likely terms, the commoner matter more, and come first."""
    counts, lengths = candidates.counted.counts, candidates.counted.lengths
    is_allowed = (lengths >= 2 - wanted.words) & (lengths <= (wanted.max_length or np.inf))
    kept = np.flatnonzero(is_allowed & (chances >= (wanted.threshold or 0)))
    kept = kept[~_are_symbols(candidates, kept)]
    if wanted.top is None and wanted.threshold is None:
        kept = kept[_likely(chances[kept])]
    importance = chances[kept] * np.log1p(counts[kept])
    kept = kept[np.argsort(-importance, kind="stable")[: wanted.top]]
    citations = candidates.citations(kept)
    scores = ({TERMHOOD: round(chance, 4)} for chance in chances[kept].tolist())
    variants = map(_others, citations, candidates.spellings(kept), strict=True)
    columns = citations, counts[kept].tolist(), scores, variants, candidates.examples(kept)
    return list(map(Term, *columns, strict=True))


def _are_symbols(candidates: TermCandidates, phrases: Ints) -> Flags:
    """Formulas are full of rare words such as `V`, `dt` and `ϕopt`."""
    singles = np.flatnonzero(candidates.counted.lengths[phrases] == 1)
    found = np.zeros(len(phrases), bool)
    found[singles] = [bool(_SYMBOL.match(text)) for text in candidates.citations(phrases[singles])]
    return found


def _likely(chances: Floats) -> Ints:
    """A list has its best expected F1 if it ends where the chance falls to half that F1."""
    ranked = np.sort(chances)[::-1]
    expected = 2 * ranked.cumsum() / (np.arange(1, len(ranked) + 1) + ranked.sum())
    return np.flatnonzero(2 * chances >= expected.max(initial=0))


def _others(cited: str, spellings: Counter[str]) -> list[str]:
    """The spellings that differ in more than case. A sentence's first capital is taken back."""
    others = {cited.lower(): cited}
    for spelling, _ in spellings.most_common():
        if cited[:1].islower() and not spelling[1:2].isupper():
            spelling = spelling[:1].lower() + spelling[1:]
        others.setdefault(spelling.lower(), spelling)
    return list(others.values())[1:]


@cache
def networks() -> dict[str, Perceptron]:
    return read_perceptrons(WEIGHTS)
