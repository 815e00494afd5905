"""Writing a dictionary that was built from wordnets, with its labels and its splits beside it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from mwealign.dictionary.export import PAIR_OUTPUTS, write_pairs
from mwealign.dictionary.pairing import Link
from mwealign.dictionary.reading import Pair
from mwealign.dictionary.splits import SPLITS
from mwealign.errors import UsageError
from mwealign.files.formats import COMPRESSION_SUFFIXES, Format, format_suffix, output_format
from mwealign.files.guards import check_output, refuse_foreign_file
from mwealign.files.reading import is_stream, open_input
from mwealign.files.tables import read_table, write_table
from mwealign.files.writing import staged, write_lines
from mwealign.lexicon.entries import SEPARATOR
from mwealign.results import Result, listed_counts
from mwealign.settings.choices import Segmenter
from mwealign.settings.shared import StrPath
from mwealign.text.spelling import JOINT, Speller

_OUTPUTS = (Format.TEXT, *PAIR_OUTPUTS)
_LABELS = "labels"
_COLUMNS = ("source", "target", "pos", "type", "synsets", "split")


@dataclass(frozen=True)
class DictionaryReport(Result):
    source: str
    target: str
    size: int
    sources: int
    types: dict[str, int]  # the number of pairs of each type
    splits: dict[str, int]  # the number of sources in each split
    files: list[str]
    pairs: list[Link]

    @classmethod
    def of(cls, source: str, target: str, links: list[Link], files: list[str]) -> DictionaryReport:
        split_of = {link.source: link.split for link in links}
        sizes = Counter(split_of.values())
        splits = {name: sizes[name] for name in SPLITS if sizes[name]}
        types = dict(Counter(link.type for link in links).most_common())
        return cls(source, target, len(links), len(split_of), types, splits, files, links)

    def __str__(self) -> str:
        files = [file for file in self.files if file != "-"]
        return (
            f"{self.size:,} {self.source}-{self.target} pairs of {self.sources:,} sources"
            + listed_counts("pairs", self.types)
            + listed_counts("sources", self.splits)
            + f"\nfiles: {', '.join(files)}" * bool(files)
        )


@dataclass(frozen=True)
class DictionaryFiles:
    """For `en-de.txt`: that file, `en-de.labels.tsv`, and `en-de.train.txt` and so on."""

    output: StrPath
    splits: Sequence[str]
    languages: tuple[str, str]

    def paths(self) -> list[StrPath]:
        """The files to write: the dictionary, its splits, and its labels."""
        if is_stream(self.output):
            return [self.output]
        return [self.output, *map(self._beside, (*self.splits, _LABELS))]

    def check(self, inputs: Sequence[StrPath]) -> list[Path]:
        """Refuse to replace what is the user's. Returns the earlier splits that are now outdated.

        A split's file is ours if it holds just the pairs that the earlier labels give it.
        """
        output_format(self.output, _OUTPUTS)
        for path in self.paths():
            check_output(path, inputs)
        if is_stream(self.output):
            if self.splits:
                raise UsageError("split writes several files, so name the dictionary with -o")
            return []
        earlier = self._earlier_splits()
        for name in {*self.splits, *earlier}:
            is_own = partial(self._holds, earlier.get(name))
            refuse_foreign_file(self._beside(name), is_own, "dictionary")
        return [self._beside(name) for name in earlier if name not in self.splits]

    def write(self, links: Sequence[Link], outdated: Sequence[Path]) -> None:
        with ExitStack() as stack:  # so that none is replaced unless all could be written
            pairs, *companions = (stack.enter_context(staged(path)) for path in self.paths())
            self._write_pairs(pairs, [(link.source, link.target) for link in links])
            for name, path in zip(self.splits, companions, strict=False):
                self._write_pairs(path, [(k.source, k.target) for k in links if k.split == name])
            if companions:
                write_table(companions[-1], _COLUMNS, map(_labels, links))
            for path in outdated:
                path.unlink(missing_ok=True)

    def _write_pairs(self, path: Path, pairs: Sequence[Pair]) -> None:
        """MUSE's format has the keys, and the other formats have words with spaces."""
        if output_format(path, _OUTPUTS) is Format.TEXT:
            write_lines(path, (f"{left} {right}\n" for left, right in pairs))
            return
        left, right = (Speller(each, Segmenter.RULES).closed_up for each in self.languages)
        spelled = ((left(a.replace(JOINT, " ")), right(b.replace(JOINT, " "))) for a, b in pairs)
        write_pairs(path, *self.languages, (), spelled)

    def _holds(self, pairs: list[Pair] | None, path: Path) -> bool:
        """Whether the file is just what these pairs give, in its own format or in MUSE's."""
        with TemporaryDirectory() as scratch:
            for again in (Path(scratch, path.name), Path(scratch, "muse")) if pairs else ():
                self._write_pairs(again, pairs or [])
                with open_input(path) as found, open_input(again) as expected:
                    if found.read() == expected.read():
                        return True
        return False

    def _beside(self, name: str) -> Path:
        path = Path(self.output)
        plain = path.with_suffix("") if path.suffix in COMPRESSION_SUFFIXES else path
        stem = plain.name[: len(plain.name) - len(format_suffix(path))]
        ending = ".tsv" if name == _LABELS else path.name.removeprefix(stem)
        return path.with_name(f"{stem}.{name}{ending}")

    def _earlier_splits(self) -> dict[str, list[Pair]]:
        """The pairs of each split, according to the labels that lie there."""
        labels, pairs = self._beside(_LABELS), defaultdict(list)
        refuse_foreign_file(labels, _is_labels, "dictionary")
        if labels.exists():
            for row in read_table(labels)[1:]:
                pairs[row.cells[-1]].append((row.cell(0), row.cell(1)))
        return {name: pairs[name] for name in SPLITS if name in pairs}


def _labels(link: Link) -> list[object]:
    pos, synsets = SEPARATOR.join(link.pos), SEPARATOR.join(link.synsets)
    return [link.source, link.target, pos, link.type, synsets, link.split]


def _is_labels(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.readline(100).rstrip() == "\t".join(_COLUMNS).encode()
