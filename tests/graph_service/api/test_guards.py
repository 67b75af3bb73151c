"""The token, the host check, CORS, and the limits on a body."""

import socket

import pytest

BATCH = {"pairs": [{"drug": "danazol", "condition": "pcos"}]}
JSON = {"Content-Type": "application/json"}
TOKEN = "a-long-test-token"


@pytest.fixture(scope="module")
def client(example):
    with example.with_env(WHEL_CORS_ORIGINS="https://front.example/", WHEL_MAX_BODY_BYTES=50_000).client() as client:
        yield client


def operations(client):
    paths = client.get("/openapi.json", headers={"Authorization": f"Bearer {TOKEN}"}).json()["paths"]
    return [(method.upper(), path) for path, methods in paths.items() for method in methods]


def test_the_token_guards_every_route_but_health(example):
    with example.with_env(WHEL_API_TOKEN=TOKEN).client() as client:
        answered = {path for method, path in operations(client) if client.request(method, path).status_code != 401}
        assert answered == {"/healthz", "/readyz"}
        assert client.get("/openapi.json").status_code == 401
        assert client.get("/v1/coverage", headers={"Authorization": "Bearer wrong"}).status_code == 401
        assert client.get("/v1/coverage", headers={"Authorization": f"bearer {TOKEN}"}).status_code == 200
        assert client.get("/v1/coverage", auth=("anyone", TOKEN)).status_code == 200


def test_public_reads_open_nothing_that_writes_or_spends(example):
    with example.with_env(WHEL_API_TOKEN=TOKEN, WHEL_PUBLIC_READS="true").client() as client:
        assert client.get("/v1/coverage").status_code == 200
        assert client.post("/v1/support", json=BATCH).status_code == 200
        sent = [(method, path) for method, path in operations(client) if method != "GET"]
        opened = {path for method, path in sent if client.request(method, path).status_code != 401}
    assert opened == {"/v1/support", "/v1/resolve", "/v1/score", "/v1/sex-equity"}


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("127.0.0.1", 200),
        ("[::1]:80", 200),
        ("other.example", 400),
        ("localhost.example", 400),
    ],
)
def test_only_loopback_names_are_answered(client, host, status):
    assert client.get("/v1/coverage", headers={"Host": host}).status_code == status


def test_only_listed_origins_may_call(client):
    preflight = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
    for origin, allowed in (("https://front.example", True), ("https://other.example", False)):
        assert client.options("/v1/support", headers={"Origin": origin} | preflight).is_success == allowed
        response = client.post("/v1/support", json=BATCH, headers={"Origin": origin})
        assert (response.is_success, "access-control-allow-origin" in response.headers) == (allowed, allowed)
    assert client.post("/v1/support", json=BATCH, headers={"Origin": "http://localhost"}).is_success


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [
        (b'{"pairs": []}', {"Content-Type": "text/plain"}, 415),
        (b'{"pairs": []}', {}, 415),
        (b"\x1f\x8b", JSON | {"Content-Encoding": "gzip"}, 415),
        (b" " * 50_001, JSON, 413),
        ([b" " * 30_000] * 2, JSON, 413),
        (b"[" * 20_000 + b"]" * 20_000, JSON, 400),
        (b'{"pairs": [], "min_score": NaN}', JSON, 400),
        (b'{"pairs": [{"drug": "\\ud800", "condition": "pcos"}]}', JSON, 400),
        (b'{"pairs": [], "minscore": 0}', JSON, 422),
        (b'\xef\xbb\xbf{"pairs": []}', {"Content-Type": "application/json; charset=utf-8"}, 200),
    ],
    ids=range(10),
)
def test_bodies(client, body, headers, status):
    content = iter(body) if isinstance(body, list) else body
    assert client.post("/v1/support", content=content, headers=headers).status_code == status


def test_serving_other_machines_needs_a_token(example):
    assert "WHEL_API_TOKEN" in example.error("serve", "--host", "0.0.0.0")


def test_a_port_in_use_is_named(example):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in example.error("serve", "--port", taken.getsockname()[1])


def test_a_bad_setting_is_named_without_its_value(example):
    message = example.with_env(WHEL_PUBLIC_READS="s3cret").error("health")
    assert "WHEL_PUBLIC_READS" in message
    assert "s3cret" not in message
