"""The commands that make a space. Each passes its options to its namesake in `mwealign.api`."""

from typing import Annotated

import typer
from typer import Argument, Option

import mwealign
from mwealign.cli import exploring, identification, lookup, resources
from mwealign.cli import options as o
from mwealign.cli.calling import call
from mwealign.report import scores, terminal
from mwealign.runtime.devices import CPU
from mwealign.settings import AlignSettings

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.add_typer(lookup.app)
app.add_typer(resources.app)
app.add_typer(exploring.app)
app.add_typer(identification.app, name="identify")


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"mwealign {mwealign.__version__}")
        raise typer.Exit


@app.callback()
def _main(
    version: Annotated[
        bool, Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Translate multiword expressions between languages from monolingual text alone."""


@app.command()
def demo(
    output: Annotated[
        str | None, Option("-o", "--output", metavar="DIR", help="Keep the run here.")
    ] = None,
    threads: o.Threads = None,
    json: o.Json = False,
) -> None:
    """Learn English to Spanish from two bundled Bibles."""
    call(mwealign.api.demo, scores.demo_text, locals())


@app.command()
def run(
    corpora: Annotated[
        list[str],
        Argument(metavar="LANG=CORPUS...", help="A file or folder; a language may have several."),
    ],
    output: Annotated[
        str, Option("-o", "--output", metavar="DIR", help="The space goes to DIR/space.")
    ],
    preset: o.Preset = None,
    dictionary: o.Seeds = None,
    baseline: Annotated[
        bool, Option("--baseline", help="Also make DIR/baseline, which averages each MWE's words.")
    ] = False,
    lexicon: Annotated[
        list[str] | None,
        Option(metavar="LANG=SOURCE", help=o.LEXICONS),
    ] = None,
    form: o.Form = None,
    gapped: o.Gapped = None,
    pretokenized: o.Pretokenized = False,
    segmenter: o.Segmenter = None,
    model: o.Model = None,
    engine: o.Engine = None,
    views: o.Views = None,
    dim: o.Dim = None,
    epochs: o.Epochs = None,
    window: o.Window = None,
    negatives: o.Negatives = None,
    negative_power: o.NegativePower = None,
    min_count: o.MinCount = None,
    minn: o.Minn = None,
    maxn: o.Maxn = None,
    lr: o.Lr = None,
    sample: o.Sample = None,
    buckets: o.Buckets = None,
    seed: o.Seed = None,
    method: o.Method = None,
    refinements: o.Refinements = None,
    compose: o.Compose = None,
    rerank: o.Rerank = None,
    check_language: o.CheckLanguage = True,
    encoding: o.Encoding = "utf-8",
    threads: o.Threads = None,
    scheduler: o.Scheduler = None,
    device: o.Device = CPU,
    json: o.Json = False,
) -> None:
    """Go from raw corpora to a space. Run it again to resume."""
    call(
        mwealign.api.run,
        terminal.run_text,
        locals(),
        corpora=o.assignments(corpora, "CORPUS"),
        lexicon=o.assignments(lexicon, "SOURCE"),
    )


@app.command()
def tokenize(
    corpora: o.Corpora,
    lang: o.Lang,
    output: Annotated[str, Option("-o", "--output", metavar="OUT", help="Where to write.")] = "-",
    lexicon: Annotated[
        list[str] | None,
        Option(metavar="SOURCE", help=o.LEXICONS),
    ] = None,
    preset: o.Preset = None,
    form: o.Form = None,
    gapped: o.Gapped = None,
    pretokenized: o.Pretokenized = False,
    segmenter: o.Segmenter = None,
    lemmas: Annotated[bool, Option(help="Match inflections too, or only as spelled.")] = True,
    mwe: Annotated[bool, Option(help="Merge MWEs, or only segment.")] = True,
    identifier: Annotated[
        str | None,
        Option(metavar="MODEL", help="Merge what this finds; gold for a CUPT corpus's own MWEs."),
    ] = None,
    categories: Annotated[
        bool, Option("--categories", help="Put the category in a sorted-lemmas token.")
    ] = False,
    check_language: o.CheckLanguage = True,
    encoding: o.Encoding = "utf-8",
    threads: o.Threads = None,
    scheduler: o.Scheduler = None,
    device: o.Device = CPU,
    json: o.Json = False,
) -> None:
    """Merge each MWE in text or CoNLL-U into one token."""
    call(mwealign.api.tokenize, terminal.tokenize_text, locals())


@app.command()
def train(
    corpora: o.Corpora,
    output: Annotated[
        list[str],
        Option("-o", "--output", metavar="MODEL", help="A .bin or .vec file; repeat for both."),
    ],
    preset: o.Preset = None,
    model: o.Model = None,
    engine: o.Engine = None,
    views: o.Views = None,
    dim: o.Dim = None,
    epochs: o.Epochs = None,
    window: o.Window = None,
    negatives: o.Negatives = None,
    negative_power: o.NegativePower = None,
    min_count: o.MinCount = None,
    minn: o.Minn = None,
    maxn: o.Maxn = None,
    lr: o.Lr = None,
    sample: o.Sample = None,
    buckets: o.Buckets = None,
    seed: o.Seed = None,
    encoding: o.Encoding = "utf-8",
    threads: o.Threads = None,
    json: o.Json = False,
) -> None:
    """Train fastText vectors on tokenised text."""
    call(mwealign.api.train, terminal.train_text, locals())


@app.command()
def align(
    models: Annotated[list[str], Argument(metavar="LANG=MODEL...", help="A .bin or .vec file.")],
    output: Annotated[str, Option("-o", "--output", metavar="SPACE", help="The folder to write.")],
    dictionary: o.Seeds = None,
    preset: o.Preset = None,
    method: o.Method = None,
    refinements: o.Refinements = None,
    compose: o.Compose = None,
    rerank: o.Rerank = None,
    views: o.Views = None,
    learning_vocab: Annotated[
        int | None, o.setting(AlignSettings, "learning_vocab", "Words that a mapping learns on.")
    ] = None,
    max_vocab: Annotated[
        int | None, Option(help="Keep only the most frequent words.  [default: all]")
    ] = None,
    average_over: Annotated[
        str | None, Option(metavar="SPACE", help="Make the averaging baseline of this space.")
    ] = None,
    check_language: o.CheckLanguage = True,
    encoding: o.Encoding = "utf-8",
    threads: o.Threads = None,
    scheduler: o.Scheduler = None,
    device: o.Device = CPU,
    json: o.Json = False,
) -> None:
    """Map the vectors of several languages into one space."""
    call(mwealign.api.align, terminal.align_text, locals(), models=o.one_model_each(models))
