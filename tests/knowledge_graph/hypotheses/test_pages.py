"""The Hypotheses pages, in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE, launched, overflows, visiting

pytestmark = pytest.mark.xdist_group("browser")


@pytest.fixture(scope="module")
def page(example):
    with example.serving() as server, launched() as chromium, visiting(chromium, server) as page:
        yield page


def test_a_row_opens_into_its_chains_and_a_printable_brief(page):
    page.goto("/hypotheses?condition=adenomyosis&gene=PGR")
    page.get_by_label("Target gene").fill("")
    page.get_by_role("button", name="Apply").click()
    row = page.locator(".mechanisms > tbody", has_text="Progesterone receptor agonist")
    expect(row.locator(".pregnancy").first).to_be_visible()
    expect(row.locator(".chain-diagram")).to_be_hidden()
    row.locator("summary").first.click()
    expect(row.locator(".chain-diagram")).to_contain_text("Endometriosis")
    with page.expect_download() as download:
        page.get_by_role("link", name="XLSX").click()
    assert download.value.suggested_filename == "shortlist-adenomyosis.xlsx"

    row.get_by_role("link", name="Open a printable brief").click()
    answer = page.request.get("/v1/shortlist?condition=adenomyosis&gene=PGR").json()
    expect(page.locator("main")).to_contain_text(answer["snapshot"])
    expect(page.locator(".chain-list > li")).to_have_count(answer["items"][0]["chain_count"])


def test_a_drug_that_is_left_out_is_explained_and_its_filter_can_be_lifted(page):
    page.goto("/hypotheses?condition=endometriosis&drug=estradiol")
    expect(page.locator(".empty")).to_contain_text("acts against the direction that helps")
    page.locator("li", has_text="Opposed:").get_by_role("link", name="Lift this filter").click()
    expect(page.locator(".mechanisms .badge.bad").first).to_contain_text("Opposed")
    expect(page.get_by_label("Opposed")).to_be_checked()


def test_the_comparison_shows_where_a_mechanism_is_opposed_and_why(page):
    page.goto("/hypotheses/conditions")
    row = page.locator("tr", has_text="Estrogen receptor alpha agonist")
    expect(row).to_contain_text("Approved")
    row.get_by_role("link", name="Opposed").first.click()
    expect(page.locator(".note.warn")).to_contain_text("not on the shortlist")


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("/hypotheses?condition=pcos&source_condition=pcos", "itself"),
        ("/hypotheses?condition=pcos&include=nothing", "no choice for include"),
        ("/hypotheses?condition=no-such", "no-such"),
    ],
)
def test_an_invalid_choice_keeps_the_form(page, address, said):
    page.goto(f"{address}&drug=<b>danazol")
    expect(page.locator("main .note.bad")).to_contain_text(said)
    expect(page.locator("#field-drug")).to_have_value("<b>danazol")


@pytest.mark.parametrize("path", ["/hypotheses?gene=GNRHR&", "/hypotheses/conditions?", "/hypotheses/drugs?"])
def test_a_page_fits_a_phone_and_names_no_command_flag(page, path):
    page.set_viewport_size(PHONE)
    page.goto(f"{path}condition=endometriosis")
    assert not overflows(page)
    text = page.locator("main").text_content()
    assert not any(flag in text for flag in ("--", "include_clinical", "min_phase", "untested"))
