"""The settings of translating, tagging, discovering and measuring diversity."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from mwealign.errors import UsageError
from mwealign.settings.choices import Measure, Retrieval, Sources, Targets
from mwealign.settings.limits import MAX_ORDER
from mwealign.settings.options import Option, Settings, require_range
from mwealign.settings.shared import (
    CountOption,
    PhrasesOption,
    RetrievalOption,
    SeedOption,
    TargetsOption,
)


@dataclass(frozen=True)
class RankSettings(Settings):
    k: CountOption = 10
    candidates: TargetsOption = Targets.ALL
    retrieval: RetrievalOption = Retrieval.BEST
    exact: Annotated[bool, Option("Compare every entry, not using the index.")] = False
    phrases: PhrasesOption = True
    examples: Annotated[
        int, Option("Sentences to give for the query and each translation.", least=0, metavar="N")
    ] = 0


@dataclass(frozen=True)
class InduceSettings(Settings):
    sources: Annotated[Sources | None, Option("Which entries to translate.", unset="all")] = None
    confidence: Annotated[float, Option("The least that is written.", least=0, most=1)] = 0.5
    k: CountOption = 3
    candidates: TargetsOption = Targets.ALL


@dataclass(frozen=True)
class TaggerSettings(Settings):
    encoder: Annotated[str, Option("A transformer's name or folder.")] = (
        "google-bert/bert-base-multilingual-cased"
    )
    parse: Annotated[bool, Option("Learn dependency parsing as a second task.")] = False
    epochs: Annotated[int, Option("Passes over the annotated sentences.", least=1)] = 10
    lr: Annotated[float, Option("Peak learning rate.", least=1e-9)] = 5e-5
    threshold: Annotated[float, Option("The least chance of an MWE.", least=0, most=1)] = 0.85
    seed: SeedOption = 0


@dataclass(frozen=True)
class DiscoverSettings(Settings):
    words: Annotated[bool, Option("Also list terms of one word.")] = False
    top: Annotated[
        int | None, Option("How many to keep.", unset="the likely; 10,000 by a measure", least=1)
    ] = None
    measure: Annotated[
        Measure | None, Option("Rank any MWE by this, in place of finding terms.")
    ] = None
    max_length: Annotated[
        int | None, Option("Words in the longest.", unset="7; 3 by a measure", least=2, most=8)
    ] = None
    min_count: Annotated[
        int | None, Option("Drop rarer ones.", unset="1 to 3, by size; 5 by a measure", least=1)
    ] = None
    threshold: Annotated[float | None, Option("Drop those that score less.")] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.words and self.measure:
            raise UsageError("a measure ranks only expressions of several words; leave out --words")


@dataclass(frozen=True)
class GlossarySettings(Settings):
    top: Annotated[int | None, Option("How many terms.", unset="the likely", least=1)] = None
    words: Annotated[bool, Option("Also list terms of one word.")] = True
    k: Annotated[int, Option("Translations for each term.", least=1, most=20, flags=("-k",))] = 3


@dataclass(frozen=True)
class DiversitySettings(Settings):
    orders: Annotated[
        Sequence[float],
        Option(
            "The orders q of the entropies.",
            flags=("--order",),
            metavar="Q",
            repeated=True,
            numbers=True,
        ),
    ] = (0, 1, 2)
    exponents: Annotated[
        Sequence[tuple[float, float]],
        Option("Good's and Stirling's α and β.", metavar="A,B", repeated=True, numbers=True),
    ] = ((1, 0), (1, 1), (2, 1))

    def __post_init__(self) -> None:
        for order in self.orders:
            require_range("an order", order, 0, MAX_ORDER)
        if not all(isinstance(pair, Sequence) and len(pair) == 2 for pair in self.exponents):
            raise UsageError("exponents must be two numbers, as in 1,0.5")
        for exponent in (value for pair in self.exponents for value in pair):
            require_range("an exponent", exponent, 0, MAX_ORDER)

    @property
    def by_order(self) -> dict[str, float]:
        return {f"{order:g}": order for order in self.orders}

    @property
    def by_exponents(self) -> dict[str, tuple[float, float]]:
        return {f"{alpha:g},{beta:g}": (alpha, beta) for alpha, beta in self.exponents}
