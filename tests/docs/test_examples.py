"""The README's examples, run for real, and then every docstring's in the folder that they leave."""

import doctest
import lzma
import re
import shlex
import subprocess
import sys
from contextlib import chdir
from importlib import import_module
from pathlib import Path

import pytest
import samples

import mwealign
from mwealign import api
from mwealign.dictionary import downloads

README = Path(__file__).parents[2] / "README.md"
PACKAGE = Path(mwealign.__file__).parent
GLOBALS = {"mwealign": mwealign, "api": api}
BLOCK = re.compile(r"^```(sh|python|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^mwealign (?!serve).*", re.MULTILINE)  # serve runs until it is stopped
PROMPT = re.compile(r"^ *>>> ", re.MULTILINE)

SOURCES = {path: path.read_text(encoding="utf-8") for path in sorted(PACKAGE.rglob("*.py"))}


def examples_in(path):
    name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
    found = doctest.DocTestFinder().find(import_module(name.removesuffix(".__init__")))
    return [each for each in found if each.examples]


# Only these modules are imported, since others need extras.
EXAMPLES = [e for path, text in SOURCES.items() if PROMPT.search(text) for e in examples_in(path)]


def faults_of(test):
    """What doctest has to say of the examples that fail."""
    report = []
    doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(
        test, out=report.append, clear_globs=False
    )
    return "".join(report)


def write_inputs():
    for language, name in (("en", "english.txt"), ("es", "spanish.txt")):
        packed = PACKAGE / "pipeline" / "bibles" / f"{language}.txt.xz"
        Path(name).write_bytes(text := lzma.decompress(packed.read_bytes()))
        Path("documents", language).mkdir(parents=True)
        Path("documents", language, "a.txt").write_bytes(b"\n".join(text.splitlines()[2200:3600]))
    for name, sentences in (("train.cupt", 10), ("test.cupt", 1)):
        text = samples.cupt(*[samples.light_verb()] * sentences, columns=samples.PARSED)
        Path(name).write_text(text)
    api.identify_train("train.cupt", output="identifier")
    api.identify_tag("identifier", "test.cupt", output="system.cupt")
    Path("downloads/muse").mkdir(parents=True)
    for part in ("0-5000", "5000-6500"):
        Path(f"downloads/muse/en-es.{part}.txt").write_text("king rey\n")


def run_readme():
    """Run its commands and its Python in order, and give each with what went wrong, or ""."""
    names = {"__name__": "readme"}
    for language, block in BLOCK.findall(README.read_text(encoding="utf-8")):
        if language == "sh":
            for line in COMMAND.findall(block.replace("\\\n", " ")):
                command = f"{shlex.quote(sys.executable)} -m {line}"
                done = subprocess.run(
                    command, shell=True, input="", capture_output=True, text=True, timeout=900
                )
                yield line, f"status {done.returncode}: {done.stderr}" if done.returncode else ""
        elif PROMPT.search(block):
            test = doctest.DocTestParser().get_doctest(block, names, "README", str(README), 0)
            yield block, faults_of(test)
            names = test.globs
        else:
            exec(compile(block, str(README), "exec"), names)
            yield block, ""


@pytest.fixture(scope="module")
def readme(tmp_path_factory):
    """The README's examples, once they have run. The tests stay in the folder where they did."""
    with chdir(tmp_path_factory.mktemp("examples")), pytest.MonkeyPatch.context() as patch:
        patch.setattr(downloads, "_fetch", lambda url, *_: pytest.fail(f"an example fetches {url}"))
        write_inputs()
        examples = []
        for example, fault in run_readme():
            assert not fault, f"the README's example fails:\n{example}\n{fault}"
            examples.append(example)
        yield examples


def test_the_readmes_examples_run(readme):
    assert any(example.startswith("mwealign run ") for example in readme)
    assert any("import mwealign" in example for example in readme)
    assert mwealign.load("out/space").languages == ["en", "es"]


@pytest.mark.usefixtures("readme")
def test_the_pycon_blocks_of_the_guides():
    pages = [page for page in sorted(README.parent.glob("docs/*.md")) if page.name != "api.md"]
    prompts = 0
    for page in pages:
        blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
        text = "\n".join(block for language, block in blocks if language == "pycon")
        test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
        assert not (faults := faults_of(test)), faults
        prompts += len(test.examples)
    assert prompts


def test_no_docstring_example_is_overlooked():
    prompts = sum(len(PROMPT.findall(text)) for text in SOURCES.values())
    assert sum(len(test.examples) for test in EXAMPLES) == prompts > 0


@pytest.mark.usefixtures("readme")
@pytest.mark.parametrize("test", EXAMPLES, ids=lambda test: test.name)
def test_a_docstrings_example(test):
    test.globs = dict(GLOBALS)
    assert not (faults := faults_of(test)), faults
