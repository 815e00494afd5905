"""Lexicons and dictionaries against the release of Otani et al. (2020) and against treebanks."""

import argparse
from collections import Counter
from pathlib import Path

from measuring import print_table

from mwealign import Tokenizer, api
from mwealign.corpus.blocks import Block, read_blocks
from mwealign.dictionary.reading import read_dictionary
from mwealign.files.reading import utf8_chunks
from mwealign.lexicon.entries import is_multiword
from mwealign.lexicon.wordnet import read_table
from mwealign.text.spelling import JOINT, Speller

LANGUAGES = "ar bg de en es he hi ja-ipadic ja-unidic ru tr zh".split()  # noqa: SIM905

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--released", type=Path, required=True, help="the folder of dictionaries")
parser.add_argument(
    "--spanish", required=True, help="the 2013 wn-wikt-spa.tab, for its Albanian rows"
)
parser.add_argument("--treebanks", nargs="+", type=Path, required=True, help="named LANG_…")
arguments = parser.parse_args()


def split_name(name):
    language, _, segmenter = name.partition("-")
    return language, segmenter or None


def keys_in_spanish_table(language):
    senses = read_table(arguments.spanish, utf8_chunks(arguments.spanish), language)
    return set(map(Speller("es").key, (sense.lemma for sense in senses)))


def overlap(name):
    """The released pairs by key, and what became of each in our dictionary."""
    language, segmenter = split_name(name)
    english, other = Speller("en"), Speller(language, segmenter)
    links = api.dictionary(source="en", target=language, segmenter=segmenter).pairs
    ours = {(link.source, other.contract(link.target)) for link in links}
    unparted = {tuple(side.replace(JOINT, "") for side in pair) for pair in ours}
    albanian = set()
    if language == "es":
        albanian = keys_in_spanish_table("sq") - keys_in_spanish_table("es")
        assert not albanian & {target for _, target in ours}

    released = read_dictionary(arguments.released / f"en-{name}.mwe.txt", "en", language).pairs
    fates = Counter()
    for source, target in {(english.key(s), other.contract(other.key(t))) for s, t in released}:
        if (source, target) in ours:
            fates["held"] += 1
        elif target in albanian:
            continue
        elif not is_multiword(english.words(source)):
            fates["one word"] += 1
        elif (source.replace(JOINT, ""), target.replace(JOINT, "")) in unparted:
            fates["cut"] += 1
        else:
            fates["other"] += 1
    shares = (100 * fates[fate] / fates.total() for fate in ("held", "one word", "cut", "other"))
    return [f"en-{name}", f"{len(ours):,}", f"{fates.total():,}", *(f"{s:.1f}" for s in shares)]


def round_trip(name):
    """How many bundled MWEs, as raw text, become the token that `dictionary` writes."""
    language, segmenter = split_name(name)
    tokenizer = Tokenizer(language, segmenter=segmenter)
    entries = api.lexicon(lang=language, segmenter=segmenter).entries
    texts = [text for entry in entries for text in (entry.expression, *entry.variants)]
    tokens = tokenizer.tokenize_many(texts)
    whole = sum(found == [tokenizer.speller.key(t)] for t, found in zip(texts, tokens, strict=True))
    return [name, f"{len(texts):,}", f"{100 * whole / len(texts):.1f}"]


def without_gold_lemmas(treebank, form):
    """Of the occurrences found with a treebank's lemmas, those found from its words alone."""
    tokenizer = Tokenizer(treebank.name.split("_")[0], pretokenized=True, form=form)
    gold, plain = Counter(), Counter()
    for number, block in enumerate(read_blocks([treebank])):
        for found, given in ((gold, block), (plain, Block(block.text))):
            for line, text in enumerate(tokenizer.process(given).text.decode().split("\n")):
                found.update((number, line, t) for t in text.split() if JOINT in t.strip(JOINT))
    return [treebank.name, form, gold.total(), f"{100 * (gold & plain).total() / gold.total():.1f}"]


print_table(
    ["", "our pairs", "released", "held %", "one-word source %", "cut otherwise %", "other %"],
    [overlap(name) for name in LANGUAGES if name != "en"],
)
print_table(["", "MWEs", "one token %"], [round_trip(name) for name in LANGUAGES])
print_table(
    ["", "form", "with gold lemmas", "found without %"],
    [without_gold_lemmas(t, form) for t in arguments.treebanks for form in ("citation", "surface")],
)
