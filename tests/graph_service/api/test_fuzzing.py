"""Schemathesis over every operation: no 5xx, and no answer that breaks the OpenAPI document.

`FUZZ_EXAMPLES=200 FUZZ_SEED=7 pytest tests/graph_service/api/test_fuzzing.py` goes deeper, and another way.
"""

import copy
import os
import random
import socket
import sqlite3
import time
import traceback
from contextlib import closing, contextmanager
from urllib.parse import quote

import numpy as np
import pytest
import schemathesis
from fastapi import FastAPI, Response
from fastapi.responses import JSONResponse
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.python.asgi import get_client
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from adapters.encoders.interface import Inference
from graph_service.api.app import create_app
from graph_service.grounding import checks as grounding
from graph_service.service import Service
from tests.outside_services import TRIAL, outside_services
from tests.used_workspace import OUTCOME, REVIEWER, use

pytestmark = pytest.mark.xdist_group("fuzzing")

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 3))
SEED = int(os.environ.get("FUZZ_SEED", 1))
CHECKS = (not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance)
AWKWARD_TEXT = (
    "",
    " ",
    "\0",
    "a\0b",
    "\r\n",
    "../x",
    "=1+1",
    "$\\x$",
    "%s{0}",
    "('\"<&",
    "²٣",
    "😀\u202e",
    "a " * 3000,
)
AWKWARD_NUMBERS = (0, -1, 1, 0.5, 1e-320, 1e308, -1e308, 2**31, 2**63, 10**400)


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
        patch.setattr(grounding, "open_models", lambda _: (_Lenient(), _Lenient()))
        whel = example.copy(tmp_path_factory.mktemp("fuzzed") / "home").with_env(**services.env)
        made = use(whel)
        whel.run("review", "undo", made["item_id"], "--reviewer", REVIEWER)
        for name, value in whel.env.items():
            patch.setenv(name, value)
        app = create_app(service := Service())
        signals = [each.signal.id for each in service.graph().signals[:3]]
        with get_client(app) as client:
            yield client, app.openapi(), _real_values(made, signals)
        schemathesis.python.asgi.shutdown_lifespans()


