"""Language codes, and the few facts about a language that spelling and matching need."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from mwealign.errors import MwealignError
from mwealign.settings.choices import Segmenter

if TYPE_CHECKING:
    from iso639 import Lang

_SUBTAGS = re.compile(r"(?<=[A-Za-z])(?:[-_][A-Za-z0-9]{1,8}){1,8}(?:[.@][\w@-]{1,30})?\Z")

# Standard varieties whose ISO 639-3 code has no two-letter code but their macrolanguage's.
_VARIETIES = {"cmn": "zh", "arb": "ar", "zsm": "ms", "pes": "fa", "swh": "sw", "als": "sq"}
_VARIETIES |= {"ekk": "et", "lvs": "lv", "hbs": "sh", "sh": "sh"}

# Wordnets and lemmatisers file these under another code.
RESOURCE_CODES = {"bs": "sh", "hr": "sh", "sr": "sh", "no": "nb"}

WRITTEN_WITHOUT_SPACES = frozenset({"zh", "ja", "th", "km", "lo", "my", "bo", "yue"})
SEGMENTERS = {"ja": (Segmenter.IPADIC, Segmenter.UNIDIC), "zh": (Segmenter.JIEBA,)}
DOTLESS_I = frozenset({"tr", "az"})
CAPITALIZES_NOUNS = frozenset({"de", "lb"})
# These write a compound as one word.
COMPOUNDING = frozenset({"de", "nl", "af", "sv", "da", "no", "nb", "nn", "is", "fi", "et", "hu"})
ELIDING = frozenset({"fr", "it", "ca"})  # as in l'eau
WITHOUT_ADJECTIVE_AGREEMENT = frozenset({"en", "ja"})
NOUN_FIRST = frozenset(
    {"es", "fr", "it", "pt", "ca", "gl", "ro", "ar", "he", "fa", "ga", "vi", "id"}
)

# Vowel points and stress marks, which dictionaries write and most text does not.
OPTIONAL_MARKS = {
    **dict.fromkeys(("ar", "fa", "ur"), r"[\u064b-\u0652\u0670\u0640]"),
    "he": r"[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7]",
    **dict.fromkeys(("ru", "uk", "be", "bg"), r"[\u0300\u0301]"),
}

# Written onto the next word, but words of their own in treebanks.
PROCLITICS = {"he": "הובכלמש", "ar": "وفبلك"}

# Treebanks, and lists made with their tools, write these as two words.
CONTRACTIONS = {
    "es": {"del": "de el", "al": "a el"},
    "de": {
        "am": "an dem",
        "ans": "an das",
        "aufs": "auf das",
        "beim": "bei dem",
        "im": "in dem",
        "ins": "in das",
        "vom": "von dem",
        "zum": "zu dem",
        "zur": "zu der",
    },
    "fr": {"au": "à le", "aux": "à les", "du": "de le"},
}


def language_code(code: str) -> str:
    """The one code used for a language: ISO 639-1 where it has one, else ISO 639-3.

    A script, a region or an encoding after it, as in `zh-Hant-TW` or `en_US.UTF-8`, is left out.
    """
    from iso639 import Lang, is_language

    wanted = _SUBTAGS.sub("", code.strip()).lower()
    if wanted in _VARIETIES:
        return _VARIETIES[wanted]
    if not is_language(wanted, ("pt1", "pt2b", "pt3")):
        raise MwealignError(
            f"unknown language {code!r}: use an ISO 639-1 or 639-3 code, such as de or deu"
        )
    language = Lang(wanted)
    return language.pt1 or language.pt3 or wanted


def segmenters_of(language: str) -> tuple[Segmenter, ...]:
    """The segmenters that a language can use, its default first."""
    return (*SEGMENTERS.get(language, ()), Segmenter.RULES)


@lru_cache(maxsize=1024)
def is_code_of(code: str, language: str) -> bool:
    """Whether a resource's language tag, such as `spa` or `cmn-Hans`, stands for `language`."""
    try:
        found = language_code(code)
    except MwealignError:
        return False
    return found in (language, RESOURCE_CODES.get(language))


def names_of(language: str) -> set[str]:
    """How a column of this language may be headed: by a code, or by its English name."""
    known = _standard(language)
    # "Modern Greek (1453-)" is headed "Greek".
    plain = known.name.partition(" (")[0].removeprefix("Modern ").split()[-1]
    return {name.lower() for name in (language, plain, known.pt2b, known.pt3) if name}


def is_language_name(name: str) -> bool:
    """Whether it is the English name of a language that has a two-letter code."""
    from iso639 import Lang, is_language

    return is_language(name, "name") and bool(Lang(name).pt1)


def english_name(language: str) -> str:
    return _standard(language).name


def _standard(language: str) -> Lang:
    from iso639 import Lang

    return Lang("hbs" if language == "sh" else language)
