"""The Cypher console, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE, overflows

pytestmark = pytest.mark.xdist_group("browser")


def run(page, query, parameters=""):
    page.fill("#field-parameters", parameters)
    page.fill("#field-query", query)
    page.keyboard.press("Control+Enter")


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    return download.value.path().read_text()


def test_numbers_stay_exact_and_downloads_hold_the_rows_beyond_the_page(page):
    page.goto("/cypher")
    run(page, "UNWIND range(1, 1001) AS n RETURN $big + 2 AS big, [4.0] AS phases", '{"big": 9007199254740993}')
    expect(page.locator("#result tbody tr").first.locator("td")).to_have_text(["9007199254740995", "[4.0]"])
    expect(page.locator("#outcome")).to_contain_text("Only the first 1,000 rows")
    assert json.loads(downloaded(page, "Download JSON"))["rows"] == [[9007199254740995, [4.0]]] * 1001
    assert downloaded(page, "Download TSV").splitlines()[1::1000] == ["9007199254740995\t[4.0]"] * 2


def test_a_query_survives_a_reload_and_an_error_points_at_its_place(page):
    page.goto("/cypher")
    page.fill("#field-query", "MATCH (d:Drug)\nRETURN d.nmae")
    page.reload()
    expect(page.locator("#field-query")).to_have_value("MATCH (d:Drug)\nRETURN d.nmae")
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#outcome p")).to_contain_text("Did you mean name?")
    assert page.locator("#outcome pre").inner_text() == "  RETURN d.nmae\n           ^"
    assert page.evaluate("document.activeElement.selectionStart") == len("MATCH (d:Drug)\nRETURN d.")
    shared = page.context.new_page()
    shared.goto(page.url)
    expect(shared.locator("#field-query")).to_have_value("MATCH (d:Drug)\nRETURN d.nmae")


def test_paths_are_drawn_and_the_schema_offers_samples(page):
    page.goto("/cypher?recipe=target-picture")
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#picture [data-label=Drug]")).to_contain_text("DANAZOL")
    expect(page.locator("#result td").first).to_contain_text("DANAZOL –TARGETS→")
    page.set_viewport_size(PHONE)
    assert not overflows(page)
    entry = page.locator("#main-schema li", has=page.get_by_text("Pathway", exact=True))
    entry.locator("summary").click()
    expect(entry).to_contain_text("gene_count")
    entry.get_by_role("button", name="Show some").click()
    expect(page.locator("#picture [data-label=Pathway]").first).to_be_visible()
    page.select_option("#field-graph", "primekg")
    expect(page.locator("#outside-schema").get_by_text("CONTRAINDICATION")).to_be_visible()
