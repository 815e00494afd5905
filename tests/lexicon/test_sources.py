import csv
import gzip
import json
import random
import tarfile
import tempfile
from xml.etree import ElementTree

import pytest
import wn
from packing import tarred, zipped
from samples import cupt, lmf

from mwealign import MwealignError, Tokenizer, api
from mwealign.lexicon.sources import read_senses

WORDNET = lmf("w", "en", [("hot dog", "n", "i1"), ("give up", "v", "i2"), ("dog", "n", "i3")])


def entries(*sources, lang="en"):
    return {entry.expression: entry for entry in api.lexicon(sources, lang=lang).entries}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("l.txt", "\ufeffHot Dog\r\n\r\n# verbs\r\n  give up\r\ndog\r\nhot dog"),
        ("l.csv", '"hot dog"\n"give up"\n'),
        ("l.csv", "hot dog,noun,food\ngive up,verb,\n"),
        ("l.csv", "T-1;hot dog;0,5\nT-2;give up;1\n"),
        ("l.csv", 'Our terms,,\n,,\nID,Notes,Preferred term\n1,"a, b\nc",hot dog\n2,x y,give up\n'),
        ("l.csv", "sep=;\nGerman;English\nheißer Hund;hot dog\nauf geben;give up\nrot Kohl;\n"),
        ("l.csv", "term,pos\nhot dog\ngive up\ndog\n"),
        ("l.txt", "Expression,Part of speech\nhot dog,n\ngive up,v\n"),
        ("l.tsv", "\tlemma\tnote\n\thot dog\ta b\n\tgive up\n"),
        (
            "l.tab",
            "# W\teng\turl\tCC\n1-n\tlemma\thot dog\n2-v\tlemma\tgive up\n2-v\tdef\t0\ta b\n",
        ),
        ("l.txt", "1-n\teng:lemma\t'''hot dog''', give up\n1-n\teng:lemma\t\n1-n\tx:lemma\ta b\n"),
        ("l.json.bk", '{"token": "hot dog", "lemma": "ho dog"}\n\n{"token": "give up"}\n'),
        ("l.json", '[\n  {\n    "token": "hot dog"\n  },\n  "give up"\n]'),
        ("l.cupt", cupt("hot/hot/ADJ/1:NID dog/dog/NOUN/1", "gave/give/VERB/1:V up/up/ADP/1")),
        (
            "l.xml",
            '<dict><entry><w lemma="hot"/><w lemma="dog"/></entry>\n'
            '<entry><w surface="give" lemma="_"/><w lemma="up"/></entry></dict>',
        ),
        (
            "l.xml",
            '<candidates><cand><ngram><w lemma="hot"/><w lemma="dog"/></ngram><occurs><ngram>'
            '<w surface="a"/><w surface="b"/></ngram></occurs></cand>'
            '<cand><ngram><w lemma="give"/><w lemma="up"/></ngram></cand></candidates>',
        ),
        ("w.xml", "\ufeff" + WORDNET.replace("\n", "\r\n")),
        ("l.txt", "hot dog [cook.] {n}\nto give up (sth.)\n"),
        ("l.xlsx", "term\tpos\nhot dog; to give up\tn\n"),
        ("l.txt", "hot dog -> perrito caliente\ngive up -> darse por vencido\n"),
        ("l.txt", "E_ID|L_CODE|T_TERM\n7|es|perrito caliente\n7|en|hot dog\n8|en|give up\n"),
        ("l.json", '[{"de": "auf geben", "en": "give up"}, {"en": "hot dog"}]'),
        ("l.po", 'msgid "hot dog"\nmsgstr "perrito caliente"\n\nmsgid "give up"\nmsgstr ""\n'),
        ("l.txt", cupt("hot/hot/ADJ/1:NID dogs/dog/NOUN/1", "gave/give/VERB/1:V up/up/ADP/1")),
        ("w.xml.gz", gzip.compress(WORDNET.encode())),
    ],
)
def test_every_format_gives_the_same_entries(write, name, content):
    assert list(entries(write(name, content))) == ["give up", "hot dog"]


def test_a_plain_list_keeps_its_commas(write):
    assert list(entries(write("l.txt", "veni, vidi, vici\n"))) == ["veni, vidi, vici"]


