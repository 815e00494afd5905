"""The options that take one of several names."""

from enum import StrEnum

from mwealign.errors import UsageError


class Preset(StrEnum):
    PAPER = "paper"  # Otani et al. (2020)
    ESTEVE = "esteve"  # Estève et al. (2024)


class Form(StrEnum):
    """How a merged MWE is spelled."""

    CITATION = "citation"
    SURFACE = "surface"
    SORTED_LEMMAS = "sorted-lemmas"


class Identifiers(StrEnum):
    SEEN = "seen"
    TAGGER = "tagger"
    BOTH = "both"


class Segmenter(StrEnum):
    """What finds the words of raw text: spaces and punctuation, or a dictionary as well."""

    RULES = "rules"
    IPADIC = "ipadic"
    UNIDIC = "unidic"
    JIEBA = "jieba"


class Kind(StrEnum):
    """What a dictionary's sources are."""

    MWE = "mwe"
    WORDS = "words"


class Measure(StrEnum):
    """How strongly a candidate's words attract each other."""

    DICE = "dice"
    PMI = "pmi"
    LOG_LIKELIHOOD = "log-likelihood"
    FREQUENCY = "frequency"


class Model(StrEnum):
    CBOW = "cbow"
    SKIPGRAM = "skipgram"


class Engine(StrEnum):
    NATIVE = "native"
    FASTTEXT = "fasttext"


class Method(StrEnum):
    CCA = "cca"
    PROCRUSTES = "procrustes"
    VECMAP = "vecmap"
    SELF_LEARNING = "self-learning"
    IDENTICAL = "identical"
    UNSUPERVISED = "unsupervised"
    RCSLS = "rcsls"
    CONTRASTIVE = "contrastive"

    @property
    def takes_seed(self) -> bool:
        return self not in (Method.IDENTICAL, Method.UNSUPERVISED)


class Retrieval(StrEnum):
    BEST = "best"  # the space's reranker if it has one, and else CSLS
    CSLS = "csls"
    COSINE = "cosine"


class Targets(StrEnum):
    """Which of a vocabulary's entries may be offered as translations."""

    ALL = "all"
    WORDS = "words"


class Sources(StrEnum):
    """Which of a vocabulary's entries are translated."""

    ALL = "all"
    WORDS = "words"
    MWES = "mwes"


def choice[Choice: StrEnum](options: type[Choice], value: str, name: str = "") -> Choice:
    try:
        return options(value)
    except ValueError:
        name = name or options.__name__.lower()
        raise UsageError(f"{name} must be {' or '.join(options)}, not {value!r}") from None
