"""The second provider, through the real SDK against a loopback server."""

import json
from contextlib import contextmanager

import pytest

from adapters.models.interface import Failure, Prompt
from adapters.models.reply_cache import request_key
from claim_verdicts.graders import configured_second_provider
from claim_verdicts.prompts.grading import ClaimGrading
from domain.errors import UnavailableError
from knowledge_graph.language_model import open_model
from knowledge_graph.service import Service
from tests.harness import loopback

PROMPTS = [Prompt("Grade it.", f"Claim {number}", ClaimGrading) for number in range(20)]
GRADING = json.dumps({"papers": [], "rationale": "None.", "evidence_grade": "insufficient", "risk_level": "low"})
ANSWER = {"choices": [{"message": {"content": f"<think>Hm.</think>```json\n{GRADING}```"}, "finish_reason": "stop"}]}


@pytest.fixture
def serve(tmp_path, monkeypatch):
    @contextmanager
    def serving(body, status=200, **env):
        requests = []

        def respond(request):
            requests.append(request)
            request.reply(body, status, {"retry-after-ms": "1"})

        with loopback(respond) as url:
            settings = {"WHEL_HOME": tmp_path, "OPENAI_BASE_URL": f"{url}/v1/", "OPENAI_API_KEY": "", **env}
            for name, value in settings.items():
                monkeypatch.setenv(name, str(value))
            yield open_model(Service(), provider=configured_second_provider()), requests, url

    return serving


def test_a_local_server_needs_no_key_and_is_asked_for_reasons_before_the_grade(serve):
    with serve(ANSWER) as (model, requests, _):
        reply = model.ask(PROMPTS[0])
    schema = json.loads(requests[0].body)["response_format"]["json_schema"]["schema"]
    assert list(schema["properties"]) == schema["required"] == ["papers", "rationale", "evidence_grade", "risk_level"]
    assert "Authorization" not in requests[0].headers
    assert reply.value.rationale == "None." and reply.usage.total > 0


def test_a_reply_that_the_first_release_cached_is_not_paid_for_again(serve):
    with serve(ANSWER, WHEL_OPENAI_MODEL="gpt-5") as (model, requests, url):
        stored = {"format": 1, "max_tokens": 8000, "model": "gpt-5", "text": GRADING, "usage": {}}
        key = request_key(f"openai-compatible/{url}/v1/gpt-5", PROMPTS[0])
        Service().workspace.shelf("model_replies").put(key, stored | {"failure": None, "detail": None})
        assert model.ask(PROMPTS[0]).cached
    assert not requests


@pytest.mark.parametrize(
    ("status", "code", "remedy", "sent"),
    [
        (429, "insufficient_quota", "Add credit", 1),
        (400, "billing_hard_limit_reached", "Add credit", 1),
        (404, "model_not_found", "shut down", 1),
        (429, "rate_limit_exceeded", "WHEL_MODEL_CONCURRENCY", 3),
    ],
)
def test_a_fault_that_every_prompt_would_meet_stops_the_run(serve, status, code, remedy, sent):
    refusal = {"error": {"message": "No.", "code": code}}
    with serve(refusal, status, WHEL_HTTP_ATTEMPTS=3) as (model, requests, _):
        with pytest.raises(UnavailableError, match=remedy):
            model.ask_all(PROMPTS)
        assert len(requests) == sent


def test_a_prompt_that_is_too_long_fails_alone(serve):
    with serve({"error": {"message": "Too long.", "code": "context_length_exceeded"}}, 400) as (model, _, _):
        assert [reply.failure for reply in model.ask_all(PROMPTS[:2])] == [Failure.NOT_PROCESSED] * 2


@pytest.mark.parametrize("body", ["<html>Sign in</html>", {"hello": 1}, {"choices": []}, ANSWER | {"pad": "x" * 2000}])
def test_an_answer_that_is_no_completion_or_too_large_is_said_to_be_so(serve, body):
    with serve(body, WHEL_HTTP_MAX_REPLY_BYTES=1000) as (model, requests, _):
        with pytest.raises(UnavailableError, match="not a chat completion"):
            model.ask(PROMPTS[0])
        assert len(requests) == 1


def test_openai_itself_is_not_configured_without_a_key(monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    assert configured_second_provider() is None
