import csv

import pytest
from worlds import rotated_pair, write_vectors

from mwealign import api

PAIR = {"source": "en", "target": "de"}
# Each entry's vector is that of the other language's entry in the same place.
ENGLISH = ["give_up", "hot_dog", "high_school", "hotel", "table"]
GERMAN = ["aufgeben", "heißer_hund", "oberschule", "hotel", "tisch"]
TEST = """\
give up\taufgeben
hot dog\theißer hund
hot dog\ttisch
high school\ttisch
hotel\thotel
table\ttafel
hotel table\ttisch
zzz\ttisch
"""


@pytest.fixture
def evaluate(tmp_path, write):
    source, target = rotated_pair(50, 16, noise=0)
    models = {
        "en": write_vectors(tmp_path / "en.vec", ENGLISH + [f"e{i}" for i in range(45)], source),
        "de": write_vectors(tmp_path / "de.vec", GERMAN + [f"d{i}" for i in range(45)], target),
    }
    seed = write("seed.txt", "".join(f"e{i} d{i}\n" for i in range(45)))
    api.align(models, output=tmp_path / "space", dictionary=seed, preset="paper")
    test = write("test.tsv", TEST)
    return lambda **options: api.eval(tmp_path / "space", dictionary=test, **PAIR, **options)


def test_each_group_is_scored_on_its_own_pairs(evaluate, write):
    labels = write("labels.csv", "term,category\ngive up,phrasal\nHigh School,compound\n")
    result = evaluate(labels=labels)
    found = {
        kind: {name: (part.queries, round(part.precision["1"])) for name, part in groups.items()}
        for kind, groups in result.breakdowns.items()
    }
    assert found["type"] == {"mwe-word": (3, 33), "mwe-mwe": (1, 100), "word-word": (1, 100)}
    assert found["category"] == {"compound": (1, 0), "phrasal": (1, 100)}
    assert found["pos"]["verb"] == (1, 100)
    assert found["frequency"] == {"rank 1–4,999": (4, 75)}
    assert result.without_identical.queries == 3
    assert result.without_identical.precision["1"] == pytest.approx(200 / 3)


def test_every_source_has_a_prediction(evaluate, tmp_path):
    assert evaluate(predictions=tmp_path / "out.tsv") == evaluate()
    with (tmp_path / "out.tsv").open(encoding="utf-8") as stream:
        rows = {row["source"]: row for row in csv.DictReader(stream, delimiter="\t")}
    assert {source: row["status"] for source, row in rows.items()} == {
        **dict.fromkeys(["give up", "hot dog", "high school", "hotel"], "covered"),
        "table": "gold absent",
        "hotel table": "composed",
        "zzz": "no vector",
    }
    assert (rows["hot dog"]["prediction"], rows["hot dog"]["rank"]) == ("heißer hund", "1")
    assert (rows["table"]["prediction"], rows["table"]["rank"]) == ("tisch", "")
    assert int(rows["high school"]["rank"]) > 1
