"""The Semantic Scholar client, against invented replies."""

import json
from contextlib import contextmanager

from adapters.http import HttpPolicy
from adapters.literature.semantic_scholar import SemanticScholar
from tests.harness import loopback

PAPER = {
    "paperId": "a1",
    "externalIds": {"PubMed": 90000001, "DOI": "10.5555/Invented.1"},
    "title": "Danazol <i>versus</i> placebo",
    "abstract": None,
    "venue": "",
    "year": 2015,
}


@contextmanager
def scholar_with(respond):
    with loopback(respond) as url:
        scholar = SemanticScholar(url, HttpPolicy(wait_scale=0))
        with scholar.http:
            yield scholar


def test_a_hit_is_plain_text_and_a_withheld_abstract_is_empty():
    with scholar_with(lambda request: request.reply({"total": 1, "data": [PAPER]})) as scholar:
        (hit,) = scholar.search(["danazol", "pain"], limit=10)
    paper = hit.publication
    assert (paper.title, paper.pmid, paper.doi) == ("Danazol versus placebo", "90000001", "10.5555/invented.1")
    assert (paper.sections, paper.container, paper.years) == ((), None, (2015,))


def test_papers_that_are_counted_but_not_sent_are_asked_for_again():
    replies = [{"total": 1}, {"total": 1, "data": [PAPER]}]
    with scholar_with(lambda request: request.reply(replies.pop(0))) as scholar:
        assert [hit.paper_id for hit in scholar.search(["danazol"], limit=10)] == ["a1"]


def test_an_unknown_paper_and_a_withheld_reference_list_are_left_out():
    known = {
        "a1": {"paperId": "a1", "references": [{"paperId": "b2"}, {"paperId": None}]},
        "b2": {"paperId": "b2", "references": None},
    }

    def respond(request):
        request.reply([known.get(paper_id) for paper_id in json.loads(request.body)["ids"]])

    with scholar_with(respond) as scholar:
        assert scholar.references(["a1", "b2", "unknown"]) == {"a1": {"b2"}}
