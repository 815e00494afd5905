"""Lists in JSON: those of Otani et al. (2020), and tables with a term in each object."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from mwealign.corpus.sentence import BLANK
from mwealign.errors import FileError
from mwealign.files.json_values import json_values, whole_characters
from mwealign.files.tables import json_table
from mwealign.lexicon.entries import SEPARATOR, Entry, checked, pos_names, values_of
from mwealign.lexicon.term_lists import table_entries
from mwealign.lexicon.usages import Usage, as_written, entries_of
from mwealign.settings.shared import StrPath
from mwealign.text.spelling import Speller

_TEXT_FIELDS = ("token", "lemma", "pos", "parseme_tag", "source")


def read_json_list(path: StrPath, chunks: Iterable[bytes], speller: Speller) -> Iterator[Entry]:
    """Read entries. Rows with a PARSEME category are occurrences, and are grouped by lemmas."""
    values, usages = list(json_values(path, chunks)), []
    first = values[0][1] if values else None
    if isinstance(first, list) or (isinstance(first, dict) and not _is_paper_object(first)):
        yield from table_entries(json_table(path, values), speller)
        return
    for line, value in values:
        record = _checked_record(path, line, value)
        token, lemma, pos, category, source = (record.get(name) or "" for name in _TEXT_FIELDS)
        token = checked(token or lemma, path, line)
        origins, count = values_of(source) or (Path(path).name,), record.get("freq") or 0
        forms, lemmas, tags = token.split(), checked(lemma, path, line).split(), pos.split()
        if record.get("variants") is not None:  # as `json_record` writes it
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


def json_record(entry: Entry) -> dict[str, object]:
    return {
        "token": entry.expression,
        "lemma": entry.expression,
        "pos": SEPARATOR.join(entry.pos),
        "parseme_tag": SEPARATOR.join(entry.categories),
        "freq": entry.count,
        "source": SEPARATOR.join(entry.origins),
        "variants": entry.variants,
    }


def _checked_record(path: StrPath, line: int, value: Any) -> dict[str, Any]:
    record = {"token": value} if isinstance(value, str) else value
    if not _is_record(record):
        cause = 'expected an object such as {"token": "gave up", "lemma": "give up"}'
        raise FileError(path, cause, line)
    return dict(record)


def _is_record(record: Any) -> bool:
    if not isinstance(record, dict) or not _is_paper_object(record):
        return False
    variants = record.get("variants") or []
    if not isinstance(variants, list) or not isinstance(record.get("freq") or 0, int):
        return False
    texts = [*(record.get(name) or "" for name in _TEXT_FIELDS), *variants]
    return all(isinstance(text, str) and whole_characters(text) == text for text in texts)


def _is_paper_object(record: dict[str, Any]) -> bool:
    return "token" in record or "lemma" in record
