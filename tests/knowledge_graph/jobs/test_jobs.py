"""Jobs through the API, with kinds of the test's own."""

import threading
from contextlib import contextmanager
from dataclasses import replace

import pytest
from fastapi.testclient import TestClient
from pydantic import BaseModel

from domain.errors import InputError
from graph_service.api.app import create_app
from knowledge_graph.jobs.kinds import JobKind, JobOutcome
from knowledge_graph.jobs.runner import MAX_RESTARTS, MAX_RUNNING
from knowledge_graph.service import Service
from knowledge_graph.settings import Settings
from tests.harness import wait_for


class Counting(BaseModel):
    subject: str = "sheep"
    up_to: int = 3
    fault: str | None = None


class Counter:
    """Counts to one, and then waits to be released."""

    def __init__(self):
        self.released = threading.Event()
        self.runs = 0
        self.kind = JobKind(
            name="count",
            parameters=Counting,
            run=self.run,
            title=lambda asked: f"Count {asked.subject}",
            subject=lambda asked: asked.subject,
        )

    def run(self, service, asked, progress):
        self.runs += 1
        progress("Counting", done=1, total=asked.up_to)
        while not self.released.wait(0.01):
            progress.check_cancelled()
        if asked.fault:
            raise InputError(asked.fault) if asked.fault != "bug" else ZeroDivisionError("secret")
        return JobOutcome(f"There are {asked.up_to}.", link="/glossary", result={"count": asked.up_to})


@pytest.fixture
def counter():
    return Counter()


@pytest.fixture
def serving(tmp_path, monkeypatch):
    @contextmanager
    def serve(*kinds):
        monkeypatch.setattr("graph_service.api.app.job_kinds", lambda: kinds)
        with TestClient(create_app(Service(Settings(home=tmp_path))), "http://localhost") as client:
            client.start = client.app.state.jobs.start
            yield client

    return serve


def reaching(client, job_id, **wanted):
    def reached():
        job = client.get(f"/v1/jobs/{job_id}").json()
        return wanted.items() <= job.items() and job

    return wait_for(reached, 60)


def test_a_job_shows_its_progress_and_then_its_outcome(serving, counter):
    with serving() as client:
        job = client.start(counter.kind, Counting(subject="<b>sheep</b>"), started_by="curator-1")
        assert reaching(client, job.id, message="Counting", done=1, total=3)["state"] == "running"
        assert client.start(counter.kind, Counting(subject="<b>sheep</b>")).id == job.id
        page = client.get("/jobs").text
        assert "Count &lt;b&gt;sheep" in page
        assert "1 of 3" in page
        counter.released.set()
        ended = reaching(client, job.id, state="succeeded")
        assert (ended["result"], ended["link"], ended["started_by"]) == ({"count": 3}, "/glossary", "curator-1")
        assert client.post(f"/v1/jobs/{job.id}/retry", json={}).status_code == 409
        assert client.post(f"/v1/jobs/{job.id}/cancel", json={}).json()["state"] == "succeeded"
        assert client.get("/v1/jobs/0000").status_code == 404


def test_jobs_take_turns_and_can_be_cancelled_and_run_again(serving, counter):
    with serving() as client:
        first = client.start(counter.kind, Counting(up_to=1))
        same_subject = client.start(counter.kind, Counting(up_to=2))
        others = [client.start(counter.kind, Counting(subject=f"flock {n}")) for n in range(MAX_RUNNING)]
        states = {job["id"]: job["state"] for job in client.get("/v1/jobs").json()["items"]}
        assert {job_id for job_id, state in states.items() if state == "queued"} == {same_subject.id, others[-1].id}

        assert client.post(f"/v1/jobs/{same_subject.id}/cancel", json={}).json()["state"] == "cancelled"
        client.post(f"/v1/jobs/{first.id}/cancel", json={})
        reaching(client, first.id, state="cancelled")
        reaching(client, others[-1].id, state="running")
        counter.released.set()
        again = client.post(f"/v1/jobs/{same_subject.id}/retry", json={}).json()
        assert reaching(client, again["id"], state="succeeded")["message"] == "There are 2."


@pytest.mark.parametrize(("fault", "said"), [("No sheep. Find some.", "No sheep."), ("bug", "failed unexpectedly")])
def test_a_failure_is_told(serving, counter, fault, said):
    counter.released.set()
    with serving() as client:
        message = reaching(client, client.start(counter.kind, Counting(fault=fault)).id, state="failed")["message"]
    assert said in message
    assert "secret" not in message


def test_after_a_restart_a_job_is_resumed_or_failed(serving, counter):
    resumable = replace(counter.kind, name="recount", resumable=True)
    with serving() as client:
        once = client.start(counter.kind, Counting())
        waiting = client.start(counter.kind, Counting(up_to=9))
        resumed = client.start(resumable, Counting())
        reaching(client, once.id, message="Counting")
        with serving(counter.kind, resumable) as second_server:
            assert second_server.get(f"/v1/jobs/{once.id}").json()["state"] == "running"
    counter.released.set()
    with serving(counter.kind, resumable) as client:
        assert "server stopped" in reaching(client, once.id, state="failed")["message"]
        assert reaching(client, resumed.id, state="succeeded")["restarts"] == 1
        assert reaching(client, waiting.id, state="succeeded")["restarts"] == 0


def test_a_job_that_is_cut_short_again_and_again_is_failed(serving, counter):
    resumable = replace(counter.kind, resumable=True)
    with serving() as client:
        job = client.start(resumable, Counting())
    for _ in range(MAX_RESTARTS + 1):
        with serving(resumable) as client:
            state = client.get(f"/v1/jobs/{job.id}").json()["state"]
    assert (state, counter.runs) == ("failed", MAX_RESTARTS + 1)


def test_upkeep_runs_once_more_however_often_it_is_asked_for_and_is_not_listed(serving, counter):
    upkeep = replace(counter.kind, upkeep=True)
    with serving() as client:
        asked = [client.start(upkeep, Counting()).id for _ in range(5)]
        counter.released.set()
        reaching(client, asked[-1], state="succeeded")
        assert (counter.runs, client.get("/v1/jobs").json()["total"]) == (2, 0)