def test_installed_and_packaged_wordnets(write, tmp_path, wn_home):
    package = write("w/w.xml", WORDNET).parent
    with tarfile.open(tmp_path / "w.tar.xz", "w:xz") as archive:
        archive.add(package, "w")
    with pytest.raises(MwealignError, match="mwealign download wn:w"):
        entries("wn:w")
    wn.add(package, progress_handler=None)
    for source in ("wn:w", "wn:w:1", package, tmp_path / "w.tar.xz"):
        found = {text: entry.pos for text, entry in entries(source).items()}
        assert found == {"give up": ("verb",), "hot dog": ("noun",)}


@pytest.mark.parametrize("pack", [tarred, zipped, None])
@pytest.mark.parametrize("names", [("a.xml", "b.xml"), ("a/a.xml", "b/b.xml")])
def test_a_package_gives_all_its_wordnets_and_nothing_else(write, tmp_path, pack, names):
    files = dict(zip(names, [WORDNET, lmf("v", "en", [("cold feet", "n", "i4")])], strict=True))
    files |= {"LICENSE": "Free to use\n", "a/README.md": "Our wordnet\n", "._a": b"\0\5"}
    for name, content in (
        {"w": pack(files)} if pack else {f"w/{n}": files[n] for n in files}
    ).items():
        write(name, content)
    assert set(entries(tmp_path / "w")) == {"hot dog", "give up", "cold feet"}
    senses = read_senses(tmp_path / "w", "en", "utf-8", False)
    assert [sense.lemma for sense in senses] == ["hot dog", "give up", "dog", "cold feet"]


def test_a_folder_with_a_wordnet_is_not_searched_further(write):
    write("w/old/w.xml", lmf("w", "en", [("cold feet", "n", "i4")]))
    assert set(entries(write("w/w.xml", WORDNET).parent)) == {"hot dog", "give up"}


def test_a_list_that_is_named_is_read_whatever_its_name(write):
    assert list(entries(write("licence.txt", "fair use\n"))) == ["fair use"]


@pytest.mark.parametrize(
    ("content", "error"),
    [("hot dog\n", r"w\.tgz: .*no WN-LMF"), (WORDNET[:-30], r"w\.tgz/w\.xml:\d+: not valid")],
    ids=["no wordnet", "cut short"],
)
def test_a_refused_archive_leaves_no_copy(write, tmp_path, monkeypatch, content, error):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    with pytest.raises(MwealignError, match=error):
        entries(write("w.tgz", tarred({"w.xml": content})))
    assert not list(scratch.iterdir())


def test_sources_merge_and_keep_what_each_knows(write):
    terms = write("terms.csv", "term,POS,category,count\nGive-Up,N,slang,2\n")
    corpus = write("a.cupt", cupt("gave/give/VERB/1:VPC.full it/it/PRON/* up/up/ADP/1"))
    entry = entries("bundled", terms, corpus)["give up"]
    assert (entry.pos, entry.categories) == (("verb", "noun"), ("slang", "VPC.full"))
    assert (entry.origins, entry.count) == (("bundled", "terms.csv", "a.cupt"), 3)
    assert entry.variants == ("give-up", "gave up")


@pytest.mark.parametrize(
    "columns", ["ID FORM LEMMA UPOS PARSEME:MWE", "PARSEME:MWE UPOS LEMMA ID FORM"]
)
def test_cupt_codes(write, columns):
    sentences = [
        "took/take/VERB/1:LVC.full;2:VID steps/step/NOUN/1 and/and/X/_ heart/heart/NOUN/2:VID",
        "takes/take/VERB/1:VID heart/_/NOUN/1 ./././*",
    ]
    found = entries(write("a.cupt", cupt(*sentences, columns=columns)))
    assert {text: (entry.categories, entry.count) for text, entry in found.items()} == {
        "take heart": (("VID",), 2),
        "take steps": (("LVC.full",), 1),
    }


def row(token, lemma, pos="", tag=None):
    return json.dumps({"token": token, "lemma": lemma, "pos": pos, "parseme_tag": tag, "freq": 1})


@pytest.mark.parametrize(
    ("language", "record", "text", "tokens"),
    [
        ("en", row("red pepper", "re pepper"), "red peppers, re pepper", "red_pepper , re pepper"),
        ("en", row("United States", "unite state"), "United States", "united_states"),
        ("en", row("mother - of -pearl", "x"), "mother-of-pearl", "mother_of_pearl"),
        ("en", row("baker 's dozen", "x"), "baker’s dozen", "baker_'s_dozen"),
        ("es", row("de el todo", "de el todo"), "del todo", "del_todo"),
        (
            "de",
            row("mit sich brachte", "mit er|es|sie bringen", "ADP PRON VERB", "VID"),
            "mit sich bringt",
            "mit_sich_bringen",
        ),
        (
            "tr",
            row("devam etmesi", "_ _", "Noun Noun", "LVC"),
            "devam etmesi _ _",
            "devam_etmesi _ _",
        ),
    ],
)
def test_the_released_lists_oddities(write, language, record, text, tokens):
    assert Tokenizer(language, write("l.json", record)).tokenize(text) == tokens.split()


