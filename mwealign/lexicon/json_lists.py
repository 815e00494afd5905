"""The JSON Lines lists of Otani et al. (2020)."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from mwealign.corpus.sentence import BLANK
from mwealign.errors import FileError
from mwealign.files.reading import is_content, numbered_lines
from mwealign.lexicon.entries import SEPARATOR, Entry, checked, pos_names, values_of
from mwealign.lexicon.usages import Usage, as_written, entries_of
from mwealign.settings.shared import StrPath
from mwealign.text.spelling import Speller

_TEXT_FIELDS = ("token", "lemma", "pos", "parseme_tag", "source")


def read_json_list(path: StrPath, chunks: Iterable[bytes], speller: Speller) -> Iterator[Entry]:
    """Read entries. Rows with a PARSEME category are occurrences, and are grouped by lemmas."""
    usages = []
    for line, record in _records(path, chunks):
        token, lemma, pos, category, source = (record.get(name) or "" for name in _TEXT_FIELDS)
        token = checked(token or lemma, path, line)
        origins, count = values_of(source) or (Path(path).name,), record.get("freq", 0)
        forms, lemmas, tags = token.split(), checked(lemma, path, line).split(), pos.split()
        if "variants" in record:  # as `json_line` writes it
            variants = tuple(checked(variant, path, line) for variant in record["variants"])
            yield Entry(token, pos_names(pos), values_of(category), origins, count, variants)
        elif category and len(forms) == len(lemmas):
            tags = tags if len(tags) == len(forms) else [""] * len(forms)
            words = [word for word in zip(forms, lemmas, tags, strict=True) if word[0] != BLANK]
            if words:
                forms_, lemmas_, tags_ = zip(*words, strict=True)
                usages.append(
                    Usage(forms_, lemmas_, tags_, tuple(category.split()), origins, count)
                )
        else:
            expression = as_written(forms, speller)
            yield Entry(expression, pos_names(pos), values_of(category), origins, count, (token,))
    yield from entries_of(usages, speller)


def json_line(entry: Entry) -> str:
    record = {
        "token": entry.expression,
        "lemma": entry.expression,
        "pos": SEPARATOR.join(entry.pos),
        "parseme_tag": SEPARATOR.join(entry.categories),
        "freq": entry.count,
        "source": SEPARATOR.join(entry.origins),
        "variants": entry.variants,
    }
    return json.dumps(record, ensure_ascii=False) + "\n"


def _records(path: StrPath, chunks: Iterable[bytes]) -> Iterator[tuple[int, dict[str, Any]]]:
    """The objects of the file, a line each or spread over several, alone or in an array."""
    text = "\n".join(line * is_content(line) for _, line in numbered_lines(path, chunks))
    decode = json.JSONDecoder().raw_decode
    at, line = 0, 1
    while at < len(text):
        end = at + 1
        if text[at] not in "[], \t\n":
            try:
                value, end = decode(text, at)
            except json.JSONDecodeError as error:
                raise FileError(path, f"not valid JSON: {error.msg}", error.lineno) from None
            except RecursionError, ValueError:
                raise FileError(path, "the JSON is too deep or too long", line) from None
            record = {"token": value} if isinstance(value, str) else value
            if not _is_record(record):
                cause = 'expected an object such as {"token": "gave up", "lemma": "give up"}'
                raise FileError(path, cause, line)
            yield line, record
        line, at = line + text.count("\n", at, end), end


def _is_record(record: Any) -> bool:
    if not isinstance(record, dict) or not {"token", "lemma"} & record.keys():
        return False
    variants = record.get("variants", [])
    if not isinstance(variants, list) or not isinstance(record.get("freq", 0), int):
        return False
    texts = [*(record.get(name) or "" for name in _TEXT_FIELDS), *variants]
    # JSON can spell half a character, which no file could then hold.
    return all(isinstance(t, str) and t.encode(errors="ignore").decode() == t for t in texts)
