import pytest

from mwealign import MwealignError
from mwealign.dictionary.reading import read_dictionary
from mwealign.text.spelling import Speller


@pytest.mark.parametrize(
    "text",
    [
        "hot dog\tperrito caliente\ncat\tgato\n",
        "hot_dog perrito_caliente\ncat  gato",
        "hot dog,perrito caliente\r\ncat,gato\r\n,\r\n",
        '\ufeff"hot dog";"perrito caliente"\n"cat";"gato"\n',
        "# note\n\nEnglish\tSpanish\nhot dog\tperrito caliente\t0.9\ncat\tgato\t1\ncat\tgato\t1\n",
        "source,target,score\nHot Dog, Perrito Caliente,0.5\ncat,gato,0.1\n",
        "sep=;\nes;en\nperrito caliente;hot dog\ngato;cat\n",
        "Glossary;;\nExported;2 May;\n\n;Spanish;English\n;perrito caliente;hot dog\n;gato;cat\n",
        ",source,target\n0,hot dog,perrito caliente\n1,cat,gato\n",
        "1\thot dog\tperrito caliente\n2\tcat\tgato\n",
        'id,Term (es-MX),note,Term (en-US)\nA1,perrito caliente,"two\nlines",hot dog\nA2,gato,,cat',
        "Source,Target\nEnglish,Spanish\nhot dog,perrito caliente\nEnglish,Spanish\ncat,gato\n",
        "hot_dog perrito_caliente 0,5\ncat gato 0,25\n",
        "hot dog\tperrito caliente\ncat gato\nhot dog\tperrito caliente\n",
        "hot dog | perrito caliente\ncat | gato\n",
        "en es\nhot-dog perrito_caliente 0.5\ncat gato 12\n",
    ],
)
def test_layouts_give_the_same_pairs(write, text):
    pairs = read_dictionary(write("d.txt", text), "en", "es").pairs
    keyed = [(Speller("en").key(left), Speller("es").key(right)) for left, right in pairs]
    assert keyed == [("hot_dog", "perrito_caliente"), ("cat", "gato")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cat gato\nhot dog perrito\n", r"d\.txt:2: ambiguous.*tab"),
        ("cat gato\n\ndog\n", r"d\.txt:3: expected an expression and its translation"),
        ("# nothing\n", "empty"),
        ("cat\tgato\nhot dog\t\nsun\tsol\n", r"d\.txt:2: expected an expression and its"),
        ('cat,gato\n"dog,perro\nsun,sol\n', r"d\.txt:2: a quotation mark is unmatched"),
        ("en,es\nyes, sir,sí señor\n", r"d\.txt:2: more cells than the header"),
        (f"cat gato\n{'x' * 1001} y\n", r"d\.txt:2: an entry may have at most"),
    ],
)
def test_faults_name_file_line_and_cause(write, text, message):
    with pytest.raises(MwealignError, match=message):
        read_dictionary(write("d.txt", text), "en", "es")


def test_marks_are_words_in_a_tab_separated_file(write):
    pairs = read_dictionary(write("d.txt", '"\t"\n"a\tb\n5"\tc\n'), "en", "es").pairs
    assert pairs == [('"', '"'), ('"a', "b"), ('5"', "c")]


def test_a_pair_that_reads_like_a_header_costs_no_earlier_rows(write):
    pairs = read_dictionary(write("d.txt", "la la\nword translation\nde of\n"), "es", "en").pairs
    assert len(pairs) == 3