def test_a_blank_lemma_matches_no_unlemmatised_word(write, tmp_path, caplog):
    lexicon = write(
        "l.xml",
        '<dict><entry><w lemma="devam"/><w lemma="_"/></entry>'
        '<entry><w lemma="yol"/><w lemma="aç"/></entry></dict>',
    )
    corpus = write("c.cupt", cupt("devam/devam xyz/_ yol/yol _/aç açması/_"))
    api.tokenize(corpus, lang="tr", lexicon=lexicon, output=tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_text() == "devam xyz yol_aç\n"
    assert "skipped 1 entries" in caplog.text


@pytest.mark.parametrize(
    "suffix",
    [".tsv", ".csv", ".jsonl", ".json", ".tsv.gz", ".xlsx", ".tbx", ".v3.tbx", ".txt", ".xml"],
)
@pytest.mark.parametrize("seed", range(5))
def test_each_format_reads_back_what_it_wrote(write, tmp_path, suffix, seed):
    rng = random.Random(seed)
    words = ["term", "é", "дом", "=cmd", "-x", "@a", "#b", '"q"', "<i>", "a,b", "x;y", "r&d", "'s"]

    def phrase():
        return " ".join(rng.choices(words, k=rng.randint(2, 5)))

    records = [
        {"token": phrase(), "pos": rng.choice(["n", "", "=1|v"]), "parseme_tag": phrase()}
        | {"freq": rng.randrange(9), "source": phrase(), "variants": [phrase()]}
        for _ in range(60)
    ]
    output = tmp_path / f"out{suffix}"
    source = write("in.jsonl", "\n".join(map(json.dumps, records)))
    before = api.lexicon(source, lang="en", output=output).entries
    after = api.lexicon(output, lang="en").entries
    key = Tokenizer("en", mwe=False).key
    assert [key(entry.expression) for entry in after] == [key(entry.expression) for entry in before]
    if suffix not in (".txt", ".xml"):
        assert after == before


def test_no_cell_is_a_formula(write, tmp_path):
    source = write("l.csv", "term,category\n=cmd call,+1\n")
    api.lexicon(source, lang="en", output=tmp_path / "out.csv")
    _, cells = csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert cells[:3] == ["'=cmd call", "", "'+1"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("l.txt", "a b\n" + "word " * 65, r"l\.txt:2: an entry may have at most 64 words"),
        ("l.txt", "a b\n" + "x" * 20_000_000, r"l\.txt:2: the line is longer than 16 MB"),
        ("l.txt", "a b\ncafé au lait".encode("cp1252"), r"l\.txt:2: .*--encoding"),
        ("l.xlsx", b"PK\3\4", r"l\.xlsx: .* damaged or cut short"),
        ("l.xlsx", "no workbook", r"l\.xlsx: the workbook is damaged"),
        ("l.odt", b"\0", "save it as .docx, .xlsx, PDF or text"),
        ("l.tbx", "<tbx><conceptEntry/></tbx>", "no term is in en"),
        ("l.csv", "term,pos\nveni, vidi, vici,n\n", r"l\.csv:2: more cells than the header"),
        ("l.json", '{"token": "a b"}\n{"token": "c d"\n', r"l\.json:2: not valid JSON"),
        ("l.json", '{"token": "a b"}\n{"token": 3}\n', r"l\.json:2: expected an object"),
        ("l.json", '{"token": "a \\ud800"}\n', r"l\.json:1: expected an object"),
        ("l.xml", "<dict>\n<entry></dict>", r"l\.xml:2: not valid XML"),
        ("l.xml", "<html/>", r"l\.xml: expected a list of terms, but this is a web page"),
        ("l.xml", WORDNET.replace("</Lexicon>", ""), r"l\.xml:\d+: not valid WN-LMF"),
        ("l.xml", WORDNET.replace('writtenForm="dog"', ""), "not valid WN-LMF"),
        ("l.cupt", cupt("a/a/X/* b/b/X/VID"), r"l\.cupt:3: 'VID' is not an MWE code"),
        ("l.cupt", cupt("a/a/X/_ b/b/X/_"), "holds no en multiword expression"),
        ("l.tab", "1-n\tdeu:lemma\trotes Kreuz\n", "holds no en multiword expression"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else None,
)
def test_faults_name_file_line_and_cause(write, tmp_path, name, content, message):
    with pytest.raises(MwealignError, match=message):
        api.lexicon(write(name, content), lang="en", output=tmp_path / "out.tsv")
    assert not (tmp_path / "out.tsv").exists()


@pytest.mark.parametrize("languages", [",,", "\tsource_language\ttarget_language,\ten\tes,"])
def test_each_language_of_an_induced_table(write, languages):
    names, codes, _ = languages.split(",")
    rows = ["wind farm\tparque eólico", "holy spirit\tespíritu santo", "high tide\tmarea alta"]
    text = f"source\ttarget\tconfidence\tscore{names}\n"
    path = write("d.tsv", text + "".join(f"{row}\t0.9\t1.5{codes}\n" for row in rows))
    assert list(entries(path, lang="es")) == ["espíritu santo", "marea alta", "parque eólico"]
    assert list(entries(path, lang="en")) == ["high tide", "holy spirit", "wind farm"]


def test_counts_however_their_thousands_are_marked(write, caplog):
    cells = ["1,200", "1.200", "1 200", "1'200", "1.2E+03", "1,234,567", "0.5", ""]
    rows = "".join(f"a {k}\t{cell}\n" for k, cell in enumerate(cells))
    found = entries(write("l.tsv", "term\tcount\n" + rows))
    assert [entry.count for entry in found.values()] == [1200] * 5 + [1_234_567, 0, 0]
    assert "l.tsv:8: this count is no whole number, and is left out (1 such in all)" in caplog.text


@pytest.mark.parametrize("entry", ["de_el_todo", "de el todo"])
def test_a_list_may_spell_out_contractions(write, entry):
    tokenizer = Tokenizer("es", write("l.txt", entry))
    assert len(tokenizer.tokenize("del todo")) == len(tokenizer.tokenize("de el todo")) == 1


@pytest.mark.parametrize("kind", ["table", "lmf"])
def test_a_wordnets_marks_are_no_lemmas(write, kind):
    lemmas = ["GAP!", "PSEUDOGAP!", "有能力+的", "C++"]
    table = "".join(f"{k}-a\tcmn:lemma\t{lemma}\n" for k, lemma in enumerate(lemmas))
    xml = lmf("w", "cmn-Hans", [(lemma, "a", f"i{k + 1}") for k, lemma in enumerate(lemmas)])
    senses = read_senses(write("w", table if kind == "table" else xml), "zh", "utf-8", True)
    assert [sense.lemma for sense in senses] == ["有能力的", "C++"]


@pytest.mark.parametrize(
    ("lang", "sentence", "expression", "pos"),
    [
        ("en", "sleeping/sleep/VERB/1:NID bags/bag/NOUN/1", "sleeping bag", "noun"),
        ("en", "rights/right/NOUN/1:NID of/of/ADP/1 ways/way/NOUN/1", "right of ways", "noun"),
        ("en", "broken/break/VERB/1:AV.VID hearted/heart/NOUN/1", "broken hearted", "adjective"),
        (
            "en",
            "generally/generally/ADV/1:AdvID speaking/speak/VERB/1",
            "generally speaking",
            "adverb",
        ),
        ("fr", "sacs/sac/NOUN/1:NID à/à/ADP/1 dos/dos/NOUN/1", "sac à dos", "noun"),
        ("fr", "cartes/carte/NOUN/1:NID bleues/bleu/ADJ/1", "cartes bleues", "noun"),
    ],
)
def test_annotated_mwes_that_are_no_verbs(write, tmp_path, lang, sentence, expression, pos):
    corpus = write("a.cupt", cupt(sentence))
    (entry,) = entries(corpus, lang=lang).values()
    category = sentence.split()[0].partition(":")[2]
    assert (entry.expression, entry.pos, entry.categories) == (expression, (pos,), (category,))
    api.tokenize(corpus, lang=lang, identifier="gold", output=tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_text() == expression.replace(" ", "_") + "\n"


def test_mwetoolkit_gets_a_list_of_candidates(write, tmp_path):
    api.lexicon(write("l.txt", "R&D unit\n"), lang="en", output=tmp_path / "l.xml")
    words = ElementTree.parse(tmp_path / "l.xml").findall("cand[@candid='1']/ngram/w")
    assert [word.get("lemma") for word in words] == ["r", "&", "d", "unit"]
