"""What is known of a match. No feature is its whole, which would only learn the seen MWEs again."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field

from mwealign.corpus.sentence import Sentence
from mwealign.identify.unseen.patterns import Match

_LONG_GAP = 4


@dataclass(frozen=True)
class Knowledge:
    """What the user has given besides annotated text."""

    listed: Set[str] = frozenset()  # a lexicon's entries, as `listing`s
    # Each word's nearest common words, by their numbers.
    neighbours: Mapping[str, Sequence[int]] = field(default_factory=dict)


def listing(words: Sequence[str]) -> str:
    return " ".join(sorted(words))


def features_of(
    sentence: Sentence, matches: Sequence[Match], knowledge: Knowledge
) -> Iterator[list[str]]:
    lemmas, tags = list(map(str.lower, sentence.lemmas)), sentence.tags
    relations, forms = sentence.column("DEPREL"), sentence.column("FEATS")
    dependents = defaultdict(list)
    for place, head in enumerate(sentence.heads or ()):
        dependents[head].append(place)

    for pattern, path, places in matches:
        head, last = path[0], path[-1]
        gap = min(places[-1] - places[0] + 1 - len(places), _LONG_GAP)
        found = [pattern, f"{pattern} {gap} {head < last}", f"gap {len(path)} {gap}"]
        if listing([lemmas[place] for place in places]) in knowledge.listed:
            found += ["listed", f"{pattern} listed"]
        if len(path) == 1:
            found += [f"start {lemmas[head][:size]}" for size in range(2, 7)]
            found += [f"end {lemmas[head][-size:]}" for size in range(4, 8)]
            yield found
            continue
        for depth, place in enumerate(path):
            role, lemma = f"{depth}/{len(path)} {tags[place]}", lemmas[place]
            if place not in places:
                continue
            found += [f"{role} is {lemma}", f"{pattern} {depth} {lemma}"]
            found += [f"{role} ends {lemma[-3:]}", f"{role} {forms[place]}"]
            found += [f"{role} near {number}" for number in knowledge.neighbours.get(lemma, ())]
            others = {relations[other] for other in dependents[place] if other not in path}
            found += [f"{role} has {relation}" for relation in others]
        yield found
