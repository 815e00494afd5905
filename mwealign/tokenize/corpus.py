"""Tokenising a whole corpus."""

from collections.abc import Buffer, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from mwealign.corpus.blocks import Block, as_block
from mwealign.corpus.converting import Conversion, Converted, Totals, convert
from mwealign.corpus.documents import is_annotated
from mwealign.corpus.sections import Section
from mwealign.corpus.shards import Shard
from mwealign.corpus.sidecar import Sidecar, write_sidecar
from mwealign.files.records import rendered
from mwealign.files.writing import staged
from mwealign.parallel.executors import Executor
from mwealign.results import Result
from mwealign.settings.choices import Form
from mwealign.settings.shared import StrPath
from mwealign.text.spelling import JOINT
from mwealign.tokenize.tokenizer import Tokenizer


@dataclass(frozen=True)
class TokenizeReport(Result):
    language: str
    tokens: int
    merged: int
    merged_types: int
    most_frequent: dict[str, int]
    rejoined: int  # separated verbs, which become single words

    def __str__(self) -> str:
        frequent = ", ".join(f"{token} {count:,}" for token, count in self.most_frequent.items())
        return (
            f"{self.tokens:,} tokens; merged {self.merged:,} MWEs of {self.merged_types:,} types"
            + f"; rejoined {self.rejoined:,} separated verbs" * bool(self.rejoined)
            + f"\nmost frequent: {frequent}" * bool(frequent)
        )


def tokenize_corpus(
    tokenizer: Tokenizer,
    files: Sequence[StrPath],
    output: StrPath,
    encoding: str,
    executor: Executor,
) -> TokenizeReport:
    """Stream `files` to `output`, and write its sidecar."""
    language, identified = tokenizer.speller.language, tokenizer.identified
    slow = bool(identified and identified.has_tagger)
    pure_python = not slow and bool(
        identified or is_annotated(files, encoding) or tokenizer.speller.finds_words
    )
    work = partial(_tokenize, tokenizer)
    conversion = Conversion(
        f"tokenising {language}", work, tokenizer.inseparable, pure_python, slow
    )
    with staged(output) as draft:
        totals = convert(conversion, [Section(path, encoding) for path in files], draft, executor)
        tokens, mwes = totals.tokens, totals.found
        rejoined = sum(mwes.pop(token) for token in list(mwes) if JOINT not in token)
        sidecar = Sidecar(None, dict(mwes.most_common()), tokens)
        write_sidecar(draft, sidecar, _record(tokenizer, mwes))
    frequent = dict(mwes.most_common(10))
    return TokenizeReport(language, tokens, mwes.total(), len(mwes), frequent, rejoined)


def _record(tokenizer: Tokenizer, mwes: Iterable[str]) -> Buffer:
    """The sidecar's tokenisation, as JSON."""
    if not (tokenizer.identified and tokenizer.settings.form is Form.CITATION):
        return tokenizer.compiled.record
    # As entries, the identified MWEs can be looked up in any inflection.
    entries, known = {token.replace(JOINT, " "): "v" for token in mwes}, tokenizer.tokenization
    return rendered(replace(known, lexicon=entries | known.lexicon))


def _tokenize(tokenizer: Tokenizer, part: Block | Shard) -> Converted:
    block = tokenizer.process(as_block(part, parsed=bool(tokenizer.identified)))
    return [(b"", block.text)], Totals(len(part.text), block.tokens, block.merged)
