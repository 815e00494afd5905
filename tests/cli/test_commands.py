import json
import subprocess
import sys

import pytest

PAIR = ("--from", "en", "--to", "de")


def test_the_stages_chain_by_hand(cli, world):
    def report(*arguments):
        result = cli(*arguments, "--json")
        assert (result.returncode, result.stderr) == (0, "")
        return json.loads(result.stdout)

    tokenized = report(
        "tokenize", world / "en.txt", "--lang", "en", "--lexicon", world / "mwes.txt", "-o", "en.gz"
    )
    assert tokenized["merged_types"] == 20
    options = ("--dim", 12, "--sample", 1, "--epochs", 5, "--threads", 1)
    assert report("train", "en.gz", "-o", "en.vec", *options)["mwes"] == 20
    report("train", world / "de.txt", "-o", "de.bin", "--model", "skipgram", "--no-views", *options)
    aligned = report(
        "align", "en=en.vec", "de=de.bin", "-o", "space", "--dictionary", world / "seed.txt"
    )
    assert aligned["seed_pairs"] == {"de": 40}

    scores = report("eval", "space", *PAIR, "--dictionary", world / "test.txt")
    assert (scores["sources"], scores["covered"], scores["precision"]["10"]) == (20, 20, 100)
    assert {"precision_all", "signature"} <= scores.keys()
    assert "comparison" not in scores
    compared = report(
        "eval", "space", *PAIR, "--dictionary", world / "test.txt", "--baseline", "space"
    )
    assert compared["comparison"]["p_value"] == {"1": 1, "5": 1, "10": 1}

    (answer,) = report("translate", "space", *PAIR, "E3 E43", "-k", 3)
    assert answer["query"] == "E3 E43"
    assert "d103" in [translation["text"] for translation in answer["translations"]]


def test_a_run_is_induced_exported_and_reported(cli, finished_run, world, tmp_path):
    induced = cli("induce", finished_run / "space", *PAIR, "--sources", "mwes", "--confidence", 0)
    header = "source\ttarget\tconfidence\tscore\tsource_language\ttarget_language\n"
    assert induced.stdout.startswith(header)
    assert "\ne3 e43\td103\t" in induced.stdout
    exported = cli("export", finished_run / "space", "-o", "-", "--lang", "de")
    assert exported.stdout.split()[0] == "120"
    cli("report", finished_run, "--dictionary", world / "test.txt", "-o", "page.html")
    assert "e3 e43" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_standard_input_and_output(cli, finished_run):
    result = cli("tokenize", "-", "--lang", "eng", stdin="He gave up.\n")
    assert result.stdout == "he give_up .\n"
    assert "merged 1 MWEs" in result.stderr
    answers = cli("translate", finished_run / "space", *PAIR, "-", stdin="e30\ne30 e30\n").stdout
    assert answers.startswith("e30  (")
    assert "e30 e30  (not in the vocabulary: composed" in answers


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("tokenize missing.txt --lang en -o out", 1, "missing.txt: No such file"),
        ("tokenize c.txt --lang xx -o out", 1, "unknown language 'xx'"),
        ("tokenize c.txt --lang en -o c.txt", 1, "would replace the input"),
        ("train c.txt -o m.bin", 1, "minimum count"),
        ("align en=c.txt de=c.txt -o out", 1, "c.txt:1: 'text' is not a finite number"),
        ("eval . --from en --to de", 1, "not a space"),
        ("train c.txt -o m.txt", 2, ".bin or .vec"),
        ("train c.txt -o m.bin --dim 0", 2, "dim must be"),
        ("run c.txt de=c.txt -o out", 2, "LANG=CORPUS"),
        ("run en=c.txt -o out", 2, "two languages"),
        ("tokenize c.txt --lang en --form other", 2, "--form"),
    ],
)
def test_one_clear_error_and_no_output(cli, write, tmp_path, arguments, status, message):
    corpus = write("c.txt", "some text\n")
    result = cli(*arguments.split())
    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr
    assert list(tmp_path.iterdir()) == [corpus]


def test_a_closed_pipe_is_no_error_to_report(write):
    command = [
        sys.executable,
        "-m",
        "mwealign",
        "tokenize",
        write("c.txt", "a b\n" * 999_999),
        "--lang",
        "en",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"a b\n"
        process.stdout.close()
        assert process.stderr.read() == b""


def test_translating_loads_no_compiler(finished_run):
    script = (
        "import sys, mwealign.cli;"
        "mwealign.load(sys.argv[1]).translate('e1 e2 e3', source='en', target='de');"
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script, finished_run / "space"]).returncode == 0


def test_lexicons_and_dictionaries_go_to_standard_output_or_into_json(cli):
    listed = cli("lexicon", "--lang", "en", "-", stdin="Hot Dog\n")
    assert listed.stdout.splitlines()[1].split("\t")[0] == "hot dog"
    assert "1 en MWEs" in listed.stderr
    options = ["dictionary", "--from", "de", "--to", "fr"]
    pairs = json.loads(cli(*options, "--json").stdout)["pairs"]
    assert cli(*options).stdout.splitlines() == [f"{p['source']} {p['target']}" for p in pairs]


def test_discovered_mwes_can_be_merged(cli, write):
    write("c.txt", "blue zork, " * 5)
    assert "blue zork" in cli("discover", "c.txt", "--lang", "en", "-o", "found.csv").stdout
    merged = cli("tokenize", "c.txt", "--lang", "en", "--lexicon", "found.csv")
    assert "most frequent: blue_zork 5" in merged.stderr
