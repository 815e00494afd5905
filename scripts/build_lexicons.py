"""Rebuild lexicons/*.tab.xz from the Extended Open Multilingual Wordnet.

micromamba create -y -p /tmp/nltk -c conda-forge --no-deps nltk_data
python scripts/build_lexicons.py /tmp/nltk/lib/nltk_data/corpora/extended_omw
"""

import argparse
import lzma
from pathlib import Path

from mwealign.text.languages import language_code

PAPER_LANGUAGES = {"arb", "bul", "cmn", "deu", "eng", "heb", "hin", "jpn", "rus", "spa", "tur"}
MIN_ENTRIES = 3000


def own_rows(table: Path, tag: str) -> list[str]:
    """The rows in the table's own language; the Spanish table also holds Albanian."""
    # The Arabic table tags itself `arn`, the code of Mapudungun, from its header on.
    own_type = "arn:lemma" if tag == "arb" else f"{tag}:lemma"
    rows = (line.split("\t") for line in table.read_text(encoding="utf-8").split("\n"))
    return [f"{row[0]}\t{tag}:lemma\t{row[2]}" for row in rows if row[1:2] == [own_type]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("extended_omw", type=Path)
    parser.add_argument("--output", type=Path, default=Path(__file__).parents[1] / "lexicons")
    arguments = parser.parse_args()

    for table in sorted(arguments.extended_omw.glob("wikt/wn-wikt-*.tab")):
        tag = table.stem.removeprefix("wn-wikt-")
        rows = own_rows(table, tag)
        if tag in PAPER_LANGUAGES or len(rows) >= MIN_ENTRIES:
            header = f"# Wiktionary\t{tag}\thttp://wiktionary.org/\tCC BY-SA"
            text = "\n".join([header, *rows, ""])
            name = f"{language_code(tag)}.tab.xz"
            (arguments.output / name).write_bytes(lzma.compress(text.encode()))
            print(name, len(rows))


if __name__ == "__main__":
    main()
