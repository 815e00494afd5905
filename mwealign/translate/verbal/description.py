"""The candidates of verbal queries, and what their ranker is told of them."""

from typing import NamedTuple

import numpy as np

from mwealign.kernels.arrays import Floats, Ints, nonzero_rows, normalize
from mwealign.search.csls import NEIGHBOURS
from mwealign.search.nearest import nearest
from mwealign.space.direction import Direction
from mwealign.space.phrases import trust
from mwealign.space.vocabulary import ABSENT
from mwealign.translate.candidates import Candidates
from mwealign.translate.features import Features, describe
from mwealign.translate.gaps import and_gaps, with_gaps
from mwealign.translate.phrase_candidates import phrase_candidates
from mwealign.translate.queries import UNSEEN_COUNT, Queries
from mwealign.translate.verbal.inventory import Inventory
from mwealign.translate.verbal.reading import Reading

SHORTLIST = 75  # verbs; a third as many phrases come with them

_COUNT_WEIGHT = 0.02  # of a candidate's log count, in the shortlist
_OWN_WEIGHT, _CONTEXT_WEIGHT, _REST_WEIGHT = 2.0, 0.5, 0.7
_LIGHT_SHARE = 3e-4  # of all tokens: a verb so common has half its weight
_BORROWED = (  # from the built-in ranker
    *("close_spelling", "candidate_attachment", "candidate_first_capitalized"),
    *("candidate_same_word_after", "candidate_same_function_word_after"),
)


class Meanings(NamedTuple):
    """What speaks for each query's meaning, as unit vectors; zeros where there is nothing."""

    own: Floats  # what training learnt of it as a whole, in all its inflections
    verb: Floats
    rest: Floats  # of its other words
    context: Floats
    blend: Floats


class Described(NamedTuple):
    items: Ints  # of the target's inventory, by query and candidate
    candidates: Candidates
    features: Features


def described(
    queries: Queries,
    readings: list[Reading],
    inventories: tuple[Inventory, Inventory],
    direction: Direction,
    k: int,
    only_words: bool = False,
) -> Described:
    source, target = inventories
    meanings, facts = _meanings(source, readings, queries.entries)
    items = _shortlist(meanings, target, k, only_words)
    candidates = phrase_candidates(target.rows[items], target.entries[items], direction)
    borrowed = describe(queries, candidates, direction, set(_BORROWED))
    features = {name: borrowed[name] for name in _BORROWED}

    distinct, places = np.unique(items, return_inverse=True)
    neighbours = min(NEIGHBOURS, len(source.common_vectors))
    cosines = nearest(target.vectors[distinct], source.common_vectors, neighbours)[0]
    hubness, best = cosines.mean(axis=1)[places], cosines.max(axis=1)[places]
    table, heads, ours = target.table, target.heads[items], np.stack(meanings, axis=-1)
    contexts = table.contexts(candidates.entries) @ table.basis
    contexts = target.centred(contexts.reshape(-1, ours.shape[1])).reshape(contexts.shape)
    views = {"item": target.vectors[items], "head": target.vectors[heads], "context": contexts}
    for view, vectors in views.items():
        names = with_gaps(*(f"{name}_to_{view}" for name in Meanings._fields))
        features |= zip(names, and_gaps(list(np.moveaxis(vectors @ ours, -1, 0))), strict=True)

    counts = table.counts(np.full(items.shape, ABSENT), candidates.entries).clip(UNSEEN_COUNT)
    of_verbs = table.counts(np.full(items.shape, ABSENT), target.entries[heads]).clip(UNSEEN_COUNT)
    log_shares = np.log(
        counts * np.where(candidates.is_mwe, 1, target.shares[heads]) / table.tokens
    )
    cosine = features["blend_to_item"]
    of_words = np.where(candidates.is_mwe, -1, cosine)
    is_in = target.reader.is_in
    own = {name: each[:, None] for name, each in facts.items()} | {
        "cosine": cosine,
        "verb_hubness": hubness,
        "verb_best": best,
        "csls_to_item": 2 * features["blend_to_item_gap"] - hubness,
        "short_of_best": cosine - best,
        "candidate_log_share": log_shares,
        "share_apart": np.abs(log_shares - facts["query_log_share"][:, None]),
        "verb_share": target.shares[heads],
        "is_phrase": candidates.is_mwe,
        "lead_over_words": (cosine - of_words.max(axis=1, keepdims=True)).clip(0),
        "lead_over_verb": cosine - features["blend_to_head"],
        "share_of_verb": np.log(counts / of_verbs).clip(max=0),
        "reflexive": is_in(candidates.parts, "reflexives").any(axis=-1),
        "preposition": is_in(candidates.parts, "prepositions").any(axis=-1),
    }
    own |= _particles(readings, source, target, items)
    features |= {name: np.asarray(each, np.float32) for name, each in own.items()}
    return Described(items, candidates, features)


