"""Schemathesis over every operation: no 5xx, and no answer that breaks the OpenAPI document.

`FUZZ_EXAMPLES=200 FUZZ_SEED=7 pytest tests/graph_service/api/test_fuzzing.py` goes deeper, and another way.
"""

import socket
import sqlite3
import time
from contextlib import closing, contextmanager

import numpy as np
import pytest
import schemathesis
from fastapi import FastAPI, Response
from fastapi.responses import JSONResponse
from schemathesis.python.asgi import get_client

from adapters.encoders.interface import Inference
from graph_service.api.app import create_app
from knowledge_graph.service import Service
from tests.fuzzer import Fuzzer, body_examples, faults
from tests.harness import wait_for
from tests.loopback_services import TRIAL, outside_services
from tests.used_workspace import OUTCOME, REVIEWER, use
from validation.grounding import checks, models

pytestmark = pytest.mark.xdist_group("fuzzing")

# These succeed only for someone who is signed in, for a job in a certain state, or for a review with look-alike
# records. Their own tests show that; here they must only refuse properly.
NEED_A_STATE = (
    "/v1/account",
    "/v1/users/",
    "/v1/jobs/{job_id}/",
    "/v1/studies/{study_id}/duplicates",
    "/v1/studies/{study_id}/splits",
    "/v1/studies/{study_id}/withdrawals",
)


class _Lenient:
    """In place of the grounding models, which are large downloads: it finds all texts alike."""

    def embed(self, texts):
        return np.ones((len(texts), 1), np.float32)

    def infer(self, pairs):
        return [Inference(1.0, 0.0)] * len(pairs)


@pytest.fixture(scope="module")
def api(example, tmp_path_factory):
    """A client, the OpenAPI document, and values that exist in the workspace by the names of their fields."""
    look_up = socket.getaddrinfo

    def loopback_only(host, *rest, **options):
        assert host == "127.0.0.1", f"a route tried to reach {host}"
        return look_up(host, *rest, **options)

    with outside_services() as services, pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket, "getaddrinfo", loopback_only)
        for module in (checks, models):
            patch.setattr(module, "open_models", lambda _: (_Lenient(), _Lenient()))
        whel = example.copy(tmp_path_factory.mktemp("fuzzed") / "home").with_env(**services.env)
        made = use(whel)
        whel.run("review", "undo", made["item_id"], "--reviewer", REVIEWER)
        for name, value in whel.env.items():
            patch.setenv(name, value)
        app = create_app(service := Service())
        signals = [each.signal.id for each in service.graph().signals[:3]]
        with get_client(app) as client:
            made["job_id"] = client.post(
                "http://localhost/v1/jobs/study-linking", json={"study": made["study_id"]}
            ).json()["id"]
            wait_for(lambda: _no_job_is_at_work(client))
            yield client, app.openapi(), _real_values(made, signals)
        schemathesis.python.asgi.shutdown_lifespans()


def _no_job_is_at_work(client):
    return not {job["state"] for job in client.get("http://localhost/v1/jobs").json()["items"]} & {"queued", "running"}


def _real_values(made, signals):
    records = ["PMID:1", "PMID:2", TRIAL]
    return {name: [value] for name, value in made.items()} | {
        "drug": ["danazol", "Metformin HCl", "CHEMBL1479"],
        "condition": ["endometriosis", "pcos", "MONDO:0005133"],
        "slug": ["pcos"],
        "gene": ["ESR1"],
        "id": signals,
        "signal": signals,
        "item": [made["item_id"]],
        "name": [OUTCOME, "draft"],
        "outcome": [OUTCOME],
        "study": records,
        "record": records,
        "record_id": records,
        "report": records[:2],
        "trial": [TRIAL],
        "run": [made["run_id"]],
        "plot": ["forest", "funnel", "baujat"],
        "reader": ["reader-1"],
        "reviewer": [REVIEWER],
        "before": ["live"],
        "after": ["live"],
    }


def _operations(document):
    return [(method, path, spec) for path, methods in document["paths"].items() for method, spec in methods.items()]


@contextmanager
def _undone():
    """So that one operation does not spoil what the next needs."""
    path = Service().workspace.database.path
    with closing(sqlite3.connect(path)) as stored, closing(sqlite3.connect(":memory:")) as kept:
        stored.backup(kept)
        yield
        kept.backup(stored)


def test_every_operation_is_described_and_every_body_has_an_example(api):
    _, document, _ = api
    operations = _operations(document)
    assert [path for _, path, spec in operations if not spec.get("description")] == []
    assert [path for _, path, spec in operations if "requestBody" in spec and not body_examples(spec, document)] == []


def test_no_request_gets_a_server_error_or_an_answer_outside_the_schema(api):
    client, document, real = api
    config = schemathesis.Config.from_dict({"generation": {"with-security-parameters": False}})
    schema = schemathesis.openapi.from_dict(document, config=config)
    failures = []
    for method, path, spec in _operations(document):
        if (method, path) == ("post", "/v1/users"):  # a first user would make every later request sign in
            continue
        with _undone():
            fuzzer = Fuzzer(schema[path][method], spec, document, real)
            found = faults(client, fuzzer, may_refuse_all=path.startswith(NEED_A_STATE))
            if path.startswith("/v1/jobs"):
                wait_for(lambda: _no_job_is_at_work(client))
        print(f"{time.process_time():.1f} s: {method} {path}", *found, sep="\n", flush=True)  # seen with -s
        failures += found
    assert not failures, "\n\n".join(failures)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (lambda: 1 // 0, "ZeroDivisionError"),
        (lambda: Response(status_code=503), "Server error"),
        (lambda: JSONResponse("text"), "violates schema"),
    ],
)
def test_the_fuzzer_notices_a_fault(answer, said):
    app = FastAPI()

    @app.get("/faulty")
    def faulty() -> int:
        return answer()

    document = app.openapi()
    operation = schemathesis.openapi.from_dict(document)["/faulty"]["get"]
    fuzzer = Fuzzer(operation, document["paths"]["/faulty"]["get"], document, {})
    assert said in faults(get_client(app), fuzzer)[0]
