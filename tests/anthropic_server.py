"""A loopback stand-in for Anthropic's Messages and Message Batches APIs, for the real SDK to talk to.

    with anthropic_server(lambda asked: {"answer": asked.user.upper()}) as server:
        whel.with_env(**server.env).run(...)
        assert len(server.asked) == 1

The function answers with the JSON that the model writes, with text, or with `refusal()`, `truncated()` or `error()`.
"""

import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field

from tests.harness import loopback

KEY = "test-key-0123456789"


@dataclass
class Asked:
    """One request to the model. `output` is the name of the pydantic class that it must answer with."""

    params: dict
    batched: bool = False

    @property
    def system(self):
        return "".join(block["text"] for block in self.params["system"])

    @property
    def user(self):
        return self.params["messages"][0]["content"]

    @property
    def output(self):
        return self.params["output_config"]["format"]["schema"]["title"]


@dataclass
class Stopped:
    reason: str
    text: str = ""


@dataclass
class Error:
    status: int
    message: str


def refusal():
    return Stopped("refusal")


def truncated(text='{"unfinish'):
    return Stopped("max_tokens", text)


def error(status, message="Turned down."):
    return Error(status, message)


@dataclass
class Server:
    """`asked` has every request, retries included. Batches stay in progress while `batches_end` is false."""

    answer: object
    url: str = ""
    asked: list = field(default_factory=list)
    batches: dict = field(default_factory=dict)
    batches_end: bool = True
    polled: threading.Event = field(default_factory=threading.Event)

    @property
    def env(self):
        return {"ANTHROPIC_API_KEY": KEY, "ANTHROPIC_BASE_URL": self.url, "WHEL_MODEL_POLL_SECONDS": "0.01"}

    def respond(self, request):
        given = request.headers.get("x-api-key") or request.headers.get("Authorization", "").removeprefix("Bearer ")
        match request.command, request.route.strip("/").split("/"):
            case _ if given != KEY:
                body = Error(401, f"invalid key {given}")
            case "POST", ["v1", "messages"]:
                body = self._message(Asked(json.loads(request.body)))
            case "POST", ["v1", "messages", "batches"]:
                body = self._submit(json.loads(request.body)["requests"])
            case "GET", ["v1", "messages", "batches", batch_id] if batch_id in self.batches:
                self.polled.set()
                body = self._batch(batch_id, self.batches_end)
            case "GET", ["results", batch_id]:
                body = "".join(json.dumps(line) + "\n" for line in reversed(self.batches[batch_id]))
            case _:
                body = Error(404, "Not found.")
        if isinstance(body, Error):
            request.reply(_error_body(body), body.status, {"retry-after-ms": "1"})
        else:
            request.reply(body)

    def _message(self, asked):
        self.asked.append(asked)
        answer = self.answer(asked)
        if isinstance(answer, Error):
            return answer
        if not isinstance(answer, Stopped):
            answer = Stopped("end_turn", answer if isinstance(answer, str) else json.dumps(answer))
        return {
            "id": f"msg_{len(self.asked)}",
            "type": "message",
            "role": "assistant",
            "model": asked.params["model"],
            "content": [{"type": "text", "text": answer.text}] if answer.text else [],
            "stop_reason": answer.reason,
            "stop_details": {"type": "refusal", "category": "bio"} if answer.reason == "refusal" else None,
            "usage": {
                "input_tokens": len(asked.user) // 4,
                "cache_read_input_tokens": len(asked.system) // 4,
                "output_tokens": len(answer.text) // 4,
            },
        }

    def _submit(self, requests):
        lines = []
        for request in requests:
            body = self._message(Asked(request["params"], batched=True))
            failed = isinstance(body, Error)
            result = (
                {"type": "errored", "error": _error_body(body)} if failed else {"type": "succeeded", "message": body}
            )
            lines.append({"custom_id": request["custom_id"], "result": result})
        batch_id = f"msgbatch_{len(self.asked)}"
        self.batches[batch_id] = lines
        return self._batch(batch_id, ended=False)

    def _batch(self, batch_id, ended):
        return {
            "id": batch_id,
            "type": "message_batch",
            "processing_status": "ended" if ended else "in_progress",
            "results_url": f"{self.url}/results/{batch_id}" if ended else None,
        }


def _error_body(failure):
    return {"type": "error", "error": {"type": "api_error", "message": failure.message}}


@contextmanager
def anthropic_server(answer):
    server = Server(answer)
    with loopback(server.respond) as server.url:
        yield server
