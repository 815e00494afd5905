"""The JSON API of `serve`, and what it keeps on disk."""

import io
import shutil
from pathlib import Path

import openpyxl
import pytest
from translate.storage.tbx import tbxfile

from mwealign import MwealignError, api
from mwealign.dictionary.review import load_verdicts

ACCEPT, REJECT = {"revision": 0, "verdict": "accepted"}, {"revision": 0, "verdict": "rejected"}


def test_a_lookup_finds_its_language_and_gives_what_translate_does(serve, served_space):
    server = serve(None)
    status, answer = server.ask("/api/translate?q=d30&k=3")
    (expected,) = api.translate(served_space, "d30", source="de", target="en", k=3)
    assert (status, answer["source"], answer["target"]) == (200, "de", "en")
    assert [found["text"] for found in answer["translations"]] == [t.text for t in expected]
    for path in ("translate?q=", "translate?q=a&k=0", "translate?q=a&from=fr", "glossary"):
        status, refusal = server.ask(f"/api/{path}")
        assert (status, list(refusal)) == (400, ["error"])


def test_other_sites_are_refused(serve):
    server = serve()
    for headers in (
        {"Host": f"other.example:{server.port}"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site"},
    ):
        assert server.ask("/api/glossary", **headers)[0] == 403
        assert server.ask("/api/glossary/0", ACCEPT, **headers)[0] == 403
    assert server.ask("/api/glossary/0", ACCEPT, Content_Type="text/plain")[0] == 415
    assert server.ask("/api/glossary/0", ACCEPT | {"target": "x" * 70_000})[0] == 413
    for bad in ({"verdict": "accepted"}, ACCEPT | {"verdict": "so-so"}, ACCEPT | {"target": 1}):
        assert server.ask("/api/glossary/0", bad)[0] == 400
    assert not any(verdict for _, verdict in server.judgements())


def test_saved_verdicts_outlive_a_kill_and_steer_lookups(serve, served_space, glossary):
    before, server = glossary.read_bytes(), serve()
    assert server.ask("/api/glossary/0", REJECT)[0] == 200
    assert server.ask("/api/glossary/1", ACCEPT | {"target": "Mein Wort"})[0] == 200
    with pytest.raises(MwealignError, match=r"another `mwealign serve` has this glossary open"):
        api.serve(served_space, glossary=glossary, port=0)
    server.kill()
    with Path(f"{glossary}.verdicts.jsonl").open("a") as journal:
        journal.write('{"format": 1, "languages": ["en", "d')  # as if killed in mid-line

    server = serve()
    assert server.ask("/api/glossary/2", ACCEPT)[0] == 200
    expected = [("d30", "rejected"), ("Mein Wort", "accepted"), ("d78", "accepted"), ("d33", "")]
    assert server.judgements() == expected
    rejected, approved = (
        server.ask(f"/api/translate?q={term}")[1]["translations"] for term in ("e30", "e31")
    )
    assert "d30" not in [found["text"] for found in rejected]
    assert (approved[0]["text"], approved[0]["approved"]) == ("Mein Wort", True)
    assert glossary.read_bytes() == before
    verdicts = {("e30", "d30"): False, ("e31", "Mein Wort"): True, ("e32", "d78"): True}
    assert load_verdicts([glossary], "en", "de", "utf-8") == verdicts


def test_downloads_open_in_other_programs(serve):
    server = serve()
    assert server.ask("/api/glossary.tbx?verdict=accepted")[0] == 400
    server.ask("/api/glossary/1", ACCEPT | {"target": "=1+1"})
    sheet = openpyxl.load_workbook(io.BytesIO(server.ask("/api/glossary.xlsx")[1])).active
    assert [cell.value for cell in sheet[3]][:4] == ["e31", "=1+1", None, "accepted"]
    assert (sheet.max_row, sheet["B3"].data_type) == (5, "s")
    units = tbxfile.parsestring(server.ask("/api/glossary.tbx?verdict=accepted")[1]).units
    assert [(unit.source, unit.target) for unit in units] == [("e31", "=1+1")]


def test_a_stored_journal_opens(glossary):
    shutil.copy(Path(__file__).parent / "stored/format-1.jsonl", f"{glossary}.verdicts.jsonl")
    verdicts = {("e31", "d77"): False, ("e31", "d31"): True, ("gone", "weg"): True}
    assert load_verdicts([glossary], "en", "de", "utf-8") == verdicts
