"""The commands that study one language's MWEs through their vectors."""

from typing import Annotated

import typer
from typer import Argument, Option

import mwealign
from mwealign.cli import options as o
from mwealign.cli.calling import call
from mwealign.report import verbal
from mwealign.runtime.errors import UsageError
from mwealign.settings import TRANSLATIONS, Sources

app = typer.Typer()

_VECTORS = "A .bin or .vec file, or a space."
Vectors = Annotated[str, Argument(metavar="MODEL", help=_VECTORS)]
Lang = Annotated[
    str | None, Option("--lang", metavar="LANG", help="Needed for a space.  [default: the model's]")
]
Count = Annotated[int, Option("-k", help="How many to show.")]
Among = Annotated[Sources, Option(help="Which entries may be shown.")]


@app.command()
def neighbors(
    vectors: Vectors,
    expressions: o.Expressions,
    lang: Lang = None,
    k: Count = TRANSLATIONS,
    candidates: Among = Sources.ALL,
    encoding: o.Encoding = "utf-8",
    json: o.Json = False,
) -> None:
    """Show the nearest words and MWEs."""
    call(
        mwealign.api.neighbors,
        verbal.neighborhoods_text,
        locals(),
        expressions=o.with_standard_input(expressions),
    )


@app.command()
def analogy(
    vectors: Vectors,
    a: str,
    b: str,
    c: str,
    lang: Lang = None,
    k: Count = TRANSLATIONS,
    candidates: Among = Sources.ALL,
    encoding: o.Encoding = "utf-8",
    json: o.Json = False,
) -> None:
    """A is to B as C is to what?"""
    call(mwealign.api.analogy, verbal.neighborhood_text, locals())


@app.command()
def compositionality(
    vectors: Vectors,
    expressions: Annotated[
        list[str] | None, Argument(metavar="[EXPRESSION]...", help="[default: every MWE]")
    ] = None,
    lang: Lang = None,
    encoding: o.Encoding = "utf-8",
    json: o.Json = False,
) -> None:
    """Score how near MWEs lie to their words."""
    call(
        mwealign.api.compositionality,
        verbal.compositionality_text,
        locals(),
        expressions=o.with_standard_input(expressions or []),
    )


@app.command()
def plot(
    vectors: Vectors,
    output: Annotated[
        str, Option("-o", "--output", metavar="OUT", help="A .png, .svg or .pdf file.")
    ],
    lang: Lang = None,
    expressions: Annotated[
        list[str] | None,
        Option("-e", "--expression", metavar="TEXT", help="Name it in the plot; may be repeated."),
    ] = None,
    labels: Annotated[
        list[str] | None, Option(metavar="SOURCE", help="A lexicon with the MWEs' categories.")
    ] = None,
    encoding: o.Encoding = "utf-8",
    json: o.Json = False,
) -> None:
    """Draw words, MWEs and their distances."""
    call(mwealign.api.plot, verbal.plot_text, locals())


@app.command()
def diversity(
    corpora: Annotated[list[str], Argument(metavar="CUPT...", help="A column for each file.")],
    vectors: Annotated[
        str | None, Option(metavar="MODEL", help=f"{_VECTORS} Disparity needs it.")
    ] = None,
    gold: Annotated[str | None, Option(metavar="CUPT", help="Measure only true positives.")] = None,
    pooled: Annotated[bool, Option("--pooled", help="Take the files as one corpus.")] = False,
    lang: Lang = None,
    orders: Annotated[
        list[float] | None, Option("--order", metavar="Q", help="[default: 0, 1 and 2]")
    ] = None,
    exponents: Annotated[
        list[str] | None,
        Option(metavar="A,B", help="Good's and Stirling's α and β.  [default: 1,0; 1,1; 2,1]"),
    ] = None,
    encoding: o.Encoding = "utf-8",
    threads: o.Threads = None,
    json: o.Json = False,
) -> None:
    """Measure the variety, balance and disparity of annotated MWEs."""
    call(
        mwealign.api.diversity,
        verbal.diversity_text,
        locals(),
        exponents=list(map(_pair, exponents or [])),
    )


def _pair(text: str) -> tuple[float, float]:
    try:
        alpha, beta = map(float, text.split(","))
    except ValueError:
        raise UsageError(f"exponents must be two numbers, as in 1,0.5, not {text!r}") from None
    return alpha, beta
