"""Training an identifier on files, and tagging files with it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from operator import itemgetter

from mwealign.identify.identifier import Identifier, refuse_foreign_folder, require_neural_extra
from mwealign.identify.seen.model import filter_names
from mwealign.identify.seen.selection import train_seen
from mwealign.runtime.errors import FileError
from mwealign.runtime.executors import Executor
from mwealign.runtime.guards import check_output
from mwealign.runtime.reading import StrPath
from mwealign.settings import TaggerSettings
from mwealign.text.converting import Conversion, Converted, Tally, convert
from mwealign.text.corpus import describe, in_batches
from mwealign.text.cupt import Annotated, at_least_one, columns_line, cupt_text, read_annotated
from mwealign.text.sections import Section
from mwealign.text.shards import Shard

# Few words stay in the cache, but a tagger needs many to choose batches of like length.
_WORDS_AT_ONCE, _WORDS_FOR_TAGGER = 200, 10_000


@dataclass(frozen=True)
class IdentifierReport:
    model: str
    sentences: int
    mwes: int
    types: int
    filters: list[str]
    f1: float  # of the seen MWEs alone, on the data that chose the filters
    tagger: bool


@dataclass(frozen=True)
class TagReport:
    tokens: int
    mwes: int
    categories: dict[str, int]


def train_identifier(
    files: Sequence[StrPath],
    development: Sequence[StrPath],
    output: StrPath,
    neural: TaggerSettings | None,
    encoding: str,
    threads: int | None,
) -> IdentifierReport:
    check_output(output, [*files, *development, neural.encoder if neural else None], folder=True)
    refuse_foreign_folder(output)
    if neural:
        require_neural_extra()
    shown, held_out = (_annotated(part, encoding) for part in (files, development))
    (seen, f1), every, tagger = train_seen(shown, held_out), shown + held_out, None
    if neural:
        from mwealign.identify.neural.training import train_tagger

        tagger = train_tagger(every, neural, threads)
    Identifier(seen, tagger).save(output)
    mwes = sum(len(mentions) for _, mentions in every)
    filters = filter_names(seen.filters)
    return IdentifierReport(
        str(output), len(every), mwes, len(seen.known), filters, f1, bool(tagger)
    )


def tag_files(
    identifier: Identifier,
    files: Sequence[StrPath],
    output: StrPath,
    encoding: str,
    executor: Executor,
) -> TagReport:
    """Stream CoNLL-U or CUPT to CUPT. Any MWE annotation that it had is replaced."""
    slow = bool(identifier.tagger)
    if identifier.tagger and executor.threads:
        identifier.tagger.use_threads(executor.threads)
    conversion = Conversion("tagging", partial(_tag, identifier), pure_python=not slow, slow=slow)
    sections = [Section(path, encoding, annotated=True) for path in files]
    tally = convert(conversion, sections, output, executor)
    return TagReport(tally.tokens, tally.found.total(), dict(tally.found.most_common()))


def _tag(identifier: Identifier, shard: Shard) -> Converted:
    words = _WORDS_FOR_TAGGER if identifier.tagger else _WORDS_AT_ONCE
    written, tokens, categories = [], 0, Counter[str]()
    for batch in in_batches(at_least_one(shard.path, shard.sentences()), words):
        for sentence, mentions in zip(batch, identifier.find(batch), strict=True):
            written.append((sentence.layout, cupt_text(sentence, mentions)))
            tokens += len(sentence)
            if mentions:
                categories.update(mention.category for mention in mentions)
    stretches = [
        (columns_line(layout).encode(), "".join(text for _, text in alike).encode())
        for layout, alike in groupby(written, itemgetter(0))
    ]
    return stretches, Tally(len(shard.text), tokens, categories)


def _annotated(files: Sequence[StrPath], encoding: str) -> list[Annotated]:
    annotated = list(read_annotated(files, encoding))
    if files and not any(mentions for _, mentions in annotated):
        raise FileError(describe(files), "no MWE is annotated")
    return annotated
