"""Rebuild the demo's corpora from Debian's Bible modules. Needs `pip install pysword`.

apt-get install sword-text-web sword-text-sparv
python scripts/build_bibles.py /usr/share/sword
"""

import argparse
import html
import lzma
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from pysword.bible import SwordBible
from pysword.modules import SwordModules

MODULES = {"en": "engWEB2015eb", "es": "spaRV1909eb"}
OUTPUT = Path(__file__).parents[1] / "mwealign" / "pipeline" / "bibles"

NOT_SCRIPTURE = re.compile(
    r"<(note|title)\b[^>]*(?<!/)>.*?</\1>|<div [^>]*type=\"glossary\".*", re.DOTALL
)
WORD_BREAK = re.compile(r"</?(?:l|lb|lg|div|milestone|transChange)\b[^>]*>")
TAG = re.compile(r"<[^>]*>")


def verses(bible: SwordBible, books: list[str]) -> Iterator[str]:
    for markup in bible.get_iter(books=books, clean=False):
        text = TAG.sub("", WORD_BREAK.sub(" ", NOT_SCRIPTURE.sub(" ", markup)))
        if verse := " ".join(html.unescape(text).split()):
            yield verse


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sword", help="the folder that holds mods.d")
    library = SwordModules(parser.parse_args().sword)
    library.parse_modules()
    for language, module in MODULES.items():
        bible = library.get_bible_from_module(module)
        # pysword would decompress a whole book again for each verse.
        bible._decompressed_text = cache(bible._decompressed_text)
        testaments = bible.get_structure().get_books().values()
        lines = list(verses(bible, [book.name for books in testaments for book in books]))
        text = "".join(f"{line}\n" for line in lines)
        (OUTPUT / f"{language}.txt.xz").write_bytes(lzma.compress(text.encode(), preset=9))
        print(language, len(lines), "verses,", len(text.split()), "words")


if __name__ == "__main__":
    main()
