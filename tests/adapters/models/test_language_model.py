"""The model layer, through the real SDK against a loopback server."""

from contextlib import contextmanager

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, Field

from adapters.models.interface import Failure, Prompt, as_data
from adapters.models.spending import SpendingCapError
from domain.errors import InputError, StorageError, UnavailableError
from knowledge_graph.language_model import configured_provider, open_model
from knowledge_graph.service import Service
from tests.anthropic_server import KEY, Stopped, anthropic_server, error, refusal, truncated
from tests.harness import loopback


class Echo(BaseModel):
    said: str = Field(min_length=1)


def echo(asked):
    return {"said": asked.user}


def prompts(*texts):
    return [Prompt("Repeat it.", text, Echo) for text in texts]


@pytest.fixture
def serve(tmp_path, monkeypatch):
    @contextmanager
    def serving(answer, **env):
        with anthropic_server(answer) as server:
            for name, value in (server.env | {"WHEL_HOME": tmp_path} | env).items():
                monkeypatch.setenv(name, str(value))
            yield server

    return serving


@pytest.mark.parametrize("batch", [False, True])
def test_replies_come_in_order_and_each_is_paid_for_once(serve, batch):
    with serve(echo) as server:
        first = open_model(Service(), batch=batch).ask_all(prompts("a", "b", "a", "c"))
        again = open_model(Service()).ask_all(prompts("c", "b"))
    assert [reply.value.said for reply in first + again] == ["a", "b", "a", "c", "c", "b"]
    assert [reply.cached for reply in first + again] == [False] * 4 + [True] * 2
    assert [asked.batched for asked in server.asked] == [batch] * 3


def test_the_request_has_structured_output_and_a_cached_system_prompt(serve):
    with serve(echo, WHEL_MODEL_EFFORT="low") as server:
        reply = open_model(Service()).ask(*prompts("a"))
    params = server.asked[0].params
    assert params["model"] == reply.model == "claude-opus-4-8"
    assert params["system"][0]["cache_control"] == {"type": "ephemeral"}
    assert (params["output_config"]["effort"], server.asked[0].output) == ("low", "Echo")
    assert reply.prompt_hash == prompts("other")[0].hash != Prompt("Other.", "a", Echo).hash


def test_another_model_does_not_get_the_cached_reply(serve, monkeypatch):
    with serve(echo) as server:
        open_model(Service()).ask(*prompts("a"))
        monkeypatch.setenv("WHEL_MODEL", "another")
        assert open_model(Service()).ask(*prompts("a")).model == "another"
    assert len(server.asked) == 2


@pytest.mark.parametrize("batch", [False, True])
@pytest.mark.parametrize(
    ("answer", "failure", "requests"),
    [
        (refusal(), Failure.REFUSAL, 1),
        (truncated('{"said": "whole"}'), Failure.TRUNCATION, 1),
        ("not JSON", Failure.INVALID, 1),
        ({"said": ""}, Failure.INVALID, 1),
        (Stopped("schema_enforcement_failed"), Failure.INVALID, 1),
        (error(400, "prompt is too long"), Failure.NOT_PROCESSED, 2),
    ],
)
def test_a_failure_is_named_and_only_a_free_one_is_repeated_unasked(serve, batch, answer, failure, requests):
    with serve(lambda _: answer) as server:
        replies = [open_model(Service(), batch=batch).ask(*prompts("a")) for _ in range(2)]
        assert [(reply.value, reply.failure) for reply in replies] == [(None, failure)] * 2
        assert replies[0].detail and len(server.asked) == requests
        server.answer = echo
        assert open_model(Service(), retry_failed=True).ask(*prompts("a")).value.said == "a"


def test_an_answer_that_fails_its_check_is_invalid(serve):
    with serve(echo):
        reply = open_model(Service()).ask(Prompt("Repeat it.", "a", Echo, lambda answer: f"Not {answer.said}."))
    assert (reply.value, reply.failure, reply.detail) == (None, Failure.INVALID, "Not a.")


def test_a_higher_output_limit_repeats_only_what_was_cut_off(serve, monkeypatch):
    def answer(asked):
        return truncated() if asked.user == "long" and asked.params["max_tokens"] < 9000 else echo(asked)

    with serve(answer) as server:
        open_model(Service()).ask_all(prompts("short", "long"))
        monkeypatch.setenv("WHEL_MODEL_OUTPUT_TOKENS", "9000")
        assert all(reply.value for reply in open_model(Service()).ask_all(prompts("short", "long")))
    assert [asked.user for asked in server.asked] == ["short", "long", "long"]


def test_rate_limits_are_retried_and_a_lasting_one_stops_the_run(serve):
    answers = iter([error(429), error(529), {"said": "at last"}])
    with serve(lambda _: next(answers, error(429, "Slow down"))) as server:
        model = open_model(Service())
        with pytest.raises(UnavailableError, match=r"429: Slow down.*WHEL_MODEL_CONCURRENCY"):
            model.ask_all(prompts(*map(str, range(50))))
        assert model.recall(*prompts("0")).value.said == "at last"
    assert len(server.asked) < 30


