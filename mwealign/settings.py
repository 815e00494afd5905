"""Every setting and its default, for the API and the command line alike."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, ClassVar, Self

from mwealign.runtime.errors import UsageError

MAX_DIMENSIONS = 16_384
MAX_TOKEN_BYTES = 1 << 20
MAX_ENTRY_CHARACTERS, MAX_ENTRY_WORDS = 1000, 64
MAX_ORDER = 20
TRANSLATIONS = 10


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


class Candidates(StrEnum):
    ALL = "all"
    WORDS = "words"


class Sources(StrEnum):
    """Which of a vocabulary's entries are translated."""

    ALL = "all"
    WORDS = "words"
    MWES = "mwes"


def choice[Choice: StrEnum](options: type[Choice], value: str) -> Choice:
    try:
        return options(value)
    except ValueError:
        name = options.__name__.lower()
        raise UsageError(f"{name} must be {' or '.join(options)}, not {value!r}") from None


def require_range(name: str, value: float | None, least: float, most: float = math.inf) -> None:
    if value is not None and not (least <= value <= most and math.isfinite(value)):
        bounds = f"at least {least}" if most == math.inf else f"from {least} to {most}"
        raise UsageError(f"{name} must be {bounds}, not {value}")


@dataclass(frozen=True)
class Settings:
    """The settings of one stage."""

    PAPER: ClassVar[dict[str, Any]] = {}
    ESTEVE: ClassVar[dict[str, Any]] = {}
    RANGES: ClassVar[dict[str, tuple[float, ...]]] = {}

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if isinstance(field.default, StrEnum):
                object.__setattr__(self, field.name, choice(type(field.default), value))
            if field.name in self.RANGES:
                require_range(field.name.replace("_", "-"), value, *self.RANGES[field.name])

    @classmethod
    def resolve(cls, preset: str | None = None, **given: Any) -> Self:
        """The defaults, overridden by the preset, overridden by what is given and not None."""
        given = {name: value for name, value in given.items() if value is not None}
        return cls(**(getattr(cls, choice(Preset, preset).name) if preset else {}) | given)


@dataclass(frozen=True)
class TokenizeSettings(Settings):
    form: Form = Form.CITATION
    pretokenized: bool = False
    lemmas: bool = True
    mwe: bool = True
    gapped: bool = False
    categories: bool = False

    PAPER: ClassVar = {
        "form": Form.SURFACE,
        "lemmas": True,
        "mwe": True,
        "gapped": False,
        "categories": False,
    }
    ESTEVE: ClassVar = PAPER | {"form": Form.SORTED_LEMMAS}

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.categories and self.form is not Form.SORTED_LEMMAS:
            raise UsageError(f"only the {Form.SORTED_LEMMAS} form can show categories")


