import gzip
import logging
import time
from contextlib import contextmanager
from dataclasses import replace
from email.utils import formatdate

import pytest

from adapters.downloads import download
from adapters.http import HttpClient, HttpPolicy, OutageError, RefusedError, RemoteNotFoundError, TransientError
from adapters.http.replies import Reply
from adapters.http.urllib_transport import UrllibTransport
from domain.errors import InputError, WhelError
from tests.harness import loopback

QUICK = HttpPolicy(attempts=3, wait_scale=0)
KEY = "s3cret/key"
FILE = bytes(range(256)) * 40


@contextmanager
def serving(*answers, policy=QUICK, **options):
    """A client of a server that gives these answers in turn and repeats the last, and the requests that it saw."""
    seen = []

    def respond(request):
        seen.append((request.path, request.headers))
        answers[min(len(seen), len(answers)) - 1](request)

    with loopback(respond) as url, HttpClient("Service", url + "/api", policy, **options) as client:
        yield client, seen


def answer(*args, **options):
    return lambda request: request.reply(*args, **options)


def ranged(data, etag='"one"', most=None):
    """Serve a file with ranges, hanging up after `most` bytes."""

    def respond(request):
        resumes = request.headers.get("If-Range") == etag
        start = int(request.headers["Range"][6:-1]) if resumes else 0
        headers = {"ETag": etag, "Content-Length": len(data) - start}
        if resumes:
            headers["Content-Range"] = f"bytes {start}-{len(data) - 1}/{len(data)}"
        request.reply(data[start:][:most], 206 if resumes else 200, headers)
        request.close_connection = True

    return respond


@pytest.fixture
def pauses(monkeypatch):
    """The client's pauses, taken on a clock that only they move."""
    taken = []

    class Clock:
        sleep, time = taken.append, time.time

        def monotonic():
            return sum(taken)

    monkeypatch.setattr("adapters.http.pacing.time", Clock)
    monkeypatch.setattr("adapters.http.pacing._PACES", {})
    return taken


@pytest.mark.parametrize(
    "failure",
    [
        answer("<html>Oops</html>", 500),
        answer("", 429),
        answer("<html>Sign in</html>"),
        ranged(b'{"a": 1}', most=3),
        answer(b"not gzip", headers={"Content-Encoding": "gzip"}),
    ],
)
def test_a_failure_is_retried_and_ends_as_an_outage(failure):
    with serving(failure, failure, answer({"a": 1})) as (client, _):
        assert client.request("GET", "x", Reply.json) == {"a": 1}
    with serving(failure) as (client, seen), pytest.raises(OutageError, match=r"Service is not available.*3 attempts"):
        client.request("GET", "x", Reply.json)
    assert len(seen) == 3


def test_a_silent_or_absent_server_is_an_outage():
    with (
        serving(lambda _: time.sleep(0.3), policy=replace(QUICK, timeout_seconds=0.02)) as (client, _),
        pytest.raises(OutageError, match=r"no answer in 0\.02 s"),
    ):
        client.get()
    with loopback(answer()) as url:
        pass
    with HttpClient("Service", url, QUICK) as client, pytest.raises(OutageError, match="no connection"):
        client.get()


@pytest.mark.parametrize(("status", "error"), [(404, RemoteNotFoundError), (400, RefusedError), (403, RefusedError)])
def test_a_definite_answer_is_not_retried(status, error):
    with serving(answer("no", status)) as (client, seen):
        with pytest.raises(error, match=f"HTTP {status}"):
            client.get("x")
        assert len(seen) == 1
        assert client.get("x", accept=[status]).text == "no"


def test_requests_keep_to_the_rate(pauses):
    with serving(answer(), policy=HttpPolicy(), requests_per_second=4) as (client, _):
        for _ in range(5):
            client.get()
    assert sum(pauses) == pytest.approx(1)


def test_backoff_doubles(pauses):
    with serving(answer("", 503), policy=HttpPolicy(attempts=4)) as (client, _), pytest.raises(OutageError):
        client.get()
    assert pauses[1:] == pytest.approx([1, 2, 4], rel=0.26)


@pytest.mark.parametrize("header", [lambda: "30", lambda: formatdate(time.time() + 30, usegmt=True)])
def test_retry_after_is_obeyed(pauses, header):
    with serving(answer("", 429, {"Retry-After": header()}), answer("ok"), policy=HttpPolicy()) as (client, _):
        assert client.get().text == "ok"
    assert 20 < sum(pauses) <= 30


def test_a_pause_beyond_the_limit_ends_the_request_at_once():
    with (
        serving(answer("", 429, {"Retry-After": 3600})) as (client, seen),
        pytest.raises(OutageError, match="pause of 3600 s"),
    ):
        client.get()
    assert len(seen) == 1


def test_the_size_limit_counts_unpacked_bytes():
    packed = answer(gzip.compress(bytes(10**6)), headers={"Content-Encoding": "gzip"})
    with (
        serving(packed, policy=replace(QUICK, max_reply_bytes=5000)) as (client, _),
        pytest.raises(RefusedError, match="more than 5,000 bytes"),
    ):
        client.get()


