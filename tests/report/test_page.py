from itertools import combinations

import pytest

from mwealign import api

MARKUP = "<img src=x onerror=alert(1)> e5"


@pytest.fixture
def visit(browser, tmp_path):
    """Open a report, which may neither fail nor ask for anything else."""
    page, faults, path = browser.new_page(), [], tmp_path / "report.html"
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: faults.append(request.url))

    def visit(run, **options):
        report = api.report(run, output=path, **options)
        page.goto(path.as_uri())
        return page, report.evaluation

    yield visit
    assert faults == [path.as_uri()]


def test_scores_map_and_search(visit, finished_run, world):
    page, result = visit(finished_run, dictionary=world / "test.txt", expressions=["e3 e43", "e30"])
    assert page.inner_text("h1") == "English to German"
    assert f"{result.mrr:.1f}" in page.inner_text("#scores")
    assert f"{result.comparison.baseline['1']:.1f}" in page.inner_text("#comparison")
    assert page.locator("svg text").all_text_contents() == ["e3 e43", "e30", "d103", "d30"]

    rows = page.locator("#rows tr:visible")
    assert rows.count() == 20
    page.fill("#search", "E3_E43")
    assert (rows.count(), rows.locator("mark").inner_text()) == (1, "d103")
    page.fill("#search", "")
    page.select_option("#outcome", "first")
    assert rows.count() == round(20 * result.precision["1"] / 100)


def test_a_long_table_unfolds(visit, noisy):
    page, _ = visit(noisy, dictionary=noisy / "test.txt")
    assert "no baseline" in page.inner_text("#comparison")
    assert page.inner_text("#shown") == "1,500 of 1,500"
    page.click("#more")
    assert page.locator("#rows tr:visible").count() == 200


def test_the_map_marks_wrong_pairs_and_no_labels_collide(visit, finished_run, write):
    test = write("t.tsv", "e30\td30\ne31\td77\n")
    page, _ = visit(finished_run, dictionary=test, expressions=[f"e{n}" for n in range(100)])
    labels = page.locator("svg text")
    assert [text for text in labels.all_text_contents() if "✗" in text] == ["✗ e31"]
    assert page.locator("line.wrong").count() == 1
    boxes = labels.evaluate_all("texts => texts.map(text => text.getBoundingClientRect())")
    assert len(boxes) > 180
    for a, b in combinations(boxes, 2):
        is_beside = a["right"] <= b["left"] or b["right"] <= a["left"]
        assert is_beside or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]


def test_markup_stays_text(visit, finished_run):
    test = [("e30", "d30"), ("e31", MARKUP)]
    page, _ = visit(finished_run, dictionary=test, expressions=[MARKUP])
    assert page.locator("img").count() == 0
    assert MARKUP in page.locator("svg text").all_text_contents()
    assert "onerror" in page.inner_text("#rows")
