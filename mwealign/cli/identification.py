"""The `identify` commands."""

from typing import Annotated

import typer
from typer import Argument, Option

import mwealign
from mwealign.cli import options as o
from mwealign.cli.calling import call
from mwealign.report import verbal
from mwealign.runtime.devices import CPU
from mwealign.settings import Identifiers, TaggerSettings

app = typer.Typer(no_args_is_help=True, help="Find verbal MWEs in CoNLL-U and CUPT files.")


@app.command()
def train(
    corpora: Annotated[list[str], Argument(metavar="CUPT...", help="Annotated files or folders.")],
    output: Annotated[str, Option("-o", "--output", metavar="MODEL", help="The folder to write.")],
    dev: Annotated[
        list[str] | None,
        Option(metavar="CUPT", help="Choose the filters on this.  [default: cross-validation]"),
    ] = None,
    neural: Annotated[
        bool, Option("--neural", help="Also train a tagger, as any option below does.")
    ] = False,
    encoder: Annotated[
        str | None, o.setting(TaggerSettings, "encoder", "A transformer's name or folder.")
    ] = None,
    parse: Annotated[
        bool | None, Option("--parse", help="Learn dependency parsing as a second task.")
    ] = None,
    epochs: Annotated[int | None, o.setting(TaggerSettings, "epochs", "Passes.")] = None,
    lr: Annotated[float | None, o.setting(TaggerSettings, "lr", "Peak learning rate.")] = None,
    threshold: Annotated[
        float | None, o.setting(TaggerSettings, "threshold", "The least chance of an MWE.")
    ] = None,
    seed: Annotated[int | None, o.setting(TaggerSettings, "seed", "Random seed.")] = None,
    encoding: o.Encoding = "utf-8",
    threads: o.Threads = None,
    device: o.Device = CPU,
    json: o.Json = False,
) -> None:
    """Learn an identifier from annotated text."""
    call(mwealign.api.identify_train, verbal.identifier_text, locals())


@app.command()
def tag(
    model: Annotated[str, Argument(metavar="MODEL", help="A folder from identify train.")],
    corpora: o.Corpora,
    output: Annotated[str, Option("-o", "--output", metavar="OUT", help="Where to write.")] = "-",
    use: Annotated[Identifiers, Option(help="Which of the model's parts.")] = Identifiers.BOTH,
    encoding: o.Encoding = "utf-8",
    threads: o.Threads = None,
    scheduler: o.Scheduler = None,
    device: o.Device = CPU,
    json: o.Json = False,
) -> None:
    """Write the text as CUPT, with the MWEs found."""
    call(mwealign.api.identify_tag, verbal.tag_text, locals())


@app.command()
def score(
    gold: Annotated[str, Argument(metavar="GOLD")],
    predicted: Annotated[str, Argument(metavar="PREDICTED")],
    train: Annotated[
        list[str] | None, Option(metavar="CUPT", help="Score seen and unseen MWEs apart.")
    ] = None,
    encoding: o.Encoding = "utf-8",
    json: o.Json = False,
) -> None:
    """Compare two CUPT files by PARSEME's measures."""
    call(mwealign.api.identify_score, verbal.identification_text, locals())
