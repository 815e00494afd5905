"""Tokenising a whole corpus."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from mwealign.identify.tokenizer import Tokenizer
from mwealign.runtime.executors import Executor
from mwealign.runtime.reading import StrPath
from mwealign.runtime.writing import staged
from mwealign.settings import Form
from mwealign.text.converting import Conversion, Converted, Tally, convert
from mwealign.text.corpus import Block, as_block, is_annotated
from mwealign.text.sections import Section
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
    slow = bool(marker and marker.has_tagger)
    pure_python = not slow and bool(marker or is_annotated(files) or tokenizer.speller.finds_words)
    work = partial(_tokenize, tokenizer)
    conversion = Conversion(
        f"tokenising {language}", work, tokenizer.inseparable, pure_python, slow
    )
    with staged(output) as draft:
        tally = convert(conversion, [Section(path, encoding) for path in files], draft, executor)
        tokens, mwes = tally.tokens, tally.found
        rejoined = sum(mwes.pop(token) for token in list(mwes) if JOINT not in token)
        tokenization = tokenizer.tokenization
        if tokenizer.marker and tokenization.form is Form.CITATION:
            # As entries, the identified MWEs can be looked up in any inflection.
            identified = {token.replace(JOINT, " "): "v" for token in mwes}
            tokenization = replace(tokenization, lexicon=identified | tokenization.lexicon)
        write_sidecar(draft, Sidecar(tokenization, dict(mwes.most_common()), tokens))
    frequent = dict(mwes.most_common(10))
    return TokenizeReport(language, tokens, mwes.total(), len(mwes), frequent, rejoined)


def _tokenize(tokenizer: Tokenizer, part: Block | Shard) -> Converted:
    block = tokenizer.process(as_block(part, parsed=bool(tokenizer.marker)))
    return [(b"", block.text)], Tally(len(part.text), block.tokens, block.merged)
