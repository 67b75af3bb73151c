import pytest
from playwright.sync_api import expect

from tests.browser import PHONE, overflows, visiting
from tests.claim_servers import CLAIM, CONTRADICTS, Paper, claim_world
from tests.team import add_people, sign_in

pytestmark = pytest.mark.xdist_group("browser")

SPEAKER = "<img src=x onerror=alert(1)>"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def shows(page, *texts):
    for text in texts:
        expect(page.locator("main")).to_contain_text(text)
    assert not overflows(page)


def test_two_people_check_settle_and_follow_a_claim(chromium, example, tmp_path):
    whel = example.copy(tmp_path / "home")
    add_people(whel, first="curator", second="curator")
    with (
        claim_world() as world,
        whel.with_env(**world.env).serving() as server,
        visiting(chromium, server) as first,
        visiting(chromium, server, viewport=PHONE) as second,
    ):
        sign_in(first, "first", "/claims")
        sign_in(second, "second", "/claims")

        # A running check reads as one, and cancelling it publishes nothing.
        world.second.grade = "moderate"
        world.second_may_answer.clear()
        first.get_by_label("Check a claim").fill(CLAIM)
        first.get_by_label("Who said it").fill(SPEAKER)
        press(first, "Check")
        shows(first, "Asking both graders")
        second.reload()
        second.get_by_role("link", name=CLAIM, exact=True).click()
        shows(second, "Being checked", "Asking both graders")
        press(first, "Cancel")
        shows(first, "Stopping")
        world.second_may_answer.set()
        shows(first, "Cancelled")
        shows(second, "stopped before it ended")

        press(second, "Grade again")
        shows(second, "In review: no verdict", SPEAKER)
        press(second, "Save and follow")
        shows(second, "Stop following")
        expect(second.locator("main .tag")).to_have_count(1)

        first.get_by_role("link", name="Saved", exact=True).click()
        shows(first, "No claims here")
        first.get_by_role("link", name="In review", exact=True).click()
        first.get_by_role("link", name=CLAIM, exact=True).click()
        first.get_by_role("link", name="curation queue", exact=True).click()
        shows(first, "The trials are strong evidence.", "The trials are moderate evidence.", Paper(3).title)
        item = first.url
        press(first, "Take the first grader's grades")
        press(first, "Undo")
        first.get_by_label("Evidence", exact=True).select_option("contradicted")
        first.get_by_label("Risk of acting on it").select_option("low")
        press(first, "Publish these grades")
        shows(first, "Overridden")
        first.get_by_role("link", name="The claim and its history").click()
        shows(first, "Not supported", "so none is given")

        press(second, "Grade again")
        shows(second, "that first decided on")
        assert second.inner_text("main").count("(first)") == 3

        world.papers.append(Paper(4, CONTRADICTS, 5000))
        world.both("moderate")
        press(second, "Grade again")
        shows(second, "Added: Trial 4")
        second.goto("/claims?saved=true")
        shows(second, "Earlier: not supported", "Partially supported")
        first.goto(item)
        shows(first, "graded again")
        expect(first.locator("main button")).to_have_count(0)

        first.goto("/claims")
        assert "Changes to saved claims" not in first.inner_text("main")
        world.papers = []
        first.get_by_label("Check a claim").fill("Metfromin improves ovulation in PCOS.")
        press(first, "Check")
        shows(first, "If you meant metformin", "Not understood")
        first.get_by_text("Or all the claims of a transcript").click()
        first.get_by_label("Transcript, as plain text").fill("Guest: Good morning.")
        press(first, "Find and grade its claims")
        shows(first, "Found 0 claims")
