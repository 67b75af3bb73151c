"""Signing in, and two people in the curation queue at once, in Chromium."""

import socket
import threading
import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
import uvicorn
from playwright.sync_api import expect
from pydantic import BaseModel

from domain.resolution import Candidate
from domain.review_queue import Flag, Topic
from graph_service.api.app import create_app
from knowledge_graph.jobs.kinds import JobKind, JobOutcome
from knowledge_graph.service import Service
from knowledge_graph.settings import Settings
from stores.workspace import Workspace
from tests.browser import PHONE, overflows, visiting
from tests.team import PASSWORD, add_people, sign_in

pytestmark = pytest.mark.xdist_group("browser")

TOKEN = "a-long-test-token"
METFORMIN = Candidate("CHEMBL.COMPOUND:CHEMBL1431", "METFORMIN")
CONTESTED, LEFT, EXPIRED = FLAGS = [
    Flag(Topic.DRUG_NAME, name, name, "no_match", candidates=(METFORMIN,)) for name in ("zorba", "quilla", "fenna")
]


@pytest.fixture(scope="module")
def server(example, tmp_path_factory):
    whel = example.copy(tmp_path_factory.mktemp("team") / "home")
    add_people(whel, first="curator", second="curator", reader="reader", admin="admin")
    Workspace(whel.home).review.raise_flags("test", FLAGS)
    with whel.serving() as server:
        yield server


@pytest.fixture
def person(chromium, server):
    @contextmanager
    def signed_in(name, then):
        with visiting(chromium, server) as page:
            sign_in(page, name, then)
            yield page

    return signed_in


class Nothing(BaseModel):
    pass


