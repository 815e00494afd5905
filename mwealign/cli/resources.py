"""The commands for lexicons and dictionaries."""

from typing import Annotated

import typer
from typer import Argument, Option

import mwealign
from mwealign.cli import options as o
from mwealign.cli.calling import call
from mwealign.report import resources as text
from mwealign.runtime.errors import UsageError
from mwealign.settings import DiscoverSettings, Kind, Measure

app = typer.Typer()

LexiconOutput = Annotated[
    str | None,
    Option("-o", "--output", metavar="OUT", help="A .tsv, .csv, .txt, .jsonl or .xml file."),
]


def _or_standard_output(output: str | None, json: bool) -> str | None:
    """The JSON result holds the data, so then nothing else is printed."""
    return output or (None if json else "-")


@app.command()
def lexicon(
    lang: o.Lang,
    sources: Annotated[list[str] | None, Argument(metavar="[SOURCE]...", help=o.LEXICONS)] = None,
    output: LexiconOutput = None,
    segmenter: o.Segmenter = None,
    encoding: o.Encoding = "utf-8",
    json: o.Json = False,
) -> None:
    """Merge MWE lists, wordnets and annotated corpora into one lexicon."""
    call(
        mwealign.api.lexicon, text.lexicon_text, locals(), output=_or_standard_output(output, json)
    )


@app.command()
def dictionary(
    source: o.Source,
    target: o.Target,
    output: Annotated[
        str | None,
        Option("-o", "--output", metavar="OUT", help="Labels and splits are written beside it."),
    ] = None,
    kind: Annotated[Kind, Option(help="MWEs as sources, or single words only.")] = Kind.MWE,
    wordnet: Annotated[
        list[str] | None,
        Option(metavar="SOURCE", help="A table, WN-LMF file or wn:ID.  [default: bundled]"),
    ] = None,
    disjoint: Annotated[
        bool, Option("--disjoint", help="Take no word from a synset with an MWE, as for a seed.")
    ] = False,
    vectors: Annotated[
        list[str] | None, Option(metavar="LANG=MODEL", help="Keep only what this model covers.")
    ] = None,
    split: Annotated[
        str | None, Option(metavar="TRAIN,DEV,TEST", help="Shares of the sources, as 80,10,10.")
    ] = None,
    seed: Annotated[int, Option(help="Random seed of the split.")] = 0,
    segmenter: o.Segmenter = None,
    encoding: o.Encoding = "utf-8",
    json: o.Json = False,
) -> None:
    """Build a benchmark dictionary for two languages from wordnets."""
    call(
        mwealign.api.dictionary,
        text.dictionary_text,
        locals(),
        output=_or_standard_output(output, json),
        vectors=o.one_model_each(vectors),
        split=_shares(split),
    )


def _shares(split: str | None) -> list[float] | None:
    try:
        return (
            None if split is None else [float(part) for part in split.replace("/", ",").split(",")]
        )
    except ValueError:
        raise UsageError(f"split must be three numbers, as in 80,10,10, not {split!r}") from None


@app.command()
def discover(
    corpora: o.Corpora,
    lang: o.Lang,
    output: LexiconOutput = None,
    measure: Annotated[
        Measure | None, o.setting(DiscoverSettings, "measure", "What to rank by.")
    ] = None,
    max_length: Annotated[
        int | None, o.setting(DiscoverSettings, "max_length", "Words in the longest candidate.")
    ] = None,
    min_count: Annotated[
        int | None, o.setting(DiscoverSettings, "min_count", "Drop rarer candidates.")
    ] = None,
    top: Annotated[int | None, o.setting(DiscoverSettings, "top", "How many to keep.")] = None,
    threshold: Annotated[float | None, Option(help="Drop candidates that score less.")] = None,
    pattern: Annotated[
        list[str] | None,
        Option(metavar="TAGS", help="For CoNLL-U: a pattern such as 'NOUN ADP ADJ* NOUN'."),
    ] = None,
    known: Annotated[
        list[str] | None,
        Option("--known", "--lexicon", metavar="SOURCE", help="Score the ranking against these."),
    ] = None,
    pretokenized: o.Pretokenized = False,
    lemmas: Annotated[bool, Option(help="Count inflections together, or apart.")] = True,
    segmenter: o.Segmenter = None,
    check_language: o.CheckLanguage = True,
    encoding: o.Encoding = "utf-8",
    threads: o.Threads = None,
    json: o.Json = False,
) -> None:
    """Find MWE candidates in a corpus, and write them as a lexicon."""
    call(
        mwealign.api.discover,
        text.discover_text,
        locals(),
        output=_or_standard_output(output, json),
    )


@app.command()
def download(
    resources: Annotated[
        list[str],
        Argument(
            metavar="RESOURCE...", help="muse:en-de, paper, or a wordnet such as wn:oewn:2024."
        ),
    ],
    output: Annotated[
        str | None,
        Option("-o", "--output", metavar="DIR", help="Where to keep files.  [default: your cache]"),
    ] = None,
    mirror: Annotated[
        str | None, Option(metavar="URL", help="Take MUSE's and the paper's files from here.")
    ] = None,
    json: o.Json = False,
) -> None:
    """Fetch public dictionaries, MWE lists and wordnets."""
    call(mwealign.api.download, text.downloads_text, locals())
