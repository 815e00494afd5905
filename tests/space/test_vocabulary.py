import numpy as np

from mwealign.corpus.sidecar import Tokenization
from mwealign.settings.choices import Form
from mwealign.space.vocabulary import ABSENT, Vocabulary


def vocabulary(language, form, lexicon, words):
    tokenization = Tokenization(language, form, lexicon=dict.fromkeys(lexicon, ""))
    return Vocabulary(
        tokenization, words, np.array(["_" in w for w in words]), np.zeros(len(words))
    )


def test_in_the_surface_form_inflections_are_words_of_their_own():
    surface = vocabulary("en", Form.SURFACE, ["give up"], ["gave_up", "gives_up"])
    queries = ["Gives up", "give up", "given up"]
    assert surface.find(queries).tolist() == [1, ABSENT, ABSENT]
    assert surface.find(queries, any_inflection=True).tolist() == [1, 0, 0]


def test_split_contractions_meet_written_ones():
    spanish = vocabulary("es", Form.CITATION, [], ["del", "al_menos", "de_el_todo"])
    assert spanish.find(["de_el", "a_el_menos", "del todo"]).tolist() == [0, 1, 2]
