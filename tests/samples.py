"""Small handmade files in other tools' formats."""


def lmf(name, language, senses):
    """A WN-LMF wordnet of (lemma, part of speech, ILI)."""
    entries = "".join(
        f'<LexicalEntry id="{name}-w{k}"><Lemma writtenForm="{lemma}" partOfSpeech="{pos}"/>'
        f'<Sense id="{name}-s{k}" synset="{name}-{ili}"/></LexicalEntry>\n'
        for k, (lemma, pos, ili) in enumerate(senses)
    )
    synsets = "".join(
        f'<Synset id="{name}-{ili}" ili="{ili}" partOfSpeech="{pos}"/>\n'
        for ili, pos in {ili: pos for _, pos, ili in senses}.items()
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">\n'
        '<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">\n'
        f'<Lexicon id="{name}" label="{name}" language="{language}" email="" '
        f'license="CC0" version="1">\n{entries}{synsets}</Lexicon>\n</LexicalResource>\n'
    )


def cupt(*sentences, columns="ID FORM LEMMA UPOS PARSEME:MWE"):
    """Sentences of `form/lemma/UPOS/code/head` words, in the given columns."""
    lines = [f"# global.columns = {columns}"]
    for sentence in sentences:
        for number, word in enumerate(sentence.split(), 1):
            cells = dict(
                zip(["FORM", "LEMMA", "UPOS", "PARSEME:MWE", "HEAD"], word.split("/"), strict=False)
            )
            lines.append(
                "\t".join(({"ID": str(number)} | cells).get(c, "_") for c in columns.split())
            )
        lines.append("")
    return "\n".join(lines)


PARSED = "ID FORM LEMMA UPOS HEAD PARSEME:MWE"


def light_verb(noun="walk"):
    return f"She/she/PRON/*/2 took/take/VERB/1:LVC.full/0 a/a/DET/*/4 {noun}s/{noun}/NOUN/1/2"


def coincidence(noun="walk"):
    """The same lemmas, as close and with the same tags, but not connected."""
    return f"So/so/ADV/*/0 took/take/VERB/*/1 a/a/DET/*/4 {noun}s/{noun}/NOUN/*/1"
