import shutil

import needs
import pytest
from playwright.sync_api import sync_playwright

from mwealign import api

MARKUP = "<img src=x onerror=alert(1)> e5"


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        needs.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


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


def test_markup_stays_text(visit, finished_run, write):
    test = write("t.tsv", f"e30\td30\ne31\t{MARKUP}\n")
    page, _ = visit(finished_run, dictionary=test, expressions=[MARKUP])
    assert page.locator("img").count() == 0
    assert MARKUP in page.locator("svg text").all_text_contents()
    assert "onerror" in page.inner_text("#rows")