@dataclass(frozen=True)
class TrainSettings(Settings):
    model: Model = Model.CBOW
    engine: Engine = Engine.NATIVE
    views: bool = True
    dim: int = 192
    epochs: int = 6
    window: int = 5
    negatives: int = 10
    negative_power: float = 0.5
    min_count: int = 5
    minn: int = 5
    maxn: int = 5
    lr: float = 0.08
    sample: float = 1e-4
    buckets: int | None = None  # None: in proportion to the vocabulary
    seed: int = 0

    # Spelled out in full, so that a better default never moves the preset.
    PAPER: ClassVar = {
        "model": Model.CBOW,
        "views": False,
        "dim": 300,
        "epochs": 10,
        "window": 5,
        "negatives": 5,
        "negative_power": 0.5,
        "min_count": 5,
        "minn": 5,
        "maxn": 5,
        "lr": 0.05,
        "sample": 1e-4,
        "buckets": 2_000_000,
    }
    ESTEVE: ClassVar = {
        "model": Model.SKIPGRAM,
        "views": False,
        "dim": 100,
        "epochs": 3,
        "window": 10,
        "negatives": 10,
        "negative_power": 0.75,
        "min_count": 1,
        "maxn": 0,
        "lr": 0.025,
        "sample": 1e-3,
    }
    RANGES: ClassVar = {
        "dim": (1, MAX_DIMENSIONS),
        "epochs": (1, 100_000),
        "window": (1, 1000),
        "negatives": (1, 1000),
        "negative_power": (0, 1),
        "min_count": (1, 2**31 - 1),
        "minn": (0, 32),
        "maxn": (0, 32),
        "lr": (1e-9,),
        "sample": (1e-12,),
        "buckets": (1, 2**30),
        "seed": (0, 2**31 - 1),
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        if 0 < self.maxn < self.minn:
            raise UsageError(f"minn ({self.minn}) must not exceed maxn ({self.maxn})")
        if self.negative_power != 0.5 and self.engine is Engine.FASTTEXT:
            raise UsageError("the fastText library draws negatives only by a power of 0.5")

    def bucket_count(self, vocabulary_size: int) -> int:
        """A .bin file holds every bucket, so a small vocabulary is not given two million."""
        if self.maxn == 0:
            return 0
        lengths = self.maxn - max(self.minn, 1) + 1
        return self.buckets or min(2_000_000, 20 * lengths * vocabulary_size)


@dataclass(frozen=True)
class AlignSettings(Settings):
    method: Method = Method.CCA
    views: bool = True
    compose: bool = True
    rerank: bool = True
    refinements: int | None = None  # None: the method's own number
    learning_vocab: int = 20_000
    max_vocab: int | None = None

    PAPER: ClassVar = {
        "method": Method.PROCRUSTES,
        "views": False,
        "compose": False,
        "rerank": False,
        "refinements": None,  # procrustes's own is the paper's one, and another method may be named
        "max_vocab": None,
    }
    RANGES: ClassVar = {"refinements": (0,), "learning_vocab": (1,), "max_vocab": (1,)}

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.refinements and self.method not in (Method.CCA, Method.PROCRUSTES):
            raise UsageError(f"refinements are for cca and procrustes, not {self.method}")


@dataclass(frozen=True)
class TaggerSettings(Settings):
    encoder: str = "google-bert/bert-base-multilingual-cased"
    parse: bool = False
    epochs: int = 10
    lr: float = 5e-5
    threshold: float = 0.85
    seed: int = 0

    RANGES: ClassVar = {"epochs": (1,), "lr": (1e-9,), "threshold": (0, 1), "seed": (0, 2**31 - 1)}


@dataclass(frozen=True)
class InduceSettings(Settings):
    sources: Sources = Sources.ALL
    confidence: float = 0.5
    k: int = 3
    candidates: Candidates = Candidates.ALL

    RANGES: ClassVar = {"confidence": (0, 1), "k": (1,)}


@dataclass(frozen=True)
class DiversitySettings(Settings):
    orders: Sequence[float] = (0, 1, 2)
    exponents: Sequence[tuple[float, float]] = ((1, 0), (1, 1), (2, 1))

    def __post_init__(self) -> None:
        for order in self.orders:
            require_range("an order", order, 0, MAX_ORDER)
        for exponent in (value for pair in self.exponents for value in pair):
            require_range("an exponent", exponent, 0, MAX_ORDER)

    @property
    def by_order(self) -> dict[str, float]:
        return {f"{order:g}": order for order in self.orders}

    @property
    def by_exponents(self) -> dict[str, tuple[float, float]]:
        return {f"{alpha:g},{beta:g}": (alpha, beta) for alpha, beta in self.exponents}


@dataclass(frozen=True)
class DiscoverSettings(Settings):
    measure: Measure = Measure.DICE
    max_length: int = 3
    min_count: int = 5
    top: int = 10_000
    threshold: float | None = None

    RANGES: ClassVar = {
        "max_length": (2, 8),
        "min_count": (1,),
        "top": (1,),
        "threshold": (-math.inf,),
    }
