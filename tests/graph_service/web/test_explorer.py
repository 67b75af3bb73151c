"""The explorer, over HTTP and in Chromium."""

from dataclasses import replace
from html import unescape

import pytest
from playwright.sync_api import expect

from domain import outside_graphs as outside
from domain import published, signals, support
from domain.grades import CapCause
from domain.support import CAVEAT
from graph_service.web.formats import is_web_address
from graph_service.web.words import WORDS
from tests.browser import PHONE, overflows, visiting

pytestmark = pytest.mark.xdist_group("browser")

MARKUP = """<img src=x onerror=alert(1)>"'</td><b>bold</b>"""
PAGES = ["/", "/signals", "/lookup?drug=metformin&condition=pcos", "/lookup?drug=SSRIs", "/hypotheses", "/cypher"]
PAGES += ["/signals/EXAMPLE-02", "/conditions", "/conditions/pcos", "/drugs/metformin", "/genes/PGR"]


def test_every_code_has_plain_words():
    vocabularies = {
        "tag": support.Tag,
        "level": support.Level,
        "reason": support.SilenceReason,
        "basis": support.Basis,
        "tier": signals.Tier,
        "band": signals.Band,
        "pipeline": signals.Pipeline,
        "outside": outside.Outcome,
        "finding": signals.Direction,
        "cap_cause": CapCause,
        "curation": published.CurationClass,
        "published_direction": published.PublishedDirection,
        "label_relationship": published.LabelRelationship,
    }
    assert {name: set(WORDS[name]) for name in vocabularies} == {
        name: set(codes) for name, codes in vocabularies.items()
    }


def test_only_web_addresses_become_links():
    assert is_web_address("HTTPS://example.org/a?b=c")
    assert not any(map(is_web_address, [None, "javascript:alert(1)//http://a", "data:text/html,x", "//a.org", "/a"]))


def test_each_signal_page_shows_its_notices_and_the_caveat(example_server):
    for signal in example_server.get("/v1/signals").json()["items"]:
        response = example_server.get(f"/signals/{signal['id']}")
        assert "default-src 'none'" in response.headers["content-security-policy"]
        for words in (*signal["notices"], CAVEAT, "not medical advice"):
            assert words.lower() in unescape(response.text).lower()


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/signals/nothing", 404, "There is no signal"),
        ("/signals?tier=best", 422, "cannot be answered"),
        ("/lookup?drug=danazol&condition=gout", 404, "does not cover that condition"),
        ("/nowhere", 404, "no page at this address"),
    ],
)
def test_errors_are_pages(example_server, path, status, words):
    response = example_server.get(path, headers={"Accept": "text/html"})
    assert (response.status_code, response.headers["content-type"][:9]) == (status, "text/html")
    assert words in response.text


def test_without_a_graph_the_page_says_how_to_build_one(whel):
    with whel.client() as client:
        assert "No graph has been built yet" in client.get("/").text
        assert client.get("/v1/signals", headers={"Accept": "text/html"}).json()["status"] == 503
        assert "/signals" not in client.get("/openapi.json").json()["paths"]


def test_filters_go_into_the_address(page, example_server):
    page.goto("/signals")
    page.get_by_label("Evidence tier").select_option("strong")
    page.get_by_role("button", name="Apply", exact=True).click()
    page.wait_for_url("**tier=strong*")
    expect(page.locator("tbody tr")).to_have_count(example_server.get("/v1/signals?tier=strong").json()["total"])


def test_going_back_leaves_the_form_agreeing_with_the_list(page):
    page.goto("/signals?tier=strong")
    page.get_by_label("Evidence tier").select_option("emerging")
    page.get_by_label("Search").fill("danazol")
    page.get_by_role("button", name="Apply", exact=True).click()
    page.wait_for_url("**tier=emerging*")
    page.go_back()
    expect(page.locator("tbody .tier").first).to_have_text("Strong")
    expect(page.get_by_label("Evidence tier")).to_have_value("strong")
    expect(page.get_by_label("Search")).to_have_value("")


def test_sorting_and_applying_keep_a_repeated_filter(page):
    page.goto("/signals?condition=pmdd&condition=vulvodynia")
    page.get_by_role("link", name="Intervention").click()
    page.get_by_role("button", name="Apply", exact=True).click()
    page.wait_for_url("**q=&*")
    expect(page.locator("tbody tr")).to_have_count(6)
    expect(page.locator("tbody th a").first).to_have_text("Amitriptyline")


