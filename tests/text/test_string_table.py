import random

from mwealign.text.string_table import StringTable


def test_ids_are_those_of_a_dict_while_the_table_grows():
    rng = random.Random(0)
    table, expected = StringTable(capacity=2), {"\n": 0}
    for _ in range(20):
        words = ["".join(rng.choices("aaabé\u00a0\x01", k=rng.randint(1, 20))) for _ in range(3000)]
        ids = table.add(" \t".join([*words, "\n"]).encode())
        assert ids.tolist() == [expected.setdefault(word, len(expected)) for word in [*words, "\n"]]
        assert table.lines(ids).decode() == " ".join(words) + "\n"
