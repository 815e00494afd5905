"""The dictionaries that translations are scored on."""

from pathlib import Path

from mwealign.corpus.cupt import columns_line, cupt_text
from mwealign.dictionary.reading import read_dictionary
from mwealign.evaluate.development import is_development
from mwealign.files.writing import write_lines
from mwealign.text.spelling import Speller


def add_folders(parser):
    parser.add_argument(
        "--muse", type=Path, required=True, help="the folder of MUSE's dictionaries"
    )
    parser.add_argument("--mwes", type=Path, required=True, help="the paper's dictionaries")


def muse_seed(arguments, source, target):
    return arguments.muse / f"{source}-{target}.0-5000.txt"


def write_tests(arguments, source, target):
    """The files of each test by its name."""
    pair, key = f"{source}-{target}", Speller(source).key
    mwes = read_dictionary(arguments.mwes / f"{pair}.mwe.txt", source, target).pairs
    words = read_dictionary(arguments.muse / f"{pair}.5000-6500.txt", source, target).pairs
    tests = {
        "MWEs": [(left, right) for left, right in mwes if not is_development(key(left))],
        "words": words,
        "words, not identical": [(left, right) for left, right in words if left != right],
    }
    arguments.work.mkdir(parents=True, exist_ok=True)
    files = {name: arguments.work / f"{pair}.test{n}.tsv" for n, name in enumerate(tests)}
    for name, pairs in tests.items():
        files[name].write_text("".join(f"{a}\t{b}\n" for a, b in pairs), encoding="utf-8")
    return files


def write_cupt(path, annotated):
    write_lines(path, (columns_line(s.layout) + cupt_text(s, found) for s, found in annotated))
