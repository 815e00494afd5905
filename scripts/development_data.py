"""The development gold that the built-in weights are fitted on, and its candidates' features."""

import random
import sys
from collections import Counter, defaultdict
from itertools import chain, islice, permutations
from pathlib import Path
from typing import NamedTuple

import bible_gold
import numpy as np

import mwealign
from mwealign import api
from mwealign.dictionary.pairing import bundled_test
from mwealign.dictionary.reading import read_dictionary
from mwealign.evaluate.development import is_development
from mwealign.files.reading import numbered_lines, utf8_chunks
from mwealign.kernels.perceptron import stacked
from mwealign.settings.tasks import RankSettings
from mwealign.space.vocabulary import ABSENT
from mwealign.translate.grouping import without_repeats
from mwealign.translate.queries import queries_for
from mwealign.translate.scoring import SHORTLIST
from mwealign.translate.sources import propose

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))

import zlib

from ahocorasick_rs import AhoCorasick
from terms import read_gold

from mwealign.translate.features import describe

FOLDS, LINES_PER_TERM, QUOTED_LOG_RATIO = 2, 8, 1.5
MOST_QUERIES = {
    "eurovoc": 3000,
    "wikipedia-titles": 3000,
    "wordnet": 2000,
    "words": 2000,
    "reversed": 1500,
    "bible": 1200,
}


def golds(arguments, space, source, target):
    """Each kind of gold's name, and its development sources with their translations."""
    for name in ("eurovoc", "wikipedia-titles"):
        files = [
            arguments.terms / f"{name}.{source}-{target}.{end}"
            for end in ("attested.tsv", "tsv.xz")
        ]
        if all(map(Path.exists, files)):
            attested, every = (read_gold(file, source, target)[0] for file in files)
            # Titles are too many to take whole, and nearly all are absent from the corpora.
            yield name, attested if name == "wikipedia-titles" else every
            if name == "wikipedia-titles":
                yield name, dict(random.Random(0).sample(sorted(every.items()), 600))
    spellers = [space.side(language).vocabulary.speller for language in (source, target)]
    yield "wordnet", wordnet_gold(spellers)
    seed = set(space.side(source).seed_words)
    pairs = read_dictionary(arguments.muse / f"{source}-{target}.0-5000.txt", source, target).pairs
    vocabularies = [space.side(language).vocabulary for language in (source, target)]
    translated = (pair for pair in pairs if not is_quoted(pair, *vocabularies))
    yield "words", grouped(pair for pair in translated if pair[0] not in seed)
    common = {left for left, _ in pairs}
    yield "reversed", words_for_phrases(arguments, spellers, source, target, common)


def is_quoted(pair, source, target):
    """MUSE has pairs like `power power`, whose second word is only quoted in its language."""
    ours, theirs = (each.log_shares_of(pair[:1], -25)[0] for each in (source, target))
    return pair[0] == pair[1] and ours - theirs > QUOTED_LOG_RATIO


def wordnet_gold(spellers):
    return grouped(pair for pair in bundled_test(*spellers).pairs if is_development(pair[0]))


def words_for_phrases(arguments, spellers, source, target, common):
    """The other direction's gold, turned round where that gives one word for several.

    The term lists and the wordnet test have no source of one word, and MUSE no target of several.
    Left out are words for which a word would do: the `common` ones, and those in their own gold.
    """
    files = arguments.terms.glob(f"*.{target}-{source}.attested.tsv")
    others = [read_gold(file, target, source)[0] for file in sorted(files)]
    return grouped(
        (right, left)
        for gold in [*others, wordnet_gold(spellers[::-1])]
        for left, rights in gold.items()
        for right in rights
        if len(words := spellers[0].words(right)) == 1
        and words[0] not in common
        and words[0] not in spellers[1].words(left)
    )


def grouped(pairs):
    gold = defaultdict(list)
    for left, right in pairs:
        gold[left].append(right)
    return gold


def small_space(arguments, path):
    """The space, adapted to a few lines for each of EuroVoc's development terms."""
    output, (english, other) = arguments.work / f"{path.name}.small", mwealign.load(path).languages
    if not output.exists():
        gold = read_gold(arguments.terms / f"eurovoc.{english}-{other}.tsv.xz", english, other)[0]
        back = read_gold(arguments.terms / f"eurovoc.{other}-{english}.tsv.xz", other, english)[0]
        terms = {english: [*gold, *chain(*back.values())], other: [*back, *chain(*gold.values())]}
        corpora = dict(corpus.split("=", 1) for corpus in arguments.corpora)
        texts = {each: mwealign.Texts(lines_with(terms[each], corpora[each])) for each in terms}
        api.adapt(path, texts, output=output)
    return output