def test_a_guess_leads_to_a_page_that_is_headed_by_a_name(page):
    page.goto("/lookup?drug=danazl&condition=endometrosis")
    assert "does not cover" not in page.content()
    page.get_by_role("link", name="Endometriosis").click()
    page.get_by_role("link", name="Danazol").click()
    expect(page.locator("#support h2")).to_have_text("Danazol and Endometriosis")
    page.goto("/lookup?drug=CHEMBL.COMPOUND:CHEMBL1479")
    expect(page.locator("#support h2")).to_have_text("Danazol")


def test_on_a_phone_the_button_can_be_tapped_while_conditions_are_suggested(chromium, example_server):
    with visiting(chromium, example_server, viewport=PHONE, has_touch=True) as page:
        page.goto("/lookup")
        page.fill("#field-drug", "danazol")
        page.tap("#field-condition")
        expect(page.locator("#field-condition-options")).to_be_visible()
        page.get_by_role("button", name="Look up").tap()
        expect(page.locator("#support h2")).to_have_text("Danazol")


def test_the_apis_reference_loads_nothing_from_another_host(page, example_server):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/docs")
    page.get_by_text("/v1/coverage", exact=True).click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("endometriosis")
    assert [url for url in asked if not url.startswith((str(example_server.base_url), "data:", "blob:"))] == []


def test_look_up_by_keyboard_draws_a_grouped_complex_and_a_circular_link(page):
    page.goto("/lookup?condition=pcos")
    page.locator("#field-drug").fill("metf")
    expect(page.get_by_role("listbox").get_by_role("option").first).to_contain_text("Metformin")
    for key in ("ArrowDown", "Enter", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".diagram svg .warning").first).to_contain_text("circular")
    expect(page.locator(".box.target", has_text="complex I")).to_have_count(1)


def test_the_console_runs_a_recipe_shows_markup_as_text_and_refuses_a_write(page):
    page.goto("/cypher")
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#result tbody tr").first).to_be_visible()
    page.fill("#field-parameters", "")
    page.fill("#field-query", "RETURN '<b>bold</b>' AS text")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#result td")).to_have_text(["<b>bold</b>"])
    page.fill("#field-query", "CREATE (:Drug {id: 'x'})")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#outcome.bad")).to_contain_text("CREATE")


def test_hypotheses_are_labelled_and_have_no_tier(page):
    page.goto("/hypotheses?condition=endometriosis")
    expect(page.locator(".hypothesis").first).to_contain_text("Hypothesis, not evidence")
    assert page.locator(".tier").count() == 0


def test_no_page_scrolls_sideways_on_a_phone(page):
    page.set_viewport_size(PHONE)
    for path in (*PAGES, "/review", "/glossary"):
        assert page.goto(path).ok, path
        assert not overflows(page), path


def test_markup_in_a_name_stays_text_and_can_be_decided_and_undone(chromium, example, tmp_path):
    with example.copy(tmp_path / "home").serving() as server, visiting(chromium, server) as page:
        rulings = [{"item": MARKUP, "topic": "drug_name", "action": "reject", "note": MARKUP}]
        made = server.post("/v1/review/decisions", json={"reviewer": "first", "decisions": rulings}).json()["items"][0]
        page.goto(f"/review/{made['id']}")
        expect(page.locator(".item h2 a")).to_have_text(MARKUP)
        page.fill("#reviewer", "second")
        page.get_by_role("button", name="Undo").click()
        page.get_by_label("It means").first.fill("metformin")
        page.keyboard.press("Tab")
        page.get_by_role("button", name="Override").click()
        expect(page.locator(".note.good")).to_contain_text("Overridden as Metformin by second")
        assert server.get(f"/v1/review/{made['id']}").json()["status"] == "overridden"
        page.goto("/lookup")
        page.fill("#field-drug", MARKUP)
        page.keyboard.press("Enter")
        expect(page.locator("#support h2")).to_have_text(MARKUP)


def test_markup_in_a_signal_and_its_quote_stays_text(page, example, monkeypatch):
    """The example has no quotes, so one is put into the answer that the page is made from."""
    from graph_service.wiring import signal_detail
    from knowledge_graph.signals.views import ClaimView, DocumentView

    document = DocumentView("d", signals.Pipeline.PUBMED, MARKUP, MARKUP, "javascript:alert(1)")
    claim = ClaimView("c", MARKUP, MARKUP, None, None, None, None, None, False, document)
    monkeypatch.setattr(
        "graph_service.web.pages.signals.signal_detail",
        lambda *asked: replace(signal_detail(*asked), drug=MARKUP, claims=(claim,)),
    )
    with example.client() as client:
        page.set_content(client.get(f"/signals/{client.get('/v1/signals').json()['items'][0]['id']}").text)
    expect(page.locator("h1")).to_contain_text(MARKUP)
    expect(page.locator("blockquote")).to_have_text(MARKUP)
    assert page.locator("main img, main b, #quotes a").count() == 0
