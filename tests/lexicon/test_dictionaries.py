import pytest

from mwealign import MwealignError
from mwealign.lexicon.dictionaries import read_dictionary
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
    ],
)
def test_faults_name_file_line_and_cause(write, text, message):
    with pytest.raises(MwealignError, match=message):
        read_dictionary(write("d.txt", text), "en", "es")
