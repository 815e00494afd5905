"""The same bytes from one thread, from processes, and from a cluster on loopback."""

import json
import os
import subprocess
import sys
import threading
import time

import distributed
import psutil
import pytest
from samples import PARSED, coincidence, cupt, light_verb
from xopen import xopen

from mwealign import MwealignError, api
from mwealign.corpus import converting, sections
from mwealign.files import formats, reading
from mwealign.parallel import cluster as clusters
from mwealign.parallel import processes


class Loopback:
    """`dask scheduler` and `dask worker` processes, in a folder of their own."""

    def __init__(self, folder):
        self.folder, self.workers = folder, []
        file = folder / "scheduler.json"
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", file)
        until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        self.client = distributed.Client(self.address, set_as_default=False)

    def start(self, *arguments):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *arguments, *local]
        return subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL)

    def replenish(self):
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        for _ in range(2 - len(self.workers)):
            self.workers.append(self.start("worker", self.address, "--nthreads=1", "--no-nanny"))
        until(lambda: len(self.client.nthreads()) == 2)

    def kill_a_busy_worker(self, kind, skip=0):
        """In the background, once it has been given `skip` such jobs; returns that thread."""
        process_ids = self.client.run(os.getpid)
        seen = {address: set() for address in process_ids}

        def busiest():
            for address, keys in self.client.processing().items():
                seen[address].update(key for key in keys if key.startswith(kind))
            return next((process_ids[a] for a, jobs in seen.items() if len(jobs) > skip), None)

        def kill():
            until(busiest)
            process_id = busiest()
            victim = next(worker for worker in self.workers if worker.pid == process_id)
            victim.kill()
            victim.wait()

        thread = threading.Thread(target=kill, daemon=True)
        thread.start()
        return thread


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    loopback = Loopback(tmp_path_factory.mktemp("cluster"))
    yield loopback
    loopback.client.close()
    for process in (*loopback.workers, loopback.scheduler):
        process.kill()
        process.wait()


@pytest.fixture
def cluster(started):
    started.replenish()
    return started


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(reading, "_CHUNK_CHARACTERS", 3000)
    monkeypatch.setattr(processes, "_TRIAL_SECONDS", 0)


@pytest.fixture(params=["shared disk", "separate disks"])
def disks(request, monkeypatch):
    """Call it once the expected result is made: it also breaks the way that is not to be used."""

    def arrange():
        request.getfixturevalue("small_shards")
        monkeypatch.setattr(sections, "_SECTION_BYTES", 3000)
        if request.param == "shared disk":
            monkeypatch.setattr(converting, "read_parts", None)
        else:
            monkeypatch.setattr(clusters, "_stamp", lambda file: (0, 0))
            monkeypatch.setattr(converting, "placed", None)

    return arrange


@pytest.fixture
def annotated(write, tmp_path):
    sentences = [make(f"n{n}") for n in range(1000) for make in (light_verb, coincidence)]
    seen = write("train.cupt", cupt(*sentences[:200], columns=PARSED))
    api.identify_train(seen, output=tmp_path / "model")
    return write("text.cupt", cupt(*sentences, columns=PARSED))


def test_tokenize_survives_a_worker(cluster, world, tmp_path, disks):
    def tokenize(name, **options):
        options |= {"lexicon": world / "mwes.txt", "output": tmp_path / name}
        report = api.tokenize(world / "en.txt", lang="en", **options)
        return report, [path.read_bytes() for path in sorted(tmp_path.glob(f"{name}*"))]

    expected = tokenize("local")
    disks()
    killing = cluster.kill_a_busy_worker("shard", skip=9)
    assert tokenize("spread", scheduler=cluster.address) == expected
    assert expected[0].merged > 1000
    killing.join(5)
    assert not killing.is_alive()
    assert not list(tmp_path.glob(".*"))


