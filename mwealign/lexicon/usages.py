"""From annotated occurrences, such as *took decisions*, to entries, such as *take decision*."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from mwealign.corpus.sentence import BLANK, is_verb
from mwealign.lexicon.entries import Entry, Values
from mwealign.text.spelling import JOINT, Speller

_REFLEXIVE_NOTE = re.compile(r"-\(\w+\)$")  # as in Bulgarian превърна-(се)
_ALTERNATIVES = "|"


@dataclass(frozen=True)
class Usage:
    """An annotated occurrence of an MWE, or `count` identical ones."""

    forms: Values
    lemmas: Values
    tags: Values
    categories: Values
    origins: Values
    count: int = 1


def usable_lemma(lemma: str, form: str) -> str:
    """An annotated lemma as a plain word; the form if the lemma is missing or ambiguous."""
    if lemma in ("", BLANK) or _ALTERNATIVES in lemma:
        return form
    return _REFLEXIVE_NOTE.sub("", lemma)


def as_written(words: Iterable[str], speller: Speller) -> str:
    """A treebank's words with its contractions put together again."""
    return speller.contract(speller.normalize(JOINT.join(words))).replace(JOINT, " ")


def entries_of(usages: Iterable[Usage], speller: Speller) -> Iterator[Entry]:
    """One entry for each sequence of lemmas, with every spelling of it as a variant."""
    groups: dict[Values, list[Usage]] = defaultdict(list)
    for usage in usages:
        usable = map(usable_lemma, usage.lemmas, usage.forms, strict=True)
        groups[tuple(map(speller.normalize, usable))].append(usage)
    for lemmas, group in groups.items():
        spellings = Counter[Values]()
        for usage in group:
            spellings[tuple(map(speller.normalize, usage.forms))] += usage.count
        verbs = {k for usage in group for k, tag in enumerate(usage.tags) if is_verb(tag)}
        # A verb is cited by its lemma, but an idiom may fix the form of any other word.
        citation = [
            lemma if k in verbs or any(forms[k] == lemma for forms in spellings) else commonest
            for k, (lemma, commonest) in enumerate(
                zip(lemmas, spellings.most_common(1)[0][0], strict=True)
            )
        ]
        yield Entry(
            as_written(citation, speller),
            pos=("verb",) if verbs else (),
            categories=tuple(category for usage in group for category in usage.categories),
            origins=tuple(origin for usage in group for origin in usage.origins),
            count=spellings.total(),
            variants=tuple(" ".join(words) for words in (*spellings, lemmas)),
        )