def lines_with(terms, corpus):
    finder, seen = AhoCorasick(sorted({term.lower() for term in terms})), Counter()
    for _, line in numbered_lines(corpus, utf8_chunks(corpus)):
        found = {term for term, *_ in finder.find_matches_as_indexes(line.lower())}
        if any(seen[term] < LINES_PER_TERM for term in found):
            seen.update(found)
            yield line


class DataSet(NamedTuple):
    """By query and, but for `folds`, by candidate."""

    features: np.ndarray
    identities: np.ndarray
    grades: np.ndarray
    folds: np.ndarray


def fold_of(source, gold, language):
    """By the English side, so that one term is in the same fold in every set."""
    return zlib.adler32((source if language == "en" else gold[source][0]).lower().encode()) % FOLDS


def unseen_gold(folder, source, target):
    """EuroVoc's attested development terms of the fold that the first fold's ranker did not see."""
    gold = read_gold(folder / f"eurovoc.{source}-{target}.attested.tsv", source, target)[0]
    return {left: rights for left, rights in gold.items() if fold_of(left, gold, source) == 0}


def grades_of(queries, candidates, direction, gold):
    """The candidates' identities, and how right each is.

    That is 2 for the gold's own word or phrase, 1 for another inflection, and -1 for a repeat.
    `gold` is by key.
    """
    table = direction.phrases.tables[1]
    identities = table.identities(candidates.rows, candidates.entries)
    grades = np.zeros(identities.shape, np.int8)
    for place, key in enumerate(queries.keys):
        rows, entries = table.locate(gold[key])
        is_right = np.isin(identities[place], table.identities(rows, entries))
        is_exact = (candidates.rows[place] == ABSENT) | np.isin(candidates.rows[place], rows)
        grades[place] = is_right * (1 + is_exact)
    grades[np.isinf(without_repeats(np.zeros(grades.shape), candidates))] = -1
    return identities, grades


def by_key(gold, direction):
    return {
        direction.sides[0].vocabulary.speller.key(left): rights for left, rights in gold.items()
    }


def described(direction, gold, names):
    keyed = by_key(gold, direction)

    def study(asked, candidates):
        features = stacked(describe(asked, candidates, direction, set(names)), names)
        grades = grades_of(asked, candidates, direction, keyed)
        return np.moveaxis(features, 0, -1).astype(np.float16), *grades

    parts = propose(queries_for(direction, list(gold)), direction, RankSettings(k=SHORTLIST), study)
    return map(np.concatenate, zip(*parts, strict=True))


def bible_space(arguments, path):
    """The space, adapted to a domain in which many words have other senses."""
    output = arguments.work / f"{path.name}.bible"
    if not output.exists():
        texts = {each: mwealign.Texts(lines) for each, lines in bible_gold.corpora().items()}
        api.adapt(path, texts, output=output)
    return output


def bible_golds(arguments, space, source, target):
    step = 1 if source == bible_gold.LANGUAGES[0] else -1
    yield "bible", grouped(pair[::step] for pair in bible_gold.pairs())


def eurovoc_golds(*arguments):
    return islice(golds(*arguments), 1)


def spaces_and_golds(arguments):
    for path in arguments.spaces:
        yield path, golds
        yield small_space(arguments, path), eurovoc_golds
        if tuple(mwealign.load(path).languages) == bible_gold.LANGUAGES:
            yield bible_space(arguments, path), bible_golds


def data_sets(arguments, names):
    """One for each space, direction and kind of gold. The features are kept in the work folder."""
    for path, kinds in spaces_and_golds(arguments):
        for source, target in permutations(mwealign.load(path).languages):
            space = mwealign.load(path)  # anew, so that it holds one language's vectors at a time
            for number, (kind, gold) in enumerate(kinds(arguments, space, source, target)):
                file = arguments.work / f"{path.name}.{source}-{target}.{number}.{kind}.npz"
                sources = random.Random(0).sample(sorted(gold), min(len(gold), MOST_QUERIES[kind]))
                if not file.exists():
                    direction = space.direction(source, target).without_indexes()
                    np.savez(
                        file, *described(direction, {each: gold[each] for each in sources}, names)
                    )
                folds = np.array([fold_of(each, gold, source) for each in sources])
                yield file.stem, DataSet(*np.load(file).values(), folds)
