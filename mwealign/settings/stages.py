"""The settings of the three stages that make a space, and their presets.

A preset spells out every value, so that a better default never moves it.
"""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from mwealign.errors import UsageError
from mwealign.settings.choices import Engine, Form, Method, Model, Preset
from mwealign.settings.limits import MAX_DIMENSIONS
from mwealign.settings.options import Option, Settings
from mwealign.settings.shared import SeedOption, SegmenterOption, TextFieldOption, ViewsOption

_MERGING = {"lemmas": True, "mwe": True, "gapped": False, "categories": False}


@dataclass(frozen=True)
class CorpusSettings(Settings):
    """How the text is taken from a corpus's files."""

    text_field: TextFieldOption = "text"
    unwrap: Annotated[bool, Option("Join the lines of sentences that were wrapped.")] = True


@dataclass(frozen=True)
class WordSettings(Settings):
    """How a text's words are found."""

    pretokenized: Annotated[bool, Option("Whitespace already separates the tokens.")] = False
    lemmas: Annotated[bool, Option("Treat a word's inflections as that word.")] = True
    segmenter: SegmenterOption = None


@dataclass(frozen=True)
class TokenizeSettings(WordSettings):
    form: Annotated[Form, Option("How a merged MWE is spelled.")] = Form.CITATION
    mwe: Annotated[bool, Option("Merge MWEs, or only segment.")] = True
    gapped: Annotated[bool, Option("Match verbal entries across gaps.")] = False
    categories: Annotated[bool, Option("Put the category in a sorted-lemmas token.")] = False

    PRESETS: ClassVar = {
        Preset.PAPER: _MERGING | {"form": Form.SURFACE},
        Preset.ESTEVE: _MERGING | {"form": Form.SORTED_LEMMAS},
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.categories and self.form is not Form.SORTED_LEMMAS:
            raise UsageError(f"only the {Form.SORTED_LEMMAS} form can show categories")


@dataclass(frozen=True)
class TrainSettings(Settings):
    model: Annotated[Model, Option("Predict a word from its context, or the reverse.")] = Model.CBOW
    engine: Annotated[Engine, Option("Our own trainer, or the fastText library.")] = Engine.NATIVE
    views: ViewsOption = True
    dim: Annotated[int, Option("Dimensions.", least=1, most=MAX_DIMENSIONS)] = 192
    epochs: Annotated[int, Option("Passes over the corpus.", least=1, most=100_000)] = 6
    window: Annotated[int, Option("Largest context radius.", least=1, most=1000)] = 5
    negatives: Annotated[int, Option("Negatives per step.", least=1, most=1000)] = 10
    negative_power: Annotated[
        float, Option("Draw negatives by this power of their counts.", least=0, most=1)
    ] = 0.5
    min_count: Annotated[int, Option("Drop rarer words.", least=1, most=2**31 - 1)] = 5
    minn: Annotated[int, Option("Shortest character n-gram.", least=0, most=32)] = 5
    maxn: Annotated[int, Option("Longest character n-gram; 0 for none.", least=0, most=32)] = 5
    lr: Annotated[float, Option("Initial learning rate.", least=1e-9)] = 0.08
    sample: Annotated[float, Option("Subsampling threshold.", least=1e-12)] = 1e-4
    buckets: Annotated[
        int | None, Option("N-gram buckets.", unset="by vocabulary size", least=1, most=2**30)
    ] = None
    seed: SeedOption = 0

    PRESETS: ClassVar = {
        Preset.PAPER: {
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
        },
        Preset.ESTEVE: {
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
        },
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
    method: Annotated[Method, Option("How the languages are mapped.")] = Method.CCA
    views: ViewsOption = True
    compose: Annotated[bool, Option("Draw rare MWEs and compounds toward their parts.")] = True
    rerank: Annotated[bool, Option("Fit a reranker, which gives confidences.")] = True
    exact: Annotated[bool, Option("Compare all pairs of words to measure hubness.")] = False
    refinements: Annotated[
        int | None,
        Option(
            "Refits on mutual neighbours.", unset="cca, while they grow; procrustes, 1", least=0
        ),
    ] = None
    learning_vocab: Annotated[int, Option("Words that a mapping learns on.", least=1)] = 20_000
    max_vocab: Annotated[
        int | None, Option("Keep only the most frequent words.", unset="all", least=1)
    ] = None

    PRESETS: ClassVar = {
        Preset.PAPER: {
            "method": Method.PROCRUSTES,
            "views": False,
            "compose": False,
            "rerank": False,
            "exact": True,
            "refinements": None,  # the method's own, which for this one is the paper's
            "max_vocab": None,
        }
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.refinements and self.method not in (Method.CCA, Method.PROCRUSTES):
            raise UsageError(f"refinements are for cca and procrustes, not {self.method}")


@dataclass(frozen=True)
class PhraseSettings(Settings):
    """Which of a corpus's phrases a space holds."""

    phrase_count: Annotated[
        int | None, Option("Drop rarer phrases.", unset="3; 2 under two million tokens", least=1)
    ] = None
    max_phrases: Annotated[int, Option("Keep only so many of a language's phrases.", least=0)] = (
        350_000
    )
    examples: Annotated[
        bool, Option("Store sentences of the corpora as examples; leave them out to share it.")
    ] = True
    encoder: Annotated[
        str | None,
        Option(
            "Also ask this multilingual encoder, such as sentence-transformers/LaBSE.",
            metavar="NAME",
        ),
    ] = None


@dataclass(frozen=True)
class RunSettings(Settings):
    phrases: Annotated[bool, Option("Give the space the phrases of its corpora.")] = True

    PRESETS: ClassVar = {Preset.PAPER: {"phrases": False}}
