"""From annotated occurrences, such as *took decisions*, to entries, such as *take decision*."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from mwealign.corpus.sentence import BLANK, is_verb
from mwealign.lexicon.entries import Entry, Values
from mwealign.text.languages import NOUN_FIRST, WITHOUT_ADJECTIVE_AGREEMENT
from mwealign.text.spelling import JOINT, Speller

_REFLEXIVE_NOTE = re.compile(r"-\(\w+\)$")  # as in Bulgarian превърна-(се)
_ALTERNATIVES = "|"
_NONVERBAL = {
    **{"NID": "noun", "NV": "noun", "AdjID": "adjective", "AV": "adjective", "AdvID": "adverb"},
    **{"PronID": "pronoun", "DetID": "determiner", "AdpID": "adposition"},
    **{"ConjID": "conjunction", "IntjID": "interjection"},
}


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


def nonverbal_class(category: str) -> str | None:
    """The part of speech of a PARSEME category that is no verb, such as `NID` or `NV.LVC.full`."""
    return _NONVERBAL.get(category.partition(".")[0])


def entries_of(usages: Iterable[Usage], speller: Speller) -> Iterator[Entry]:
    """One entry for each sequence of lemmas, with every spelling of it as a variant."""
    groups: dict[tuple[Values, str | None], list[Usage]] = defaultdict(list)
    for usage in usages:
        usable = map(usable_lemma, usage.lemmas, usage.forms, strict=True)
        pos = next(filter(None, map(nonverbal_class, usage.categories)), None)
        groups[tuple(map(speller.normalize, usable)), pos].append(usage)
    for (lemmas, pos), group in groups.items():
        counted = Counter[Values]()
        for usage in group:
            counted[tuple(map(speller.normalize, usage.forms))] += usage.count
        spellings = [forms for forms, _ in counted.most_common()]
        verbs = {k for usage in group for k, tag in enumerate(usage.tags) if is_verb(tag)}
        if pos:
            citation = nonverbal_citation(spellings, lemmas, group[0].tags, pos, speller.language)
        else:
            # A verb is cited by its lemma, but an idiom may fix the form of any other word.
            citation = tuple(
                lemma if k in verbs or any(forms[k] == lemma for forms in spellings) else commonest
                for k, (lemma, commonest) in enumerate(zip(lemmas, spellings[0], strict=True))
            )
        yield Entry(
            as_written(citation, speller),
            pos=(pos,) if pos else ("verb",) * bool(verbs),
            categories=tuple(category for usage in group for category in usage.categories),
            origins=tuple(origin for usage in group for origin in usage.origins),
            count=counted.total(),
            variants=tuple(" ".join(words) for words in (*counted, *[lemmas] * (not pos))),
        )


def nonverbal_citation(
    spellings: list[Values], lemmas: Values, tags: Sequence[str], pos: str, language: str
) -> Values:
    """The first spelling, but a noun's head is put in its base form: `sleeping bag`."""
    before_complement = list(takewhile(lambda tag: tag != "ADP", tags))
    nouns = [place for place, tag in enumerate(before_complement) if tag == "NOUN"]
    if pos != "noun" or not nouns:
        return spellings[0]
    head = nouns[0 if language in NOUN_FIRST else -1]
    if attested := [forms for forms in spellings if forms[head] == lemmas[head]]:
        return attested[0]
    # Words that agree with the head would have to change with it, and their lemmas may not fit.
    agrees = language not in WITHOUT_ADJECTIVE_AGREEMENT and set(before_complement) != {"NOUN"}
    forms = spellings[0]
    return forms if agrees else (*forms[:head], lemmas[head], *forms[head + 1 :])
