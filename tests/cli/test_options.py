import inspect
import shlex
from dataclasses import is_dataclass

import numpy as np
import pytest
import typer

import mwealign
from mwealign import MwealignError, api
from mwealign.cli.commands import app_for
from mwealign.cli.values import parsed
from mwealign.settings.options import parameters_of

PAIR = {"source": "en", "target": "de"}


def leaves(group, path=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from leaves(command, (*path, name))
        else:
            yield "_".join((*path, name)), command


COMMANDS = dict(leaves(typer.main.get_command(app_for())))


def keywords(function):
    return inspect.signature(function).parameters


def test_every_command_is_a_function_and_the_reverse():
    assert set(COMMANDS) == set(api.__all__) - {"load"}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_and_its_function_take_the_same_options(name):
    options = {option.name: option for option in COMMANDS[name].params}
    taken = keywords(getattr(api, name))
    assert list(options) == [*taken, "json"]
    renamed = {"source": "--from", "target": "--to", "k": "-k", "orders": "--order"}
    renamed["expressions"] = "--expression"
    for keyword, parameter in taken.items():
        option = options[keyword]
        assert option.required == (parameter.default is parameter.empty), keyword
        assert option.help, keyword
        if option.param_type_name == "option":
            assert renamed.get(keyword, "--" + keyword.replace("_", "-")) in option.opts


def test_run_takes_every_option_of_its_stages():
    of_stages = {name for stage in (api.tokenize, api.train, api.align) for name in keywords(stage)}
    assert {"max_vocab", "learning_vocab", "identifier"} <= of_stages
    # `corpora` names the languages and leads to the models; `baseline` averages.
    assert of_stages - keywords(api.run).keys() == {"lang", "models", "average_over"}


def test_run_hands_its_options_to_the_stages(run_world, tmp_path):
    space = mwealign.load(run_world(tmp_path, max_vocab=110, epochs=1, rerank=False).space)
    assert len(space.side("de").vocabulary.words) == 109  # the 110th was the line end


@pytest.mark.parametrize(
    ("line", "given"),
    [
        (
            "run en=a en=b de=c -o out --lexicon en=x --identifier de=m --no-views --max-vocab 9",
            {
                "corpora": {"en": ["a", "b"], "de": ["c"]},
                "output": "out",
                "lexicon": {"en": ["x"]},
                "identifier": {"de": "m"},
                "views": False,
                "max_vocab": 9,
            },
        ),
        (
            "tokenize a b --lang en --preset paper --gapped",
            {"corpora": ["a", "b"], "lang": "en", "output": "-", "preset": "paper", "gapped": True},
        ),
        ("train a -o a.bin -o a.vec", {"corpora": ["a"], "output": ["a.bin", "a.vec"]}),
        ("dictionary --from en --to de --split 80/10/10", PAIR | {"split": [80, 10, 10]}),
        (
            "diversity a --order 0.5 --order 2 --exponents 1,0.5",
            {"corpora": ["a"], "orders": [0.5, 2], "exponents": [[1, 0.5]]},
        ),
        (
            "discover a --lang en --lexicon x --pattern 'ADJ NOUN'",
            {"corpora": ["a"], "lang": "en", "known": ["x"], "pattern": ["ADJ NOUN"]},
        ),
    ],
)
def test_a_command_line_gives_just_the_keywords_that_it_names(line, given):
    name, *words = shlex.split(line)
    read = COMMANDS[name].make_context(name, words).params
    values = {
        each.name: parsed(each, read[each.name])
        for each in parameters_of(getattr(api, name))
        if read[each.name] != ()
    }
    lists = {k: list(v) if isinstance(v, tuple) else v for k, v in values.items() if v is not None}
    assert lists == given


@pytest.mark.parametrize(
    ("call", "hint"),
    [
        (lambda: api.train("c.txt", output="m.bin", epoch=3), "did you mean 'epochs'"),
        (lambda: api.run({}, output="out", maxvocab=3), "did you mean 'max_vocab'"),
        (lambda: mwealign.Tokenizer("en", gaped=True), "Tokenizer has no option 'gaped'; did you"),
        (lambda: api.demo(zzz=1), "it takes output, threads"),
    ],
)
def test_a_wrong_keyword_is_named_with_the_right_one(call, hint):
    with pytest.raises(MwealignError, match=hint):
        call()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 2.5}, "k must be a whole number, not 2.5"),
        ({"k": "3"}, "k must be a whole number"),
        ({"k": 0}, "k must be at least 1"),
        ({"retrieval": "nearest"}, "retrieval"),
        ({"retreival": "csls"}, "did you mean 'retrieval'"),
    ],
)
def test_a_wrong_value_is_refused_by_function_and_method(finished_run, options, message):
    with pytest.raises(MwealignError, match=message):
        api.translate(finished_run / "space", "e1", **PAIR, **options)
    with pytest.raises(MwealignError, match=message):
        mwealign.load(finished_run / "space").translate("e1", **PAIR, **options)


def test_a_numpy_integer_is_a_whole_number(finished_run):
    assert len(api.translate(finished_run / "space", "e1", **PAIR, k=np.int64(2))[0]) == 2


def test_dir_lists_the_api():
    assert {"Space", "Span", "Texts", "Tokenizer", "api", "load"} <= set(dir(mwealign))
    assert all(getattr(mwealign, name) for name in dir(mwealign))
    assert not hasattr(mwealign, "Tokeniser")


def test_a_prompt_shows_results_as_the_command_prints_them(cli, finished_run, world):
    space, pair = finished_run / "space", ("--from", "en", "--to", "de")
    (answer,) = api.translate(space, "e3 e43", **PAIR)
    assert repr(answer) + "\n" == cli("translate", space, *pair, "e3 e43").stdout
    assert f"%  {answer[0].text}  ({answer[0].count}×)" in repr(answer).splitlines()[1]
    scores = api.eval(space, **PAIR, dictionary=world / "test.txt")
    printed = cli("eval", space, *pair, "--dictionary", world / "test.txt").stdout
    assert repr(scores) + "\n" == printed


def test_results_print_briefly_and_not_as_dataclasses(finished_run, world, tmp_path):
    space = finished_run / "space"
    results = [
        api.lexicon(lang="en"),
        api.dictionary(**PAIR),
        api.discover(world / "en.txt", lang="en"),
        api.tokenize(world / "en.txt", lang="en", output=tmp_path / "tokens"),
        api.induce(space, **PAIR, output=tmp_path / "pairs.tsv"),
        api.export(space, output=tmp_path / "vectors"),
        api.analogy(space, "e1", "e2", "e3", lang="en"),
    ]
    for result in results:
        assert is_dataclass(result)
        assert repr(result) == str(result)
        assert type(result).__name__ not in repr(result)
        assert 0 < len(repr(result)) < 2000
    assert repr(api.neighbors(space, "§", lang="en")[0]) == "§  (nothing found)"