def _shortlist(meanings: Meanings, target: Inventory, k: int, only_words: bool) -> Ints:
    """Verbs and phrases are sought apart, so that one verb's phrases crowd out no other verbs."""
    size, counts = len(target.verbs), target.table.entry.counts[target.entries]
    bias = _COUNT_WEIGHT * np.log1p(counts * (target.entries != ABSENT), dtype=np.float32)
    parts = [(0, size, k)] + [(size, len(counts), k // 3)] * (not only_words)
    return np.hstack(
        [
            first + nearest(meanings.blend, target.vectors[first:end], most, bias[first:end])[1]
            for first, end, wanted in parts
            if (most := min(wanted, end - first))
        ]
    )


def _particles(
    readings: list[Reading], source: Inventory, target: Inventory, items: Ints
) -> dict[str, np.ndarray]:
    """How well `auf` and `geben` match `up` and `give`."""
    reader, table = source.reader, source.table
    verbs, ours = np.array([reader.split(each.verb.infinitive) for each in readings]).T
    last = np.array([table.row_of(each.words[-1]) for each in readings])
    ours = np.where(reader.is_in(last, "particles"), last, ours)
    plain = [reader.verb_of(row) or each.verb for row, each in zip(verbs, readings, strict=True)]
    vectors = source.centred(reader.vectors(plain))
    their_verbs, theirs = np.moveaxis(target.analyses[items], -1, 0)
    of_verbs = np.vecdot(target.vectors[their_verbs], vectors[:, None])
    distinct, places = np.unique(theirs, return_inverse=True)
    cosines = table.word_vectors(ours) @ target.table.word_vectors(distinct).T
    both = (ours != ABSENT)[:, None] & (theirs != ABSENT)
    of_particles = np.take_along_axis(cosines, places, 1) * both
    return {
        "query_particle": (ours != ABSENT)[:, None],
        "particle": theirs != ABSENT,
        "both_particles": both,
        "particles": of_particles,
        "plain_verbs": of_verbs,
        "particle_verbs": of_verbs * both,
        "word_for_word": of_verbs.clip(0) * of_particles,
    }


def _meanings(
    source: Inventory, readings: list[Reading], entries: Ints
) -> tuple[Meanings, Features]:
    reader, table = source.reader, source.table
    own, rest = np.zeros((2, len(readings), table.basis.shape[1]), np.float32)
    verbs = reader.vectors([reading.verb for reading in readings])
    rest_weights, reflexive = np.zeros((2, len(readings)), np.float32)
    own_counts = np.zeros(len(readings), np.int64)
    for place, reading in enumerate(readings):
        own[place], own_counts[place] = _trained(source, reading)
        others = reading.words[: reading.head] + reading.words[reading.head + 1 :]
        rows = np.array([row for row in map(table.nearest_row, others) if row != ABSENT], np.int64)
        weights = table.word.weights[rows] * ~reader.is_in(rows, "reflexives")
        rest[place], rest_weights[place] = weights @ table.word_vectors(rows), weights.sum()
        reflexive[place] = reader.is_in(rows, "reflexives").any()
    counts = table.counts(np.full(len(entries), ABSENT), entries)
    infinitives = np.array([reading.verb.infinitive for reading in readings])
    of_verbs = table.counts(np.full(len(entries), ABSENT), table.word.entries[infinitives])
    verb_weights = 1 / (1 + of_verbs / (_LIGHT_SHARE * table.tokens))
    own, verbs, contexts = map(source.centred, (own, verbs, table.contexts(entries) @ table.basis))
    normalize(rest)
    blend = (
        own * trust(own_counts)[:, None] * _OWN_WEIGHT
        + contexts * trust(counts)[:, None] * _CONTEXT_WEIGHT
        + verbs * verb_weights[:, None]
        + rest * rest_weights.clip(max=1)[:, None] * _REST_WEIGHT
    )
    facts = {
        "own_trust": trust(own_counts),
        "context_trust": trust(counts),
        "verb_weight": verb_weights,
        "rest_weight": rest_weights.clip(max=2),
        "query_reflexive": reflexive,
        "query_alone": np.array([len(reading.words) == 1 for reading in readings]),
        "query_log_share": np.log(counts.clip(UNSEEN_COUNT) / table.tokens),
        "literal": np.vecdot(own, verbs) + ~nonzero_rows(own) * 0.5,
    }
    return Meanings(own, verbs, rest, contexts, normalize(blend.astype(np.float32))), facts


def _trained(source: Inventory, reading: Reading) -> tuple[Floats | float, int]:
    """The mean of the rows that are all of it, and their count. `klein reden` is `kleinreden`."""
    reader, table, verb = source.reader, source.table, reading.verb
    if len(reading.words) == 1:
        return reader.vectors([verb])[0], verb.uses
    joined = table.row_of("".join(reading.words)) if reader.is_verb_last else ABSENT
    if joined != ABSENT and (whole := reader.verb_of(joined)):
        return reader.vectors([whole])[0], whole.uses
    forms = list({*reader.finder.with_lemma_of(verb.infinitive), *verb.forms})
    rows = table.side.vocabulary.rows_of(map(reading.inflected, table.keys[forms]))
    if not len(rows := rows[rows != ABSENT]):
        return 0, 0
    counts = reader.finder.counts[rows]
    return reader.means(rows, counts, np.zeros(1, int))[0], int(counts.sum())
