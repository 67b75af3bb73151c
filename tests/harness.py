"""Drive the product as its users do: by command and by HTTP."""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import StringIO
from pathlib import Path
from tempfile import TemporaryFile
from unittest import mock
from urllib.parse import parse_qs, urlsplit

import httpx2
import pytest

ROOT = Path(__file__).parent.parent
WHEL = Path(sys.executable).with_name("whel")


def unavailable(reason):
    """Skip for want of something, except in CI, which must have it."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def wait_for(condition, seconds=180):
    """Poll until `condition()` is true, and return that value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "what the test waited for never happened"
        time.sleep(0.02)
    return value


@dataclass
class Result:
    code: int
    stdout: str
    stderr: str


class Whel:
    """A workspace and the environment variables to use it with."""

    def __init__(self, home, **env):
        self.home = Path(home)
        self.env = {"WHEL_HOME": str(home)} | {name: str(value) for name, value in env.items()}

    def with_env(self, **env):
        return Whel(self.home, **(self.env | env))

    def copy(self, home):
        shutil.copytree(self.home, home)
        return Whel(home, **(self.env | {"WHEL_HOME": home}))

    def run(self, *args, check=True):
        """Run a command through the real entry point, in this process to save its start-up time."""
        from graph_service.cli.main import main

        out, err, code = StringIO(), StringIO(), 0
        with (
            mock.patch.dict(os.environ, self.env),
            mock.patch.object(sys, "argv", ["whel", *map(str, args)]),
            redirect_stdout(out),
            redirect_stderr(err),
        ):
            try:
                main()
            except SystemExit as stop:
                code = stop.code or 0
                if isinstance(code, str):
                    err.write(code + "\n")
                    code = 1
        result = Result(code, out.getvalue(), err.getvalue())
        assert not check or code == 0, result.stderr
        return result

    def json(self, *args):
        return json.loads(self.run(*args, "--json").stdout)

    def error(self, *args):
        """The message of a command that must fail."""
        result = self.run(*args, check=False)
        assert result.code != 0, result.stdout
        return result.stderr

    def spawn(self, *args, **options):
        """Start a command as a process of its own, for tests that kill it or talk to it."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
        return subprocess.Popen([WHEL, *map(str, args)], env=os.environ | self.env, **options)

    def on_neo4j(self, server):
        return self.with_env(WHEL_NEO4J_URI=server.uri, WHEL_NEO4J_PASSWORD=server.password)

    @contextmanager
    def serving(self, *options):
        """A real `whel serve` on a free port. Yields an HTTP client of it, whose `process` is the server's."""
        with TemporaryFile("w+") as log, self.spawn("serve", "--port", "0", *options, stderr=log) as process:

            def logged():
                return os.pread(log.fileno(), 1 << 24, 0).decode(errors="replace")

            try:
                wait_for(lambda: "Whel Graph is at" in logged() or process.poll() is not None)
                assert process.poll() is None, logged()
                with httpx2.Client(base_url=re.search(r"is at (http://[^ \n]+)", logged())[1], timeout=120) as client:
                    client.process, client.logged = process, logged
                    yield client
            finally:
                process.terminate()

    @contextmanager
    def client(self):
        """An HTTP client of the API."""
        from fastapi.testclient import TestClient

        from graph_service.api.app import create_app
        from knowledge_graph.service import Service

        with mock.patch.dict(os.environ, self.env), TestClient(create_app(Service()), "http://localhost") as client:
            yield client


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle_any(self):
        url = urlsplit(self.path)
        self.route = url.path
        self.query = {name: values[0] for name, values in parse_qs(url.query).items()}
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.respond(self)

    do_GET = do_POST = do_HEAD = handle_any

    def reply(self, body=b"", status=200, headers=None):
        """Send bytes or text as they are, and anything else as JSON."""
        headers = dict(headers or {})
        if not isinstance(body, bytes | str):
            body = json.dumps(body)
            headers.setdefault("Content-Type", "application/json")
        data = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in ({"Content-Length": len(data)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def loopback(respond):
    """Serve `respond(request)` on a free loopback port and yield its URL.

    The request has `command`, `route`, `query`, `headers` and `body`; answer with `request.reply(...)`.
    """
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    server.respond = respond
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}"
    finally:
        server.shutdown()
        server.server_close()
