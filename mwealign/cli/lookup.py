"""The commands that use a stored space."""

from typing import Annotated

import typer
from typer import Argument, Option

import mwealign
from mwealign.cli import options as o
from mwealign.cli.calling import call
from mwealign.report import scores, terminal
from mwealign.runtime.devices import CPU
from mwealign.settings import TRANSLATIONS, Candidates, InduceSettings, Retrieval, Sources

app = typer.Typer()

Test = Annotated[
    str | None, Option(metavar="TEST", help="Gold pairs.  [default: the bundled wordnets' MWEs]")
]
Baseline = Annotated[
    str | None, Option(metavar="SPACE", help="Compare with this space on the same queries.")
]
Labels = Annotated[
    list[str] | None,
    Option(metavar="SOURCE", help="A lexicon with the sources' categories or parts of speech."),
]


@app.command()
def translate(
    space: o.SpacePath,
    expressions: o.Expressions,
    source: o.Source,
    target: o.Target,
    k: Annotated[int, Option("-k", help="Translations for each expression.")] = TRANSLATIONS,
    candidates: o.Candidates = Candidates.ALL,
    retrieval: o.Retrieval = Retrieval.BEST,
    exact: Annotated[
        bool, Option("--exact", help="Compare every entry, not using the index.")
    ] = False,
    device: o.Device = CPU,
    json: o.Json = False,
) -> None:
    """Translate words and MWEs."""
    call(
        mwealign.api.translate,
        terminal.answers_text,
        locals(),
        expressions=o.with_standard_input(expressions),
    )


@app.command()
def induce(
    space: o.SpacePath,
    source: o.Source,
    target: o.Target,
    output: Annotated[
        str, Option("-o", "--output", metavar="OUT", help="A .tsv, .csv or .tbx file.")
    ] = "-",
    sources: Annotated[
        Sources | None, o.setting(InduceSettings, "sources", "Which entries to translate.")
    ] = None,
    terms: Annotated[
        list[str] | None, Option(metavar="SOURCE", help="Translate this term list instead.")
    ] = None,
    confidence: Annotated[
        float | None, o.setting(InduceSettings, "confidence", "The least that is written.")
    ] = None,
    k: Annotated[
        int, Option("-k", help="The most translations for each source.")
    ] = InduceSettings.k,
    candidates: o.Candidates = Candidates.ALL,
    encoding: o.Encoding = "utf-8",
    device: o.Device = CPU,
    json: o.Json = False,
) -> None:
    """Write a bilingual lexicon of the sure translations."""
    call(mwealign.api.induce, terminal.induce_text, locals())


@app.command()
def export(
    space: o.SpacePath,
    output: Annotated[
        str,
        Option("-o", "--output", metavar="OUT", help="A folder for LANG.vec files, or one .vec."),
    ],
    lang: Annotated[
        list[str] | None, Option("--lang", metavar="LANG", help="[default: every language]")
    ] = None,
    threads: o.Threads = None,
    json: o.Json = False,
) -> None:
    """Write the aligned vectors as word2vec text."""
    call(mwealign.api.export, terminal.export_text, locals())


@app.command("eval")
def evaluate(
    space: o.SpacePath,
    source: o.Source,
    target: o.Target,
    dictionary: Test = None,
    baseline: Baseline = None,
    candidates: o.Candidates = Candidates.ALL,
    retrieval: o.Retrieval = Retrieval.BEST,
    labels: Labels = None,
    predictions: Annotated[
        str | None, Option(metavar="OUT", help="Write each source's answers to a .tsv or .csv.")
    ] = None,
    encoding: o.Encoding = "utf-8",
    device: o.Device = CPU,
    json: o.Json = False,
) -> None:
    """Measure precision at 1, 5 and 10."""
    call(mwealign.api.eval, scores.evaluation_text, locals())


@app.command()
def report(
    run: Annotated[str, Argument(metavar="DIR", help="The folder of a run, or a space.")],
    output: Annotated[
        str | None, Option("-o", "--output", metavar="PAGE", help="[default: DIR/report.html]")
    ] = None,
    source: Annotated[
        str | None, Option("--from", metavar="LANG", help="[default: the first language]")
    ] = None,
    target: Annotated[
        str | None, Option("--to", metavar="LANG", help="[default: the second language]")
    ] = None,
    dictionary: Test = None,
    baseline: Baseline = None,
    labels: Labels = None,
    expressions: Annotated[
        list[str] | None,
        Option("-e", "--expression", metavar="TEXT", help="Show it on the map; may be repeated."),
    ] = None,
    encoding: o.Encoding = "utf-8",
    json: o.Json = False,
) -> None:
    """Write an HTML page of scores, a map, and hits and misses."""
    call(mwealign.api.report, terminal.page_text, locals())
