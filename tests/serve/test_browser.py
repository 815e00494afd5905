"""The page of `serve`, in Chromium."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def visit(browser):
    """Open a server's page, which may neither fail nor ask any other server."""
    faults, pages = [], []

    def visit(server, **options):
        pages.append(page := browser.new_page(**options))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("request", lambda r: server.url in r.url or faults.append(r.url))
        page.goto(server.url)
        return page

    expect.set_options(timeout=30_000)
    yield visit
    for page in pages:
        page.close()
    assert not faults


def press(page, *keys, then):
    for key in keys:
        page.keyboard.press(key)
    expect(page.locator("#progress")).to_have_text(then)


def test_corpus_text_is_shown_as_text_in_its_own_direction(serve, visit):
    page = visit(serve(None), viewport={"width": 360, "height": 700})
    page.fill("#query", "Wind Farms")
    sentence = page.locator("blockquote").first
    expect(sentence).to_have_text("The 𐌰 wind farm has <img src=x onerror=alert(1)> in it.")
    assert (sentence.locator("mark").inner_text(), page.locator("img").count()) == ("wind farm", 0)
    page.fill("#query", "חוות רוח")
    expect(sentence.locator("mark")).to_have_text("חוות רוח")
    assert sentence.evaluate("quote => getComputedStyle(quote).direction") == "rtl"
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_review_from_the_keyboard(serve, visit):
    page = visit(server := serve())
    expect(page.locator("h2")).to_have_text("e30")
    assert "<b>e33</b>" in page.inner_text("#rows")
    press(page, "a", then="1 of 4 reviewed · saved")
    expect(page.locator("h2")).to_have_text("e31")
    press(page, "1", "c", *"Wort", "Enter", "r", then="4 of 4 reviewed · saved")
    expected = [("d30", "accepted"), ("d31", "accepted"), ("Wort", "accepted"), ("d33", "rejected")]
    assert server.judgements() == expected
    press(page, "u", "u", then="2 of 4 reviewed · saved")
    assert server.judgements() == [*expected[:2], ("d78", ""), ("d33", "")]

    press(page, "f", *"d3", "Enter", then="2 of 4 reviewed · saved")
    expect(page.locator("#rows > div")).to_have_count(3)
    with page.expect_download() as download:
        page.click("text=TBX")
    termbase = download.value.path().read_text()
    assert (termbase.count("<termEntry"), "<term>d31</term>" in termbase) == (2, True)


def test_a_second_tab_does_not_overwrite_and_no_loss_passes_for_saved(serve, visit):
    server = serve()
    first, second = visit(server), visit(server)
    for page in (first, second):
        expect(page.locator("h2")).to_have_text("e30")
        page.evaluate("window.onfocus = null")
    press(first, "a", then="1 of 4 reviewed · saved")
    second.keyboard.press("r")
    expect(second.locator("#message")).to_contain_text("“e30” was not saved: the row was changed")
    assert server.judgements()[0] == ("d30", "accepted")
    expect(first.locator("h2")).to_have_text("e31")
    server.kill()
    first.keyboard.press("r")
    expect(first.locator("#message")).to_contain_text("“e31” was not saved")
    expect(first.locator("#rows .rejected")).to_have_count(0)


def test_a_long_glossary_has_only_its_visible_rows_in_the_page(serve, visit, write):
    rows = "".join(f"term {n},Wort {n},0.5\n" for n in range(20_000))
    page = visit(serve(write("long.csv", "source,target,confidence\n" + rows)))
    expect(page.locator("h2")).to_have_text("term 0")
    press(page, "End", "a", then="1 of 20,000 reviewed · saved")
    expect(page.locator("#rows .accepted")).to_contain_text("Wort 19999")
    assert page.locator("#rows > div").count() < 50
