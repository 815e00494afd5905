"""Identifying verbal MWEs in annotated text."""

from typing import TYPE_CHECKING

from mwealign.runtime.devices import CPU, check_device, computing_on
from mwealign.runtime.errors import UsageError
from mwealign.runtime.guards import check_output
from mwealign.runtime.reading import Paths, StrPath, as_list
from mwealign.settings import Identifiers, TaggerSettings, choice

if TYPE_CHECKING:
    from mwealign.evaluate.identification import IdentificationScores
    from mwealign.identify.annotation import IdentifierReport, TagReport


def identify_train(
    corpora: Paths,
    *,
    output: StrPath,
    dev: Paths | None = None,
    neural: bool = False,
    encoding: str = "utf-8",
    threads: int | None = None,
    device: str = CPU,
    **tagger: float | str | None,
) -> IdentifierReport:
    """Learn from CUPT files. `tagger` takes `TaggerSettings`' fields, and implies `neural`."""
    from mwealign.identify.annotation import train_identifier
    from mwealign.text.corpus import corpus_files

    has_tagger = neural or any(value is not None for value in tagger.values())
    settings = TaggerSettings.resolve(None, **tagger) if has_tagger else None
    development = corpus_files(dev) if dev else []
    files = corpus_files(corpora)
    with computing_on(check_device(device)):
        return train_identifier(files, development, output, settings, encoding, threads)


def identify_tag(
    model: StrPath,
    corpora: Paths,
    *,
    output: StrPath = "-",
    use: str = Identifiers.BOTH,
    encoding: str = "utf-8",
    threads: int | None = None,
    scheduler: str | None = None,
    device: str = CPU,
) -> TagReport:
    """Write CoNLL-U or CUPT files as one CUPT file, with the MWEs that the model finds."""
    from mwealign.identify.annotation import tag_files
    from mwealign.identify.identifier import Identifier
    from mwealign.runtime.executors import executing
    from mwealign.text.corpus import corpus_files

    files = corpus_files(corpora)
    check_output(output, [*files, model])
    identifier = Identifier.load(model, choice(Identifiers, use))
    with executing(scheduler, threads, device) as executor:
        return tag_files(identifier, files, output, encoding, executor)


def identify_score(
    gold: StrPath, predicted: StrPath, *, train: Paths | None = None, encoding: str = "utf-8"
) -> IdentificationScores:
    """PARSEME's measures. With the `train` files, seen and unseen MWEs are scored apart too."""
    from mwealign.evaluate.identification import score_identification

    if str(gold) == str(predicted) == "-":
        raise UsageError("only one file can be standard input")
    return score_identification(gold, predicted, as_list(train), encoding)
