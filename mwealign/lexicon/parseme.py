"""The MWEs annotated in a PARSEME corpus."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from mwealign.lexicon.entries import checked
from mwealign.lexicon.usages import Usage
from mwealign.runtime.errors import FileError
from mwealign.runtime.reading import StrPath
from mwealign.text.conllu import BLANK, sentences, written_words

_UNANNOTATED = ("*", BLANK, "")
_CODE = re.compile(r"(\d+)(?::(\S+))?")


def read_cupt(path: StrPath, chunks: Iterable[bytes]) -> Iterator[Usage]:
    """Each annotated occurrence, with its words in the order of the text and without its gaps."""
    for lines, sentence in sentences(path, chunks, ("UPOS", "PARSEME:MWE")):
        words: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
        categories: dict[str, str] = {}
        for line, (_, form, lemma, tag, codes) in zip(lines, sentence, strict=True):
            if codes.strip() in _UNANNOTATED:
                continue
            for code in codes.split(";"):
                if not (parsed := _CODE.fullmatch(code.strip())):
                    cause = f"{codes[:40]!r} is not an MWE code such as *, 1:VID or 1;2:IRV"
                    raise FileError(path, cause, line)
                number, category = parsed.groups()
                written = zip(*written_words(form, lemma), strict=True)
                words[number] += [(*word, tag) for word in written]
                if category:
                    categories.setdefault(number, category)
        for number, members in words.items():
            if members:
                forms, lemmas, tags = zip(*members, strict=True)
                checked(" ".join(forms), path, lines[0])
                category = (categories[number],) if number in categories else ()
                yield Usage(forms, lemmas, tags, category, (Path(path).name,))
