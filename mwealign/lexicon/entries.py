"""MWE lexicons: which expressions to merge."""

from collections.abc import Iterator

from mwealign.lexicon.wordnet import bundled_table, part_of_speech, read_wordnet
from mwealign.runtime.errors import FileError
from mwealign.runtime.reading import Paths, StrPath, as_list, content_lines, format_suffix
from mwealign.text.spelling import Speller, is_word

BUNDLED = "bundled"
ADVERB = "r"
_OTHER_FORMATS = (".json", ".jsonl", ".xml", ".cupt", ".conllu", ".csv", ".tsv")


def is_multiword(words: tuple[str, ...]) -> bool:
    return len(words) > 1 and sum(map(is_word, words)) > 1


def load_lexicon(
    speller: Speller, sources: Paths | None, encoding: str = "utf-8"
) -> dict[str, str]:
    """Each MWE of the sources, by default the bundled wordnet, with its parts of speech."""
    lexicon: dict[str, str] = {}
    for source in as_list(sources) or [BUNDLED]:
        found = False
        for text, pos in _read(source, speller.language, encoding):
            if not text.isalnum() and is_multiword(speller.words(text)):
                spelling = " ".join(speller.normalize(text).split())
                lexicon[spelling] = "".join(sorted({*lexicon.get(spelling, ""), *pos}))
                found = True
        if not found and source != BUNDLED:
            raise FileError(source, f"the lexicon holds no {speller.language} multiword expression")
    return lexicon


def _read(source: StrPath, language: str, encoding: str) -> Iterator[tuple[str, str]]:
    if source == BUNDLED:
        source, encoding = bundled_table(language, "--lexicon"), "utf-8"
    if format_suffix(source) == ".tab":
        for synset, lemma in read_wordnet(source, language, encoding):
            yield lemma, part_of_speech(synset)
        return
    expected = "a lexicon is a list with one expression per line, or a wordnet .tab file"
    if format_suffix(source) in _OTHER_FORMATS:
        raise FileError(source, expected)
    for number, line in content_lines(source, encoding):
        if "\t" in line.strip():
            raise FileError(source, f"found several columns, but {expected}", number)
        yield line, ""
