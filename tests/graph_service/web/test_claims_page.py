import pytest

from tests.browser import PHONE, overflows, visiting
from tests.claim_servers import CLAIM, CONTRADICTS, Paper, claim_world

pytestmark = pytest.mark.xdist_group("browser")

SPEAKER = "<img src=x onerror=alert(1)>"


def test_a_claim_is_checked_saved_and_regraded_in_the_browser(chromium, example, tmp_path):
    with (
        claim_world() as world,
        example.copy(tmp_path / "home").with_env(**world.env).serving() as server,
        visiting(chromium, server, viewport=PHONE) as page,
    ):
        page.goto("/claims")
        page.get_by_label("Check a claim").fill(CLAIM)
        page.get_by_label("Who said it").fill(SPEAKER)
        page.get_by_role("button", name="Check").click()
        page.get_by_role("button", name="Save and follow").click()
        page.get_by_role("button", name="Stop following").wait_for()
        assert all(text in page.inner_text("main") for text in ("Well supported", "77 of 100", SPEAKER))
        assert not overflows(page)

        world.papers.append(Paper(4, CONTRADICTS, 5000))
        world.both("contradicted")
        page.get_by_role("button", name="Grade again").click()
        page.get_by_text("Not supported").first.wait_for()
        page.goto("/claims?verdict=well_supported&speaker=")
        assert all(
            t in page.inner_text("main") for t in ("Earlier: well supported", "Added: Trial 4", "No claims here")
        )
        assert not overflows(page)