def _real_values(made, signals):
    records = ["PMID:1", "PMID:2", TRIAL]
    return {name: [value] for name, value in made.items()} | {
        "drug": ["danazol", "Metformin HCl", "CHEMBL1479"],
        "condition": ["endometriosis", "pcos", "MONDO:0005133"],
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


def _body_examples(spec, document):
    content = spec["requestBody"]["content"]["application/json"]
    schema = document["components"]["schemas"].get(content["schema"].get("$ref", "").rpartition("/")[2], {})
    return [each["value"] for each in content.get("examples", {}).values()] or schema.get("examples", [])


def _slots(value):
    """Every place in a JSON value, as its container and its key."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from _slots(value[key])


def _with_last_items(body):
    return {key: value[-1:] if isinstance(value, list) else value for key, value in body.items()}


class _Fuzzer:
    """Random requests rarely pass validation or name anything that exists, so most are mixed with ones that do."""

    def __init__(self, operation, spec, document, real):
        self.operation = operation
        self.real = real | ({"item_id": real["board_id"]} if "/board/" in operation.path else {})
        self.random = random.Random(f"{SEED} {operation.label}")
        self.parameters = spec.get("parameters", [])
        self.bodies = _body_examples(spec, document) if "requestBody" in spec else []

    def cases(self):
        sound = [self._sound(body) for body in self.bodies or [None] for _ in range(2)]
        sound += [self._sound(body, made_real=False) for body in self.bodies]
        sound += [self._sound(_with_last_items(body)) for body in self.bodies]
        yield from (self._case(**parts) for parts in sound)
        for _ in range(2 * EXAMPLES if self.parameters or self.bodies else 0):
            yield self._case(**self._spoilt(self._sound(self.random.choice(sound).get("body"))))
        for mode in GenerationMode:
            for case in self._generated(mode):
                yield case
                yield self._case(**self._mixed(case))

    def _generated(self, mode):
        cases = []

        @seed(SEED)
        @settings(
            max_examples=EXAMPLES, derandomize=False, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
        )
        @given(self.operation.as_strategy(mode))
        def collect(case):
            cases.append(case)

        can_be_wrong = self.bodies or any(each["schema"].get("type") != "string" for each in self.parameters)
        if mode is GenerationMode.POSITIVE or can_be_wrong:
            collect()
        return cases

    def _sound(self, body, *, made_real=True):
        parts = {"path": {}, "query": {}} | ({} if body is None else {"body": copy.deepcopy(body)})
        for each in self.parameters:
            if each.get("required") or each["name"] == "before":
                parts[each["in"]][each["name"]] = self.random.choice(self.real.get(each["name"], ["1"]))
        for container, key in _slots(parts.get("body")):
            if key in self.real and key != "id" and made_real:
                container[key] = self.random.choice(self.real[key])
        return parts

    def _spoilt(self, parts):
        """One value is what people forget to allow for."""
        slots = [(parts[each["in"]], each["name"]) for each in self.parameters if each["in"] in parts]
        container, key = self.random.choice([*slots, *_slots(parts.get("body"))])
        was = container.get(key) if isinstance(container, dict) else container[key]
        if isinstance(was, list):
            container[key] = self.random.choice([[], was[:1], was * 2])
        else:
            kinds = {str: AWKWARD_TEXT, int: AWKWARD_NUMBERS, float: AWKWARD_NUMBERS}
            container[key] = self.random.choice(kinds.get(type(was), AWKWARD_TEXT + AWKWARD_NUMBERS))
        return parts

    def _mixed(self, case):
        """A sound request with about half of a generated one's fields."""
        parts = self._sound(self.random.choice(self.bodies or [None]))
        for name, generated in (("query", case.query), ("body", case.body)):
            if isinstance(generated, dict) and isinstance(parts.get(name), dict):
                for key, value in generated.items():
                    if self.random.random() < 0.5:
                        parts[name][key] = self.random.choice([value, *self.real.get(key, ())])
        return parts

    def _case(self, path, query, **body):
        in_path = {name: quote(str(value), safe="") or "%20" for name, value in path.items()}
        media_type = {"media_type": "application/json"} if body else {}
        return self.operation.Case(path_parameters=in_path, query=query, **body, **media_type)


def _failures(client, fuzzer):
    """One for each cause. An operation that refuses everything has not been tested, so that is one too."""
    failures, answers = {}, []
    for case in {repr((each.path_parameters, each.query, each.body)): each for each in fuzzer.cases()}.values():
        try:
            answers.append(case.call("http://localhost", client, {"Content-Type": "application/json"}))
            case.validate_response(answers[-1], checks=CHECKS)
        except (Exception, FailureGroup) as error:  # noqa: BLE001 - one run reports every operation that fails
            cause = "".join(traceback.format_exception(error, limit=-3, chain=False))[-1500:]
            request = f"{case.method} {case.formatted_path[:200]} {str(case.query)[:300]} {str(case.body)[:700]}"
            failures.setdefault((type(error), str(error)[:20]), f"{request}\n{cause}")
    if answers and all(answer.status_code >= 300 for answer in answers):
        return [*failures.values(), f"{fuzzer.operation.label} refused everything, such as: {answers[0].text}"]
    return list(failures.values())


def test_every_operation_is_described_and_every_body_has_an_example(api):
    _, document, _ = api
    operations = _operations(document)
    assert [path for _, path, spec in operations if not spec.get("description")] == []
    assert [path for _, path, spec in operations if "requestBody" in spec and not _body_examples(spec, document)] == []


def test_no_request_gets_a_server_error_or_an_answer_outside_the_schema(api):
    client, document, real = api
    config = schemathesis.Config.from_dict({"generation": {"with-security-parameters": False}})
    schema = schemathesis.openapi.from_dict(document, config=config)
    failures = []
    for method, path, spec in _operations(document):
        with _undone():
            found = _failures(client, _Fuzzer(schema[path][method], spec, document, real))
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
    fuzzer = _Fuzzer(operation, document["paths"]["/faulty"]["get"], document, {})
    assert said in _failures(get_client(app), fuzzer)[0]