@pytest.mark.parametrize("status", [400, 404, 500])
def test_no_key_reaches_an_error_or_a_log(status, caplog):
    caplog.set_level(logging.INFO)

    def echo(request):
        request.reply(f"{request.path} {request.headers['X-Key']}", status)

    with (
        serving(echo, secret_params={"key": KEY}, secret_headers={"X-Key": KEY}) as (client, seen),
        pytest.raises(WhelError) as error,
    ):
        client.get("x")
    assert "s3cret" in seen[0][0]
    assert "/api/x" in caplog.text
    assert "s3cret" not in str(error.value) + caplog.text


def test_a_redirect_is_followed_without_taking_keys_to_another_server():
    with loopback(lambda request: request.reply([request.query, request.headers["X-Key"]])) as elsewhere:

        def redirect(request):
            request.reply("", 302, {"Location": elsewhere + request.path})

        with serving(redirect, secret_params={"key": KEY}, secret_headers={"X-Key": KEY}) as (client, _):
            assert client.get("x", {"q": "a&b"}).json() == [{"q": "a&b"}, None]
    with (
        serving(answer("", 302, {"Location": "/again"})) as (client, _),
        pytest.raises(RefusedError, match="without end"),
    ):
        client.get()


def test_an_address_that_is_no_url_is_an_input_error():
    with pytest.raises(InputError, match="not a URL"):
        HttpClient("Service", "not a url", QUICK)


def test_a_download_survives_any_number_of_drops_while_it_gains_ground(tmp_path):
    with serving(ranged(FILE, most=1024)) as (client, seen):
        download(client, "f", tmp_path / "f")
    assert (tmp_path / "f").read_bytes() == FILE
    assert len(seen) == 10
    assert [path.name for path in tmp_path.iterdir()] == ["f"]


@pytest.mark.parametrize(("data", "etag"), [(FILE, '"one"'), (FILE[::-1], '"two"')], ids=["same", "changed"])
def test_a_later_run_resumes_a_download_only_if_the_file_is_the_same(tmp_path, data, etag):
    with serving(ranged(FILE, most=1000), answer("", 503)) as (client, _), pytest.raises(OutageError):
        download(client, "f", tmp_path / "f")
    assert not (tmp_path / "f").exists()
    with serving(ranged(data, etag)) as (client, seen):
        download(client, "f", tmp_path / "f")
    assert [headers["Range"] for _, headers in seen] == ["bytes=1000-"]
    assert (tmp_path / "f").read_bytes() == data


@pytest.mark.parametrize("wrong", [answer("", 416), answer(FILE, 206, {"Content-Range": "bytes 0-10239/10240"})])
def test_a_range_that_does_not_fit_starts_the_download_again(tmp_path, wrong):
    with serving(ranged(FILE, most=1000), wrong, ranged(FILE)) as (client, _):
        download(client, "f", tmp_path / "f")
    assert (tmp_path / "f").read_bytes() == FILE


def test_a_download_that_fails_its_check_or_its_limit_is_never_kept(tmp_path):
    def check(_):
        raise TransientError("wrong content")

    with serving(ranged(FILE)) as (client, _):
        with pytest.raises(OutageError, match="wrong content"):
            download(client, "f", tmp_path / "f", check=check)
        with pytest.raises(RefusedError, match="limit"):
            download(client, "f", tmp_path / "f", max_bytes=100)
    assert not list(tmp_path.iterdir())


def test_the_urllib_transport_keeps_retries_redirects_and_unpacking():
    def cut_short(request):
        request.reply("half", headers={"Content-Length": 100})
        request.close_connection = True

    moved = answer("", 302, {"Location": "/elsewhere"})
    packed = answer(gzip.compress(b"whole"), headers={"Content-Encoding": "gzip"})
    with serving(answer("", 503), cut_short, moved, packed, transport=UrllibTransport()) as (client, seen):
        assert client.get("studies", {"q": "a b"}).text == "whole"
    assert [path for path, _ in seen][-2:] == ["/api/studies?q=a+b", "/elsewhere"]
    assert seen[0][1]["User-Agent"].startswith("whel-graph/")


def test_the_urllib_transport_keeps_limits_and_hides_secrets():
    options = {"transport": UrllibTransport(), "secret_params": {"key": KEY}}
    policy = replace(QUICK, max_reply_bytes=100, timeout_seconds=0.5, attempts=1)
    answers = (answer("x" * 101), answer(f"bad {KEY}", 403), lambda _: time.sleep(0.7))
    with serving(*answers, policy=policy, **options) as (client, _):
        with pytest.raises(RefusedError, match="more than 100 bytes"):
            client.get()
        with pytest.raises(RefusedError, match=r"bad \[hidden\].*Check its key"):
            client.get()
        with pytest.raises(OutageError, match="no answer in"):
            client.get()
    with (
        HttpClient("Service", str(client._base), QUICK, **options) as stopped,
        pytest.raises(OutageError, match="no conn"),
    ):
        stopped.get()
