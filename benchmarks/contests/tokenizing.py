"""`tokenize` beside NLTK, gensim and spaCy, with one lexicon. The peers have only one thread."""

import filecmp

from contests.results import Result
from measuring import MWEALIGN, measure, median, mwealign_json, peer

from mwealign import Tokenizer


def pretokenized(inputs):
    work, (language, corpus) = inputs.work, inputs.corpora[0]
    text, lexicon, ours = work / "segmented.txt", _lexicon(inputs), work / "merged.txt"
    mwealign_json("tokenize", corpus, "--lang", language, "--no-mwe", "-o", text)
    command = [*MWEALIGN, "tokenize", text, "--lang", language, "--lexicon", lexicon]
    command += ["--pretokenized", "-o", ours]

    def seconds(name, repeats):
        merge = [*peer(f"{name.lower()}_merge"), text, lexicon, work / f"{name}.txt"]
        return median([measure(merge, threads=1) for _ in range(repeats)]).seconds

    peers = {"spaCy": seconds("spaCy", 1), "gensim": seconds("gensim", 1)}
    peers["NLTK"] = seconds("NLTK", inputs.repeats)
    yield _result("tokenize, pre-tokenised, with lemmas", command, peers, 5, inputs)
    yield _result("the same, without lemmas", [*command, "--no-lemmas"], peers, 5, inputs)
    assert filecmp.cmp(ours, work / "NLTK.txt", shallow=False), "our output differs from NLTK's"


def raw(inputs):
    (language, corpus), lexicon = inputs.corpora[0], _lexicon(inputs)
    command = [*MWEALIGN, "tokenize", corpus, "--lang", language, "--lexicon", lexicon]
    command += ["-o", inputs.work / "merged.txt"]
    spacy = [*peer("spacy_merge"), corpus, lexicon, inputs.work / "spaCy.txt", language]
    peers = {"spaCy": measure(spacy, threads=1).seconds}
    yield _result("tokenize, raw text with lemmas", command, peers, 10, inputs)


def _result(work, command, peers, target, inputs):
    measure(command, threads=inputs.threads)  # fills the cache
    one, every = (
        median([measure([*command, "--threads", n], threads=n) for _ in range(inputs.repeats)])
        for n in (1, inputs.threads)
    )
    remark = f"{min(peers.values()) / every.seconds:.1f} times on {inputs.threads} threads"
    return Result(f"{work}, one thread", one.seconds, peers, target, remark)


def _lexicon(inputs):
    tokenizer, path = Tokenizer(inputs.corpora[0][0], lemmas=False), inputs.work / "lexicon.txt"
    entries = {tokenizer.key(entry).replace("_", " ") for entry in tokenizer.tokenization.lexicon}
    entries = {entry for entry in entries if not entry.startswith("to ")}  # which we read without
    path.write_text("\n".join(sorted(entries)), encoding="utf-8")
    return path
