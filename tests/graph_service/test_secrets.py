"""No key reaches an answer, an error, a log or the workspace, even when a service says it back."""

import json
import logging
import socket
from urllib.parse import quote

import pytest

from tests.claim_servers import CLAIM
from tests.harness import loopback
from tests.loopback_services import all_sent_to, outside_services, secret_settings

pytestmark = pytest.mark.xdist_group("secrets")

# However a key is quoted or cut short, a leak holds its start.
MARK = "zq7Secret"
NEVER_SENT_OVER_HTTP = {"WHEL_API_TOKEN", "WHEL_NEO4J_PASSWORD"}


def _error(said):
    return {"type": "error", "error": {"code": "BAD", "message": said}, "message": said, "errors": [{"message": said}]}


FAILURES = {
    "refused": lambda request, said: request.reply(_error(said), 401),
    "bad request": lambda request, said: request.reply(_error(said), 400),
    "outage": lambda request, said: request.reply(said, 500, {"retry-after-ms": "1"}),
    "error as success": lambda request, said: request.reply(_error(said)),
    "page as success": lambda request, said: request.reply(f"<ERROR>{said}</ERROR>"),
    "redirect": lambda request, said: request.reply(
        "", 307, {"Location": f"/?said={quote(said)}", "retry-after-ms": "1"}
    ),
    "not HTTP": lambda request, said: request.wfile.write(f"{said}\r\n\r\n".encode()),
}


@pytest.fixture(scope="module")
def keys():
    return {name: f"{MARK}/+{name}" for name in secret_settings()}


def _echoing(failure, heard):
    def respond(request):
        values = [*request.query.values(), *request.headers.values()]
        heard.update(values)
        # Keys first, so that a message which is cut short still shows them.
        said = " ".join([*(value for value in values if MARK in value), request.path[:200]])
        FAILURES[failure](request, said)

    return loopback(respond)


def _leaks(texts, home):
    stored = {str(path): path.read_bytes().decode("latin-1") for path in home.rglob("*") if path.is_file()}
    found = {place: text.find(MARK) for place, text in (texts | stored).items()}
    return {place: (texts | stored)[place][max(at - 200, 0) : at + 60] for place, at in found.items() if at >= 0}


@pytest.mark.parametrize("failure", FAILURES)
def test_commands(example, keys, tmp_path, caplog, monkeypatch, failure):
    monkeypatch.setattr("adapters.models.claude._RETRIES", 0)
    caplog.set_level(logging.INFO)
    (references := tmp_path / "references.txt").write_text("See PMID: 1, doi:10.1000/1 and NCT00000001.")
    (talk := tmp_path / "talk.txt").write_text(f"Guest: {CLAIM}")
    commands = [
        ("verify", "citations", references, "--name", "draft"),
        ("claims", "check", CLAIM),
        ("claims", "add", talk),
        ("score", "PMID:1", "--out", tmp_path / "scored"),
        ("score", "--openfda", "metformin", "--condition", "pcos", "--out", tmp_path / "scored"),
        ("doctor",),
    ]
    heard, texts = set(), {}
    with _echoing(failure, heard) as url, outside_services() as working:
        whel = example.copy(tmp_path / "home").with_env(**keys, **all_sent_to(url))
        for command in commands:
            result = whel.run(*command, "--json", check=False)
            assert "Usage:" not in result.stderr
            texts[str(command)] = result.stdout + result.stderr
        # The graders are asked only once there are papers.
        papers = {
            name: working.env[name] for name in ("WHEL_PUBMED_URL", "WHEL_SEMANTIC_SCHOLAR_URL", "WHEL_CROSSREF_URL")
        }
        result = whel.with_env(**papers).run(
            "claims", "check", "Metformin restores ovulation in PCOS.", "--json", check=False
        )
        texts["grading"] = result.stdout + result.stderr
    assert _leaks(texts | {"log": caplog.text}, tmp_path) == {}
    assert {name for name, key in keys.items() if not any(key in value for value in heard)} == NEVER_SENT_OVER_HTTP


def test_the_server(example, keys, tmp_path):
    with _echoing("refused", set()) as url:
        whel = example.copy(tmp_path / "home").with_env(**keys, **all_sent_to(url), WHEL_LOG_LEVEL="debug")
        with whel.serving() as client:
            token = keys["WHEL_API_TOKEN"]
            answers = [
                client.get("/v1/coverage", params={"token": token}, headers={"Authorization": f"Bearer {token}x"})
            ]
            client.headers["Authorization"] = f"Bearer {token}"
            answers += [
                client.post("/v1/citations", json={"text": "PMID: 1"}),
                client.post("/v1/claims", json={"claim": CLAIM}),
            ]
            answers += [client.get(path) for path in ("/metrics", "/readyz", "/openapi.json", "/v1/claims")]
            texts = {each.url.path: each.text + json.dumps(dict(each.headers)) for each in answers}
            log = client.logged()
    assert [answers[0].status_code, answers[1].status_code] == [401, 200]
    assert "/v1/citations" in log
    assert _leaks(texts | {"log": log}, tmp_path) == {}


@pytest.mark.parametrize("login", ["", f"neo4j:{MARK}@"])
def test_neo4j_out_of_reach(example, keys, tmp_path, caplog, login):
    caplog.set_level(logging.INFO)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        uri = f"bolt://{login}127.0.0.1:{closed.getsockname()[1]}"
        whel = example.copy(tmp_path / "home").with_env(**keys, WHEL_NEO4J_URI=uri, WHEL_NEO4J_RETRY_SECONDS=0)
        results = {command: whel.run(command, check=False) for command in ("load", "doctor", "health")}
    assert all(result.code for result in results.values())
    assert (
        _leaks(
            {command: each.stdout + each.stderr for command, each in results.items()} | {"log": caplog.text}, tmp_path
        )
        == {}
    )