@contextmanager
def serving_in_process(app):
    server = uvicorn.Server(uvicorn.Config(app, log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield SimpleNamespace(base_url=f"http://127.0.0.1:{listener.getsockname()[1]}")
        finally:
            server.should_exit = True
            thread.join()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_conflict_shows_the_others_decision_and_keeps_what_was_typed(person):
    address = f"/review/{CONTESTED.id}"
    with person("first", address) as first, person("second", address) as second:
        second.get_by_label("It means").fill("letrozole")
        second.get_by_label("Note").fill("The trial gave letrozole.")
        press(second, "Reject")
        expect(second.get_by_role("alert")).to_contain_text("Only “Override” records what you typed")

        press(first, "Accept Metformin")
        expect(first.locator(".standing")).to_contain_text("Accepted as Metformin by first")
        press(second, "Override")
        expect(second.get_by_role("alert")).to_contain_text("Accepted as Metformin by first")
        expect(second.get_by_label("It means")).to_have_value("letrozole")

        press(second, "Undo")
        expect(second.locator(".standing")).to_have_count(0)
        press(second, "Override")
        expect(second.locator(".standing")).to_contain_text("Note: The trial gave letrozole.")

        press(first, "Undo")
        expect(first.get_by_role("alert")).to_contain_text("nothing of yours was recorded. Overridden as Letrozole")
        expect(first.locator(".standing")).to_contain_text("by second")


def test_back_shows_the_true_state_and_a_rebuild_applies_it(person):
    with person("first", f"/review/{LEFT.id}") as page:
        page.get_by_role("link", name="What the words mean").click()
        page.wait_for_url("**/glossary")
        ruling = {"item": LEFT.id, "action": "accept"}
        assert page.request.post("/v1/review/decisions", data={"decisions": [ruling]}).ok
        page.go_back()
        expect(page.locator(".standing")).to_contain_text("It reaches the graph at the next rebuild")

        press(page, "Apply to the graph")
        expect(page.locator("[data-job]")).to_be_visible()
        page.reload()
        expect(page.locator("[data-job]")).to_contain_text("is live")
        expect(page.locator("#pending")).to_be_empty()
        assert page.request.get("/v1/support?drug=quilla&condition=pcos").json()["drug"]["ids"] == [METFORMIN.id]


def test_an_ended_session_loses_nothing_that_was_typed(person):
    with person("first", f"/review/{EXPIRED.id}") as page:
        page.get_by_label("Note").fill("Not in the registry.")
        other_tab = page.context.new_page()
        other_tab.goto("/")
        press(other_tab, "Sign out")
        other_tab.wait_for_url("**/sign-in")
        press(page, "Reject")
        expect(page.get_by_role("alert")).to_contain_text("your session has ended")

        other_tab.get_by_label("Name").fill("first")
        other_tab.get_by_label("Password").fill("not the password")
        press(other_tab, "Sign in")
        expect(other_tab.get_by_role("alert")).to_contain_text("not right")
        sign_in(other_tab, "first")
        press(page, "Reject")
        expect(page.locator(".standing")).to_contain_text("Note: Not in the registry.")


def test_a_reader_is_offered_no_decision_and_keeps_their_own_account(person):
    with person("reader", "/review?status=all") as page:
        expect(page.locator("main")).to_contain_text("ask an admin for the curator role")
        assert page.locator("main [data-action]").count() == 0
        page.goto("/account")
        page.get_by_label("What a new token is for").fill("notebook #2")
        press(page, "Make a token")
        expect(page.locator("#issued code")).to_contain_text("whel_")
        token = page.get_by_role("listitem").filter(has_text="notebook #2")
        press(token, "Revoke")
        press(token, "Revoke")
        expect(page.locator("#tokens")).not_to_contain_text("notebook #2")
        page.get_by_label("Current password").fill(PASSWORD)
        page.get_by_label("New password").fill("another long one")
        press(page, "Change the password")
        expect(page.locator("#password-form")).to_contain_text("Your password is changed")


def test_an_admin_manages_people_on_a_phone(person):
    with person("admin", "/people") as page:
        page.set_viewport_size(PHONE)
        page.get_by_label("Name").fill("<b>新人 {x}?")
        page.get_by_label("First password").fill(PASSWORD)
        press(page, "Add")
        card = page.locator("article", has_text="<b>新人 {x}?")
        card.get_by_text("Change or remove").click()
        card.get_by_label("Role").select_option("Reader")
        press(card, "Save")
        expect(card.locator("h2")).to_contain_text("Reader")
        press(card, "Remove")
        press(card, "Remove")
        expect(card).to_have_count(0)
        for path in ("/people", "/account", "/jobs", "/sign-in", f"/review/{EXPIRED.id}"):
            assert page.goto(path).ok, path
            assert not overflows(page), path


def test_files_go_up_and_come_down_and_a_failed_download_is_told(person):
    form = """<form data-action="POST /v1/echo/{id}" data-then="stay" data-done="Sent." data-body='{"a": {"b": 1}}'>
        <input name="id" value="x/y"><input name="a.n" type="number" value="2"><input name="empty">
        <input name="list.0.on" type="checkbox"><input name="ids[]" type="checkbox" value="p" checked>
        <textarea name="lines" data-split>one\n\ntwo</textarea><input name="files" type="file" multiple>
        <button name="choice" value="yes">Send</button></form>
        <p><a href="/v1/review/sssom" data-download="names.tsv">Names</a>
        <a href="/v1/jobs/0" data-download>No</a></p>"""
    with person("first", "/jobs") as page:
        page.locator("main").evaluate("(main, html) => main.innerHTML = html", form)
        page.route("**/v1/echo/*", lambda route: route.fulfill(json={}))
        page.set_input_files("[type=file]", {"name": "é.ris", "mimeType": "text/plain", "buffer": b"\xff\x00"})
        with page.expect_request("**/v1/echo/x%2Fy") as sent:
            press(page, "Send")
        assert sent.value.post_data_json == {
            "a": {"b": 1, "n": 2},
            "list": [{"on": False}],
            "ids": ["p"],
            "lines": ["one", "two"],
            "files": [{"name": "é.ris", "content": "/wA="}],
            "choice": "yes",
        }
        expect(page.get_by_role("status")).to_have_text("Sent.")
        with page.expect_download() as saved:
            page.get_by_role("link", name="Names").click()
        assert (saved.value.suggested_filename, saved.value.path().read_text()[:10]) == ("names.tsv", "#curie_map")
        page.get_by_role("link", name="No", exact=True).click()
        expect(page.get_by_role("alert")).to_contain_text("There is no job")


def test_the_servers_token_works_in_the_login_box_and_on_the_page(chromium, example, tmp_path):
    whel = example.copy(tmp_path / "home").with_env(WHEL_API_TOKEN=TOKEN)
    Workspace(whel.home).review.raise_flags("test", FLAGS)
    with whel.serving() as server:
        with visiting(chromium, server, http_credentials={"username": "anyone", "password": TOKEN}) as page:
            page.goto(f"/review/{LEFT.id}")
            page.get_by_label("Your name").fill("first")
            press(page, "Reject")
            expect(page.locator(".standing")).to_contain_text("Rejected by first")
        with visiting(chromium, server) as page:
            page.goto("/sign-in?next=/jobs")
            page.get_by_label("The server's token").fill(TOKEN)
            press(page, "Use the token")
            expect(page.locator("h1")).to_have_text("Jobs")


def test_a_job_can_be_cancelled_and_run_again_from_its_widget(chromium, tmp_path):
    released = threading.Event()

    def count(service, parameters, progress):
        while not released.wait(0.01):
            progress("Counting", done=time.monotonic_ns() % 100, total=100)
        return JobOutcome("All counted.")

    kind = JobKind(name="count", parameters=Nothing, run=count, title=lambda _: "Count", subject=lambda _: "graph")
    app = create_app(Service(Settings(home=tmp_path)))
    with serving_in_process(app) as server, visiting(chromium, server) as page:
        app.state.jobs.start(kind, Nothing())
        page.goto("/review")
        expect(page.locator("[data-job]")).to_contain_text("of 100")
        page.get_by_role("button", name="Cancel").click(delay=1500)  # progress arrives while the button is held
        expect(page.locator("[data-job]")).to_contain_text("Cancelled. Its last step was: Counting")
        released.set()
        press(page, "Run it again")
        expect(page.locator("[data-job]")).to_contain_text("All counted.")
