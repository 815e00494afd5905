"""Tokenising a whole corpus."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from mwealign.identify.tokenizer import TokenizedBlock, Tokenizer
from mwealign.runtime.errors import FileError
from mwealign.runtime.executors import Executor
from mwealign.runtime.progress import progress
from mwealign.runtime.reading import StrPath
from mwealign.runtime.writing import open_output
from mwealign.settings import Form
from mwealign.text.corpus import Block, as_block, describe, expected_bytes, is_annotated, read_parts
from mwealign.text.shards import Shard
from mwealign.text.sidecar import Sidecar, write_sidecar
from mwealign.text.spelling import JOINT


@dataclass(frozen=True)
class TokenizeReport:
    language: str
    tokens: int
    merged: int
    merged_types: int
    most_frequent: dict[str, int]
    rejoined: int  # separated verbs, which become single words


def tokenize_corpus(
    tokenizer: Tokenizer,
    files: Sequence[StrPath],
    output: StrPath,
    encoding: str,
    executor: Executor,
) -> TokenizeReport:
    """Stream `files` to `output`, line for line, and write its sidecar."""
    language, marker = tokenizer.tokenization.language, tokenizer.marker
    parts = read_parts(files, encoding, tokenizer.inseparable)
    pure_python = bool(marker or is_annotated(files) or tokenizer.speller.finds_words)
    pure_python &= not (marker and marker.has_tagger)
    tokens, mwes = 0, Counter[str]()
    with (
        open_output(output) as stream,
        progress(f"tokenising {language}", expected_bytes(files)) as advance,
    ):
        for size, block in executor.shards(partial(_tokenize, tokenizer), parts, pure_python):
            stream.write(block.text)
            tokens += block.tokens
            mwes.update(block.merged)
            advance(size)
        if not tokens:
            raise FileError(describe(files), "the corpus is empty")
    rejoined = sum(mwes.pop(token) for token in list(mwes) if JOINT not in token)
    tokenization = tokenizer.tokenization
    if tokenizer.marker and tokenization.form is Form.CITATION:
        # As entries, the identified MWEs can be looked up in any inflection.
        identified = {token.replace(JOINT, " "): "v" for token in mwes}
        tokenization = replace(tokenization, lexicon=identified | tokenization.lexicon)
    write_sidecar(output, Sidecar(tokenization, dict(mwes.most_common()), tokens))
    frequent = dict(mwes.most_common(10))
    return TokenizeReport(language, tokens, mwes.total(), len(mwes), frequent, rejoined)


def _tokenize(tokenizer: Tokenizer, part: Block | Shard) -> tuple[int, TokenizedBlock]:
    return len(part.text), tokenizer.process(as_block(part, parsed=bool(tokenizer.marker)))
