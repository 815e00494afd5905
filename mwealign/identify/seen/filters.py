"""What training shows of each MWE, and the filters that reject candidates which differ from it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import NamedTuple

from mwealign.corpus.cupt import Annotated, Mention, lemma_multiset
from mwealign.corpus.sentence import BLANK, PARTICLE, Sentence, is_verb
from mwealign.identify.overlaps import without_overlaps
from mwealign.identify.seen.candidates import Key, Places


class Filter(IntEnum):
    """What a candidate must meet: Seen2Seen's eight tests, and three that need no tags.

    A set of filters is the sum of their values.
    """

    POS = 1 << 0  # the MWE was seen with these parts of speech
    POS_ORDER = 1 << 1  # its category was seen with them in this order
    GAP_POS = 1 << 2  # likewise, with the parts of speech in the gap
    GAP_LENGTH = 1 << 3  # the gap is no longer than any seen in its category
    TIGHTEST = 1 << 4  # no overlapping candidate of the MWE has a shorter gap
    CONNECTED = 1 << 5  # the words are connected in the parse
    NOUN_FORM = 1 << 6  # its noun was seen in this form
    NESTING = 1 << 7  # it is inside another MWE, or not, as it was seen to be
    IDIOMATIC = 1 << 8  # its words were literal at most twice as often as idiomatic
    WORD_ORDER = 1 << 9  # its lemmas were seen in this order
    OWN_GAP = 1 << 10  # the gap is at most one longer than any seen in this MWE


EVERY_FILTER = sum(Filter)
_BY_SHAPE = Filter.POS | Filter.POS_ORDER | Filter.GAP_POS | Filter.NOUN_FORM | Filter.WORD_ORDER


class MentionShape(NamedTuple):
    """What the filters look at in a mention or a candidate."""

    tags: str
    tag_order: str
    tags_with_gap: str
    noun: str  # the form, if there is just one noun
    word_order: str

    @classmethod
    def of(cls, sentence: Sentence, places: Places) -> MentionShape:
        every = sentence.tags
        tags = [every[place] for place in places]
        span = (every[p] + "+" * (p in places) for p in range(places[0], places[-1] + 1))
        nouns = [sentence.forms[place].lower() for place in places if every[place] == "NOUN"]
        return cls(
            tags=" ".join(sorted(tags)),
            tag_order=" ".join(tags),
            tags_with_gap=" ".join(span),
            noun=nouns[0] if len(nouns) == 1 else "",
            word_order=" ".join([sentence.lemmas[place].lower() for place in places]),
        )


@dataclass
class MentionProfile:
    """How the mentions of one MWE, or of one category, were seen to behave."""

    shapes: list[set[str]] = field(default_factory=lambda: [set() for _ in MentionShape._fields])
    max_gap: int = 0
    count: int = 0
    nested: int = 0

    def add(self, shape: MentionShape, mention: Mention, nested: bool) -> None:
        for seen, value in zip(self.shapes, shape, strict=True):
            seen.add(value)
        self.max_gap = max(self.max_gap, mention.gap)
        self.count += 1
        self.nested += nested


@dataclass
class SeenMwe:
    """What training showed of one MWE."""

    category: str
    anchor: str  # its rarest lemma
    verb: str  # its verb's lemma, if tags showed one
    habits: MentionProfile
    literal: int = 0  # how often its words went together in training without being an MWE


class Proposal(NamedTuple):
    """A candidate mention of a seen MWE."""

    mention: Mention
    key: Key
    failed: int  # the filters that it fails on its own


def learn(annotated: Sequence[Annotated]) -> tuple[dict[Key, SeenMwe], dict[str, MentionProfile]]:
    """What training shows of each MWE, and of each category."""
    frequency = Counter(lemma.lower() for sentence, _ in annotated for lemma in sentence.lemmas)
    habits: dict[Key, MentionProfile] = defaultdict(MentionProfile)
    labels: dict[Key, Counter[str]] = defaultdict(Counter)
    categories: dict[str, MentionProfile] = defaultdict(MentionProfile)
    verbs: dict[Key, str] = {}
    for sentence, mentions in annotated:
        for mention in mentions:
            if BLANK not in (key := lemma_multiset(sentence, mention)):
                shape = MentionShape.of(sentence, mention.places)
                nested = any(set(mention.places) < set(other.places) for other in mentions)
                habits[key].add(shape, mention, nested)
                categories[mention.category].add(shape, mention, nested)
                labels[key][mention.category] += 1
                for place in mention.places:
                    if is_verb(sentence.tags[place]):
                        verbs.setdefault(key, sentence.lemmas[place].lower())
    known = {
        key: SeenMwe(
            labels[key].most_common(1)[0][0],
            min(key, key=frequency.__getitem__),
            verbs.get(key, ""),
            own,
        )
        for key, own in habits.items()
    }
    return _other_spellings(annotated, known) | known, dict(categories)


def _other_spellings(
    annotated: Sequence[Annotated], known: dict[Key, SeenMwe]
) -> dict[Key, SeenMwe]:
    """Further keys for particle verbs, in a language that also writes them as one word.

    Having seen either of *aufgeben* and *gibt … auf*, we look for the other too.
    """
    whole = {key[0]: mwe for key, mwe in known.items() if len(key) == 1}
    parted = {}
    for sentence, mentions in annotated:
        for mention in mentions:
            by_tag = {sentence.tags[p]: sentence.lemmas[p].lower() for p in mention.places}
            if len(mention.places) == 2 and by_tag.keys() == {PARTICLE, "VERB"}:
                parted[by_tag[PARTICLE], by_tag["VERB"]] = known.get(
                    lemma_multiset(sentence, mention)
                )
    if not any(particle + verb in whole for particle, verb in parted):
        return {}
    others: dict[Key, SeenMwe] = {
        (particle + verb,): replace(mwe, anchor=particle + verb)
        for (particle, verb), mwe in parted.items()
        if mwe
    }
    for particle in sorted({particle for particle, _ in parted}):
        for word, mwe in whole.items():
            if word.startswith(particle) and (verb := word[len(particle) :]):
                others[tuple(sorted((particle, verb)))] = replace(mwe, anchor=verb, verb=verb)
    return others


def failures(
    sentence: Sentence, mention: Mention, known: SeenMwe, category: MentionProfile, wanted: int
) -> int:
    """The filters that a candidate fails. Unless all are `wanted`, only enough to reject it."""
    own, gap = known.habits, mention.gap
    failed = (
        (gap > category.max_gap) * Filter.GAP_LENGTH
        | (gap > own.max_gap + 1) * Filter.OWN_GAP
        | (known.literal > 2 * own.count) * Filter.IDIOMATIC
    )
    # Adjacent words need not be connected: parsers err.
    if wanted & Filter.CONNECTED and gap and not _connected(sentence.heads, mention.places):
        failed |= Filter.CONNECTED
    if wanted & _BY_SHAPE and (wanted == EVERY_FILTER or not failed & wanted):
        shape = MentionShape.of(sentence, mention.places)
        tags, _, _, nouns, word_orders = own.shapes
        _, tag_orders, tags_with_gaps, _, _ = category.shapes
        failed |= (
            (shape.tags not in tags) * Filter.POS
            | (shape.tag_order not in tag_orders) * Filter.POS_ORDER
            | (shape.tags_with_gap not in tags_with_gaps) * Filter.GAP_POS
            | (shape.noun not in nouns) * Filter.NOUN_FORM
            | (shape.word_order not in word_orders) * Filter.WORD_ORDER
        )
    return failed


def survivors(
    candidates: Iterable[Proposal], known: dict[Key, SeenMwe], filters: int
) -> list[Proposal]:
    """The candidates of one sentence that pass the filters, two of which compare them."""
    kept = [candidate for candidate in candidates if not candidate.failed & filters]
    if filters & Filter.TIGHTEST and len(kept) > 1:
        kept = _tightest(kept)
    if filters & Filter.NESTING and kept:
        kept = _nested_as_in_training(kept, known)
    return kept


def _connected(heads: list[int] | None, places: Places) -> bool:
    """Whether the words are connected in the dependency tree."""
    if heads is None:
        return True
    if len(places) == 2:  # a preposition or a quantifier may stand between them
        left, right = places
        return any(
            heads[low] == high or (heads[low] >= 0 and heads[heads[low]] == high)
            for low, high in ((left, right), (right, left))
        )
    return sum(heads[place] not in places for place in places) == 1


def _tightest(candidates: list[Proposal]) -> list[Proposal]:
    """Of one MWE's candidates that share a word, the one with the least gap."""
    ranked = sorted(candidates, key=lambda c: (c.mention.gap, c.mention.places))
    return list(without_overlaps(ranked, lambda c: [(c.key, p) for p in c.mention.places]))


def _nested_as_in_training(candidates: list[Proposal], known: dict[Key, SeenMwe]) -> list[Proposal]:
    """Keep a candidate inside another, or inside none, only if training showed it so."""
    holders = defaultdict(list)
    for candidate in candidates:
        places = frozenset(candidate.mention.places)
        for place in places:
            holders[place].append(places)

    def fits(candidate: Proposal) -> bool:
        places, own = frozenset(candidate.mention.places), known[candidate.key].habits
        nested = any(places < other for other in holders[candidate.mention.places[0]])
        return own.nested > 0 if nested else own.nested < own.count

    return list(filter(fits, candidates))
