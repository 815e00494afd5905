import json
import re
import subprocess
import sys
from http.client import HTTPConnection

import pytest

import mwealign
from mwealign import api

SENTENCES = {
    "en": ["The 𐌰 wind farm has <img src=x onerror=alert(1)> in it."],
    "de": ["חוות רוח גדולה עומדת ליד הים."],
}
GLOSSARY = "source,target,confidence\ne30,d30,0.9\ne31,d77,0.2\ne32,d78,0.3\n<b>e33</b>,d33,0.85\n"


class Server:
    """`mwealign serve` in a process of its own, on a free port of this computer."""

    def __init__(self, *arguments):
        command = [sys.executable, "-m", "mwealign", "serve", *map(str, arguments), "--port", "0"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url, port = re.search(
            r"(http://[\d.]+:(\d+)/)", self.process.stdout.readline()
        ).groups()
        self.port = int(port)

    def ask(self, path, body=None, **headers):
        """The status, and the JSON or else the bytes."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        given = {"Content-Type": "application/json"} | {
            name.replace("_", "-"): value for name, value in headers.items()
        }
        connection.request("POST" if body else "GET", path, body and json.dumps(body), given)
        with connection.getresponse() as response:
            data, is_json = response.read(), "json" in response.headers["Content-Type"]
        connection.close()
        return response.status, json.loads(data) if is_json else data

    def judgements(self):
        return [(row["target"], row["verdict"]) for row in self.ask("/api/glossary")[1]]

    def kill(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture(scope="session")
def served_space(finished_run, world, tmp_path_factory):
    output = tmp_path_factory.mktemp("served") / "space"
    corpora = {
        language: [world / f"{language}.txt", mwealign.Texts(lines * 30)]
        for language, lines in SENTENCES.items()
    }
    return api.adapt(finished_run / "space", corpora, output=output).space


@pytest.fixture
def glossary(write):
    return write("g.csv", GLOSSARY)


@pytest.fixture
def serve(served_space, glossary):
    servers = []

    def serve(file=glossary):
        servers.append(Server(served_space, *["--glossary", file] * bool(file)))
        return servers[-1]

    yield serve
    for server in servers:
        if server.process.returncode is None:
            server.kill()
