import pytest
from samples import PARSED, cupt, light_verb

from mwealign import MwealignError
from mwealign.text.conllu import sentences
from mwealign.text.shards import shards_of

PLAIN = cupt(*[light_verb()] * 120, columns=PARSED)
ASIDES = "\n# text = global.columns = ID\n\n1-2\t_\t_\t_\t_\t_\n1\t"
TEXTS = {
    "plain": PLAIN,
    "comments": PLAIN.replace("\n1\t", ASIDES),
    "no blank lines": PLAIN.replace("\n\n", "\n# next\n"),
    "spaces on blank lines": PLAIN.replace("\n\n", "\n \n"),
    "changing columns": PLAIN + "\n" + cupt(*["a b c"] * 90, columns="FORM ID") + PLAIN,
    "closing comment": PLAIN + "\n" + "# end\n" * 200,
}


def chunks(text, size):
    return (text[start : start + size].encode() for start in range(0, len(text), size))


def contents(found):
    return [(s.layout, s.fields, list(s.numbers), s.asides) for s in found]


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("size", [37, 500, 4500])
def test_shards_parse_as_the_whole_does(name, size):
    shards = list(shards_of("f", chunks(TEXTS[name], size)))
    parsed = [contents(shard.sentences()) for shard in shards]
    assert len(shards) > 1
    assert all(parsed)
    whole = contents(sentences("f", [TEXTS[name].encode()]))
    assert [sentence for part in parsed for sentence in part] == whole


def test_the_first_fault_is_reported_with_its_line():
    text = PLAIN + "\n" + "1\tshort\n\n" * 900
    with pytest.raises(MwealignError, match=f"f:{PLAIN.count(chr(10)) + 2}: expected 6"):
        [list(shard.sentences()) for shard in shards_of("f", chunks(text, 3000))]
