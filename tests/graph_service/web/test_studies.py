import pytest
from playwright.sync_api import expect

from tests.browser import PHONE, overflows, visiting
from tests.systematic_review.synthesis.reviews import ID, NCT, enter, start

pytestmark = pytest.mark.xdist_group("browser")


def test_a_review_is_screened_pooled_and_drafted_in_the_explorer(chromium, example, tmp_path):
    whel = start(example.copy(tmp_path / "home"))
    enter(whel, "Cedar 2016", 40, 120, 62, 118)
    with whel.serving() as server, visiting(chromium, server, viewport=PHONE) as page:
        page.goto("/studies")
        page.get_by_role("link", name="Danazol in Endometriosis").click()
        expect(page.get_by_text("Studies included (n = 3)")).to_be_visible()

        page.get_by_role("link", name="Screening").click()
        page.get_by_label("Your name").fill("second reader")
        record = page.locator("article", has_text="Damson 2019")
        record.get_by_role("button", name="Undo").click()
        record.get_by_label("Reason").fill("<b>after surgery</b>")
        record.get_by_role("button", name="Exclude").click()
        expect(record).to_contain_text("<b>after surgery</b>")

        page.get_by_role("link", name="Extraction").click()
        page.get_by_role("button", name="Extract all outcomes").click()
        expect(page.get_by_role("row", name=NCT)).to_contain_text("Extracted")

        page.get_by_role("link", name="Results").click()
        page.get_by_role("button", name="Pool all outcomes").click()
        expect(page.get_by_text("from 2 trials")).to_be_visible()
        assert not overflows(page)
        page.get_by_role("button", name="Forest").click()
        page.get_by_label("Audience").select_option("patient")
        page.get_by_role("button", name="Draft").click()
        expect(page.get_by_text("danazol did better than placebo").first).to_be_visible()
        assert not overflows(page)
        assert server.get(page.get_by_role("link", name="DOCX").get_attribute("href")).content.startswith(b"PK")
        assert server.get(f"/studies/{ID}/extraction?trial=none").status_code == 404
