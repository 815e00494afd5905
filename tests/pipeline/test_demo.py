"""The demo's quality on real text, so that a silent loss of accuracy fails."""

from mwealign import api

TERMS = {
    "eternal life": "vida eterna",
    "Holy Spirit": "Espíritu Santo",
    "children of Israel": "hijos de Israel",
    "kingdom of God": "reino de Dios",
    "land of Egypt": "tierra de Egipto",
    "ark of the covenant": "arca del pacto",
    "tree of life": "árbol de la vida",
    "Son of Man": "Hijo del hombre",
    "seven years": "siete años",
    "evil spirit": "espíritu malo",
    "new covenant": "nuevo pacto",
    "king of Babylon": "rey de Babilonia",
}


def test_the_demo_learns_real_translations(cli, tmp_path):
    result = cli("demo", "-o", "out")
    assert result.returncode == 0, result.stderr
    assert all(part in result.stdout for part in ("Espíritu Santo", "merged", "averaged", "cannot"))
    options = {"space": tmp_path / "out/space", "source": "en", "target": "es"}
    terms, wordnet = api.eval(dictionary=TERMS, **options), api.eval(phrases=False, **options)
    assert terms.precision_all["1"] >= 50
    assert terms.precision_all["10"] >= 75
    assert wordnet.covered >= 40
    assert wordnet.precision["10"] >= 30
