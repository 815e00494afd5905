"""Tokenising a whole corpus."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from mwealign.identify.tokenizer import TokenizedBlock, Tokenizer
from mwealign.runtime.errors import FileError
from mwealign.runtime.progress import progress
from mwealign.runtime.reading import StrPath
from mwealign.runtime.threads import ordered_map
from mwealign.runtime.writing import open_output
from mwealign.settings import Form
from mwealign.text.corpus import Block, describe, expected_bytes, read_blocks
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
    encoding: str = "utf-8",
    threads: int | None = None,
) -> TokenizeReport:
    """Stream `files` to `output`, line for line, and write its sidecar."""

    def work(block: Block) -> tuple[int, TokenizedBlock]:
        return len(block.text), tokenizer.process(block)

    language = tokenizer.tokenization.language
    blocks = read_blocks(files, encoding, tokenizer.inseparable, parsed=bool(tokenizer.marker))
    tokens, mwes = 0, Counter[str]()
    with (
        open_output(output) as stream,
        progress(f"tokenising {language}", expected_bytes(files)) as advance,
    ):
        for size, block in ordered_map(work, blocks, threads):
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