@pytest.mark.parametrize(
    "message",
    [
        "Your credit balance is too low to access the Anthropic API.",
        "You have reached your specified workspace API usage limits.",
    ],
)
def test_an_account_that_cannot_pay_stops_the_run(serve, message):
    with serve(lambda _: error(400, message)) as server, pytest.raises(UnavailableError, match="Add credit"):
        open_model(Service()).ask_all(prompts(*map(str, range(50))))
    assert len(server.asked) == 1


def test_the_configured_provider_is_uncached_and_needs_a_key(serve, monkeypatch):
    with serve(echo) as server:
        texts = [configured_provider().complete(*prompts("a"), 100).text for _ in range(2)]
    assert (texts, len(server.asked)) == (['{"said": "a"}'] * 2, 2)
    monkeypatch.setenv("ANTHROPIC_API_KEY", " ")
    assert configured_provider() is None


@pytest.mark.parametrize("batch", [False, True])
@pytest.mark.parametrize(
    "cap",
    [
        {"WHEL_MODEL_TOKEN_CAP": 2000},
        {"WHEL_MODEL_COST_CAP": 3000, "WHEL_MODEL_INPUT_PRICE": 1e6, "WHEL_MODEL_OUTPUT_PRICE": 1e6},
    ],
)
def test_the_cap_is_never_passed_and_the_next_run_goes_on(serve, batch, cap):
    job = prompts(*(f"{number:0400}" for number in range(12)))
    with serve(echo, WHEL_MODEL_OUTPUT_TOKENS=200, **cap) as server:
        model = open_model(Service(), batch=batch)
        with pytest.raises(SpendingCapError, match=next(iter(cap))):
            model.ask_all(job)
        spent = model.spending()
        assert 0 < (spent.cost or spent.usage.total) <= next(iter(cap.values()))
        assert all(reply.value for reply in open_model(Service(), batch=batch).ask_all(job))
    assert len(server.asked) == 12


@pytest.mark.parametrize("forgotten", [False, True])
def test_a_batch_left_out_is_collected_unless_the_provider_forgot_it(serve, forgotten):
    def interrupt(message):
        if message.startswith("Waiting"):
            raise KeyboardInterrupt

    with serve(echo) as server:
        with pytest.raises(KeyboardInterrupt):
            open_model(Service(), batch=True, progress=interrupt).ask_all(prompts("a", "b"))
        if forgotten:
            server.batches.clear()
        assert [reply.value.said for reply in open_model(Service()).ask_all(prompts("b", "c"))] == ["b", "c"]
    assert [asked.user for asked in server.asked if not asked.batched] == (["b", "c"] if forgotten else ["c"])


@pytest.mark.parametrize(
    ("env", "kind", "message"),
    [
        ({"ANTHROPIC_API_KEY": ""}, UnavailableError, "Set ANTHROPIC_API_KEY"),
        ({"ANTHROPIC_API_KEY": "wrong-secret"}, UnavailableError, r"401: invalid key \[key\]"),
        ({"ANTHROPIC_API_KEY": "wrong\nsecret"}, InputError, "Copy it again"),
        ({"WHEL_MODEL_COST_CAP": "5"}, InputError, "WHEL_MODEL_INPUT_PRICE"),
        ({"WHEL_MODEL_CONCURRENCY": "0"}, InputError, "WHEL_MODEL_CONCURRENCY"),
    ],
)
def test_a_bad_setting_is_named_and_no_key_is_shown(serve, env, kind, message):
    with serve(echo, **env), pytest.raises(kind, match=message) as raised:
        open_model(Service()).ask(*prompts("a"))
    assert "secret" not in str(raised.value) and KEY not in str(raised.value)


@pytest.mark.parametrize("body", ["<html>Sign in</html>", {"hello": 1}])
def test_a_server_that_is_not_the_api_is_said_to_be_so(serve, body):
    with (
        loopback(lambda request: request.reply(body)) as url,
        serve(echo, ANTHROPIC_BASE_URL=url),
        pytest.raises(UnavailableError, match="ANTHROPIC_BASE_URL"),
    ):
        open_model(Service()).ask(*prompts("a"))


def test_replies_cached_by_a_newer_release_are_not_misread(serve):
    with serve(echo):
        service = Service()
        open_model(service).ask(*prompts("a"))
        shelf = service.workspace.shelf("model_replies")
        shelf.put(next(iter(shelf.all())), {"format": 2})
        with pytest.raises(StorageError, match="Upgrade"):
            open_model(service).ask(*prompts("a"))


@given(st.text())
def test_fenced_text_is_unaltered_and_cannot_close_its_fence(text):
    hostile = text + as_data("source", text)
    fenced = as_data("source", hostile)
    closing = fenced.rpartition("\n")[2]
    assert hostile in fenced and fenced.count(closing) == 1