@pytest.mark.parametrize("command", ["tag", "tokenize"])
def test_annotated_text_is_shared_out(cluster, annotated, tmp_path, command, request, disks):
    def run(**options):
        model, options = tmp_path / "model", options | {"output": tmp_path / "out"}
        if command == "tag":
            report = api.identify_tag(model, annotated, **options)
        else:
            report = api.tokenize(annotated, lang="en", identifier=model, **options)
        return report, (tmp_path / "out").read_bytes()

    expected = run(threads=1)
    assert (expected[0].mwes if command == "tag" else expected[0].merged) == 1000
    request.getfixturevalue("small_shards")
    assert run(threads=2) == expected
    disks()
    assert run(scheduler=cluster.address) == expected


@pytest.mark.parametrize("suffix", ["", *formats.COMPRESSION_SUFFIXES])
def test_files_of_several_kinds_join_up(cluster, annotated, write, tmp_path, suffix, disks):
    plain = cupt(*["a b c"] * 150, columns="ID FORM")
    files = [write("changing.cupt", plain + "\n" + cupt(*[light_verb()] * 400, columns=PARSED))]
    for number, text in enumerate([plain, plain, cupt(light_verb(), columns=PARSED), plain]):
        files.append(tmp_path / f"{number}.cupt.gz")
        with xopen(files[-1], "w") as file:
            file.write(text)

    def tag(**options):
        output = tmp_path / f"out.cupt{suffix}"
        report = api.identify_tag(tmp_path / "model", files, output=output, **options)
        return report, b"".join(reading.utf8_chunks(output))

    expected = tag()
    assert expected[1].count(b"global.columns") == 5
    disks()
    assert tag(scheduler=cluster.address) == expected


def test_a_run_survives_a_worker(cluster, run_world, finished_run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    killing = cluster.kill_a_busy_worker("task")
    assert len(run_world("out", scheduler=cluster.address).made) == 5
    killing.join(5)
    assert not killing.is_alive()
    assert not list(tmp_path.rglob(".*"))
    for name in ("tokenized/en.txt", "models/de.bin", "space/de/hubness_en.npy"):
        assert (tmp_path / "out" / name).read_bytes() == (finished_run / name).read_bytes()
    assert run_world("out").made == []


@pytest.mark.parametrize(
    ("fault", "cause"), [(b"1\tshort", "expected 6"), (b"\xff", "this is not utf-8")]
)
def test_a_workers_error_names_file_and_line(
    cluster, annotated, tmp_path, request, disks, fault, cause
):
    def refuse(**options):
        with pytest.raises(MwealignError, match=rf"text\.cupt:8001: {cause}"):
            api.identify_tag(tmp_path / "model", annotated, output=tmp_path / "out", **options)

    lines = annotated.read_bytes().split(b"\n")
    annotated.write_bytes(b"\n".join([*lines[:8000], fault, *lines[8000:]]))
    request.getfixturevalue("small_shards")
    refuse(threads=2)
    disks()
    refuse(scheduler=cluster.address)
    assert not (tmp_path / "out").exists()


def test_workers_of_another_version_are_refused(cluster, write, tmp_path, monkeypatch):
    monkeypatch.setattr(clusters, "__version__", "0.0")
    with pytest.raises(MwealignError, match=r"install 0\.0 on all"):
        api.tokenize(write("a", "b"), lang="en", output=tmp_path / "c", scheduler=cluster.address)


def test_an_address_that_is_none(cli, write):
    result = cli("tokenize", write("a", "b"), "--lang", "en", "--scheduler", "nonsense://")
    assert result.returncode == 1
    assert result.stderr.startswith("error: cannot reach a Dask scheduler at nonsense://")


def test_no_worker_process_outlives_a_killed_command():
    script = (
        "import time; from mwealign.parallel.processes import _in_processes\n"
        "for _ in _in_processes(time.sleep, [0, 0, 0, 0, 600, 600], 2): print(flush=True)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        children = psutil.Process(process.pid).children(recursive=True)
        process.kill()
        assert len(children) >= 2
        # Each holds the pipe open for as long as it lives.
        process.communicate(timeout=30)
