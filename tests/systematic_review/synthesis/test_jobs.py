"""A review's long steps as jobs."""

import threading

from tests.anthropic_server import anthropic_server
from tests.harness import loopback, wait_for
from tests.systematic_review.stages.library import judged, nbib, show, take
from tests.systematic_review.synthesis.reviews import literature


def start(client, kind, **parameters):
    return client.post(f"/v1/jobs/study-{kind}", json={"study": "r", **parameters})


def ended(client, started):
    def job():
        return client.get(f"/v1/jobs/{started.json()['id']}").json()

    wait_for(lambda: job()["state"] not in ("queued", "running"))
    return job()


def review(whel):
    whel.run("study", "new", "--id", "r", "--population", "pregnancy", "--intervention", "exercise")
    return whel


def test_work_that_cannot_succeed_is_refused_at_once(whel):
    with review(whel).client() as client:
        assert start(client, "screening").status_code == 503
        assert "no outcome" in start(client, "extraction").json()["detail"]
        assert "quotation mark" in start(client, "search", pubmed_query='"pain').json()["detail"]
        assert start(client, "retrieval", study="none").status_code == 404


def test_a_search_whose_source_is_down_fails_visibly_and_keeps_the_rest(whel):
    services = literature()
    services.pages = {}
    with loopback(services.respond) as services.url, review(whel).with_env(**services.env).client() as client:
        job = ended(client, start(client, "search"))
    assert job["state"] == "failed" and "PubMed gave 4 records" in job["message"]
    assert show(whel)["flow"]["records"] == 4


def test_cancelled_screening_keeps_its_decisions_and_goes_on_from_there(whel):
    take(review(whel), "".join(nbib(number, f"Paper {number}", AB="Text.") for number in range(1, 61)))
    cancelled = threading.Event()

    def answer(asked):
        if "Paper 55" in asked.user:
            cancelled.wait(60)
            threading.Event().wait(0.3)  # a job looks for a cancellation four times a second
        return judged("yes", 0.9)

    with anthropic_server(answer) as model, whel.with_env(**model.env).client() as client:
        started = start(client, "screening")
        wait_for(lambda: client.get("/v1/studies/r").json()["flow"]["unscreened"] == 10)
        client.post(f"/v1/jobs/{started.json()['id']}/cancel", json={})
        cancelled.set()
        assert ended(client, started)["state"] == "cancelled"
        assert ended(client, start(client, "screening"))["state"] == "succeeded"
    assert show(whel)["flow"]["sought"] == 60 and len(model.asked) == 60
