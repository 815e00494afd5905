"""Training an identifier on files, and tagging files with it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from operator import itemgetter

from mwealign.corpus.blocks import in_batches
from mwealign.corpus.converting import Conversion, Converted, Totals, convert
from mwealign.corpus.cupt import Annotated, at_least_one, columns_line, cupt_text, read_annotated
from mwealign.corpus.sections import Section
from mwealign.corpus.shards import Shard
from mwealign.corpus.sources import describe
from mwealign.errors import FileError
from mwealign.extras import require_neural_extra
from mwealign.files.guards import check_output
from mwealign.identify.identifier import Identifier, refuse_foreign_folder
from mwealign.identify.seen.model import filter_names
from mwealign.identify.seen.selection import train_seen
from mwealign.identify.unseen.features import Knowledge
from mwealign.identify.unseen.selection import train_unseen
from mwealign.parallel.executors import Executor
from mwealign.results import Result
from mwealign.settings.choices import Identifiers
from mwealign.settings.shared import StrPath
from mwealign.settings.tasks import TaggerSettings

# Small batches fit the CPU's cache, but a tagger needs many sentences to group them by length.
_WORDS_AT_ONCE, _WORDS_FOR_TAGGER = 200, 10_000


@dataclass(frozen=True)
class IdentifierReport(Result):
    model: str
    sentences: int
    mwes: int
    types: int
    filters: list[str]
    f1: float  # of the seen MWEs alone, on the data that chose the filters
    tagger: bool
    f1_with_unseen: float | None = None  # None if the model looks for no unseen MWEs

    def __str__(self) -> str:
        unseen = "not looked for"
        if self.f1_with_unseen is not None:
            unseen = f"looked for in parsed text (held-out F1 {self.f1_with_unseen:.1f})"
        return (
            f"{self.mwes:,} MWEs of {self.types:,} types in {self.sentences:,} sentences\n"
            f"filters: {', '.join(self.filters) or 'none'} (held-out F1 {self.f1:.1f})\n"
            f"unseen MWEs: {unseen}\n"
            f"model{', with a tagger' * self.tagger}: {self.model}"
        )


@dataclass(frozen=True)
class TagReport(Result):
    tokens: int
    mwes: int
    categories: dict[str, int]

    def __str__(self) -> str:
        counts = ", ".join(f"{name} {count:,}" for name, count in self.categories.items())
        return f"{self.mwes:,} MWEs in {self.tokens:,} tokens" + f": {counts}" * bool(counts)


def train_identifier(
    files: Sequence[StrPath],
    development: Sequence[StrPath],
    output: StrPath,
    knowledge: Knowledge | None,
    neural: TaggerSettings | StrPath | None,
    encoding: str,
    threads: int | None,
) -> IdentifierReport:
    """Train and store an identifier. `development` makes the choices, then is learnt too.

    Without `knowledge`, there is no light model of unseen MWEs. `neural` is how to train a tagger,
    or the identifier whose tagger to copy.
    """
    tuning, lender = (neural, None) if isinstance(neural, TaggerSettings) else (None, neural)
    check_output(output, [*files, *development, tuning.encoder if tuning else lender], folder=True)
    refuse_foreign_folder(output)
    if tuning:
        require_neural_extra("the tagger")
    tagger = Identifier.load(lender, Identifiers.TAGGER).tagger if lender else None
    shown, held_out = (_annotated(part, encoding) for part in (files, development))
    (seen, f1), every = train_seen(shown, held_out), shown + held_out
    chosen = train_unseen(shown, held_out, seen.filters, knowledge) if knowledge else None
    unseen, joint_f1 = chosen or (None, None)
    if tuning:
        from mwealign.identify.neural.training import train_tagger

        tagger = train_tagger(every, tuning, threads)
    Identifier(seen, unseen, tagger).save(output)
    mwes = sum(len(mentions) for _, mentions in every)
    filters = filter_names(seen.filters)
    return IdentifierReport(
        str(output), len(every), mwes, len(seen.known), filters, f1, bool(tagger), joint_f1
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
    totals = convert(conversion, sections, output, executor)
    return TagReport(totals.tokens, totals.found.total(), dict(totals.found.most_common()))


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
    return stretches, Totals(len(shard.text), tokens, categories)


def _annotated(files: Sequence[StrPath], encoding: str) -> list[Annotated]:
    annotated = list(read_annotated(files, encoding))
    if files and not any(mentions for _, mentions in annotated):
        raise FileError(describe(files), "no MWE is annotated")
    return annotated
