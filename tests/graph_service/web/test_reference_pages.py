"""Every signal of Whel's substrate has a page, with the parts that the example lacks."""

from html import unescape

from domain.support import CAVEAT


def test_each_signal_page_shows_its_notices_contradictions_and_leads(substrate):
    shown = {"contradictions": 0, "leads": 0}
    with substrate.client() as client:
        for listed in client.get("/v1/signals").json()["items"]:
            signal = client.get(f"/v1/signals/{listed['id']}").json()
            page = unescape(client.get(f"/signals/{signal['id']}").raise_for_status().text).lower()
            assert all(notice.lower() in page for notice in signal["notices"])
            assert CAVEAT.lower() in page
            assert ("against it" in page) == bool(signal["contradictions"])
            assert all(lead["event"]["name"] in page for lead in signal["graph_support"]["leads"])
            shown["contradictions"] += bool(signal["contradictions"])
            shown["leads"] += bool(signal["graph_support"]["leads"])
    assert all(shown.values())
