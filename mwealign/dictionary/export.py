"""Writing pairs, with what is known of each, in the format that a file's name asks for."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from mwealign.dictionary.verdict import Verdict
from mwealign.files.formats import output_format
from mwealign.files.tables import TABLE_OUTPUTS, write_table
from mwealign.lexicon.concepts import Concept, Term
from mwealign.lexicon.headings import LANGUAGE_COLUMNS
from mwealign.lexicon.tbx import TBX_OUTPUTS, write_tbx
from mwealign.settings.shared import StrPath

PAIR_OUTPUTS = (*TABLE_OUTPUTS, *TBX_OUTPUTS)


def write_pairs(
    path: StrPath, source: str, target: str, fields: Sequence[str], rows: Iterable[Sequence[object]]
) -> None:
    """Write a table or a termbase, by default TSV.

    A table's columns are `source`, `target`, the fields and the two languages. In TBX, adjacent
    rows with one source are one concept, and the fields belong to the target; but one that is
    named `source_…`, such as `source_context`, belongs to the source.

    Args:
        path: The file, or `-`.
        source: The sources' language.
        target: The targets' language.
        fields: The names of the cells that follow the source and the target in a row.
        rows: The pairs. A cell may be None, as may a target that is not known.
    """
    if (kind := output_format(path, PAIR_OUTPUTS)) in TBX_OUTPUTS:
        write_tbx(path, _concepts(source, target, fields, rows), kind)
    else:
        header = ("source", "target", *fields, *LANGUAGE_COLUMNS)
        write_table(path, header, ((*row, source, target) for row in rows))


def _concepts(
    source: str, target: str, fields: Sequence[str], rows: Iterable[Sequence[object]]
) -> Iterator[Concept]:
    for text, group in groupby(rows, itemgetter(0)):
        own, targets = {}, []
        for _, translation, *cells in group:
            given = dict(zip(fields, cells, strict=True))
            for name in [name for name in given if name.startswith("source_")]:
                own[name.removeprefix("source_")] = given.pop(name)
            if translation:
                theirs = {name.removeprefix("target_"): cell for name, cell in given.items()}
                is_rejected = given.get("verdict") == Verdict.REJECTED
                targets.append(Term(target, str(translation), theirs, is_rejected))
        yield Concept([Term(source, str(text), own), *targets])
