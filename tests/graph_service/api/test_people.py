"""Users, roles, sessions and tokens."""

import io
import re
import time
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

from graph_service.api.access import READING_POSTS
from graph_service.api.app import create_app
from knowledge_graph.people.sessions import Authenticator
from knowledge_graph.people.throttle import (
    FIRST_WAIT_SECONDS,
    FREE_ATTEMPTS,
    FREE_SHARED_ATTEMPTS,
    Throttle,
    TooManyAttemptsError,
)
from knowledge_graph.service import Service
from knowledge_graph.settings import Settings
from tests.team import PASSWORD, add_people

BROWSER = {"Accept": "text/html"}
TOKEN = "a-long-test-token"
REJECT = {"decisions": [{"item": "zorb", "topic": "drug_name", "action": "reject"}]}


@pytest.fixture(scope="module")
def _team(example, tmp_path_factory):
    whel = example.copy(tmp_path_factory.mktemp("team") / "home")
    return whel, add_people(whel, reader="reader", curator="curator", admin="admin")


@pytest.fixture
def team(_team, tmp_path):
    return _team[0].copy(tmp_path / "home")


@pytest.fixture
def acting_as(_team):
    return _team[1]


def sign_in(client, name, password=PASSWORD, **headers):
    return client.post("/sign-in", json={"name": name, "password": password}, headers=headers)


def caller(client, **options):
    answer = client.get("/v1/account", **options)
    return answer.json()["name"] if answer.is_success else answer.status_code


def test_roles_hold_for_every_route(team, acting_as):
    """A route that opens to readers must be added here on purpose: it may change nothing but the caller's own."""
    own_or_reading = re.compile(r"/v1/account/.*|/v1/cypher.*|/v1/claims/.*saved.*|/v1/claims/[^/]+/save")
    with team.client() as client:
        paths = client.get("/openapi.json", headers=acting_as["reader"]).json()["paths"]
        operations = [(method.upper(), path) for path, methods in paths.items() for method in methods]
        for method, path in operations:
            assert (client.request(method, path, json=[]).status_code == 401) == (path not in ("/healthz", "/readyz"))
            is_for_admins = path.startswith("/v1/users")
            if method == "GET" and not is_for_admins:
                continue
            as_reader = client.request(method, path, json=[], headers=acting_as["reader"]).status_code
            assert as_reader == 403 or path in READING_POSTS or own_or_reading.fullmatch(path), path
            as_curator = client.request(method, path, json=[], headers=acting_as["curator"]).status_code
            assert (as_curator == 403) == is_for_admins, path
        pairs = {"pairs": [{"drug": "danazol", "condition": "pcos"}]}
        assert client.post("/v1/support", json=pairs, headers=acting_as["reader"]).is_success
        assert "Your role does not allow" in client.get("/people", headers=acting_as["curator"] | BROWSER).text


def test_a_decision_belongs_to_whoever_is_signed_in(team, acting_as):
    mapping = "subject_label\tpredicate_id\tobject_id\tauthor_label\nmet\tskos:exactMatch\tCHEMBL1431\tadmin\n"
    with team.client() as client:
        made = client.post("/v1/review/decisions", json=REJECT | {"reviewer": "admin"}, headers=acting_as["curator"])
        imported = client.post("/v1/review/sssom", json={"text": mapping}, headers=acting_as["curator"])
    assert made.json()["items"][0]["decision"]["reviewer"] == "curator"
    assert imported.json()["items"][0]["decision"]["reviewer"] == "admin (imported by curator)"


def test_a_session_ends_by_signing_out_a_new_password_removal_or_age(team, monkeypatch):
    with team.client() as client:

        def session(name, password=PASSWORD):
            cookie = sign_in(client, name, password).headers["set-cookie"]
            assert "HttpOnly" in cookie
            client.cookies.clear()
            return {"Cookie": cookie.partition(";")[0]}

        signed_out = session("READER")
        assert caller(client, headers=signed_out) == "reader"
        assert caller(client, headers={"Cookie": signed_out["Cookie"].replace("=", "=x", 1)}) == 401
        client.post("/sign-out", json={}, headers=signed_out)
        assert caller(client, headers=signed_out) == 401

        before_change = session("reader")
        monkeypatch.setattr("sys.stdin", io.StringIO("café au lait\n"))
        team.run("users", "password", "reader")
        assert caller(client, headers=before_change) == 401

        removed = session("reader", "cafe\N{COMBINING ACUTE ACCENT} au lait")
        team.run("users", "remove", "reader")
        assert caller(client, headers=removed) == 401

        aged = session("curator")
        later = SimpleNamespace(time=lambda: time.time() + 12 * 3600 + 5)
        monkeypatch.setattr("itsdangerous.timed.time", later)
        assert caller(client, headers=aged) == 401


def test_another_site_cannot_use_a_session(team):
    with team.client() as client:
        assert sign_in(client, "curator", Origin="http://localhost:9").status_code == 403
        sign_in(client, "curator")
        assert client.post("/v1/review/decisions", json=REJECT, headers={"Origin": "null"}).status_code == 403
        assert client.post("/v1/review/decisions", data={"decisions": ""}).status_code == 415
        behind_proxy = {"Origin": "https://whel.example", "Sec-Fetch-Site": "same-origin"}
        assert client.post("/v1/review/decisions", json=REJECT, headers=behind_proxy).is_success
        for elsewhere in ("//other.example", "/\\other.example", "/\t/other.example", "https://other.example"):
            then = re.search(r'sign-in" data-then="(.*?)"', client.get("/sign-in", params={"next": elsewhere}).text)[1]
            assert re.fullmatch(r"/(%.*)?", then)


def test_wrong_passwords_are_slowed(team):
    with team.client() as client:
        assert sign_in(client, "nobody").json() == sign_in(client, "admin", "wrong").json()
        statuses = [sign_in(client, "reader", "wrong").status_code for _ in range(FREE_ATTEMPTS)]
        slowed = sign_in(client, "reader")
        assert (set(statuses), slowed.status_code) == ({403}, 429)
        assert 0 < int(slowed.headers["Retry-After"]) <= FIRST_WAIT_SECONDS
        assert sign_in(client, "curator").is_success


def test_the_wait_doubles_and_covers_many_names_or_addresses(monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr("knowledge_graph.people.throttle.time", SimpleNamespace(monotonic=lambda: clock.now))
    throttle = Throttle()

    def wait(name, address):
        try:
            throttle.attempt(name, address)
        except TooManyAttemptsError as error:
            return error.wait_seconds
        return 0

    assert [wait("one", "a") for _ in range(FREE_ATTEMPTS + 1)][-2:] == [0, 5]
    clock.now += 5
    assert [wait("one", "a"), wait("ONE", "a"), wait("one", "b")] == [0, 10, 0]
    assert [wait(f"name {n}", "c") for n in range(FREE_SHARED_ATTEMPTS + 1)][-2:] == [0, 5]
    assert [wait("two", f"address {n}") for n in range(FREE_SHARED_ATTEMPTS + 1)][-2:] == [0, 5]


def test_users_and_tokens_from_the_command_line(whel, monkeypatch):
    with whel.client() as client:
        assert caller(client) is None
        monkeypatch.setattr("sys.stdin", io.StringIO("short\n"))
        assert "8 to 1,024 characters" in whel.error("users", "add", "first")
        whel.run("users", "add", "Front end", "--no-password")
        assert "already" in whel.error("users", "add", "front  END", "--no-password")
        assert caller(client) == 401
        assert sign_in(client, "Front end", "").status_code == 403

        token = whel.run("users", "token", "front end").stdout.strip()
        whel.run("users", "role", "front end", "curator")
        assert client.get("/v1/account", auth=("", token)).json()["role"] == "curator"
        assert token.encode() not in (whel.home / "whel.sqlite").read_bytes()
        assert [token["label"] for token in whel.json("users", "list")["items"][0]["tokens"]] == ["default"]
        whel.run("users", "revoke", "front end")
        assert caller(client, auth=("", token)) == 401


def test_the_servers_token_works_beside_users_and_its_sessions_end_with_it(team):
    with team.with_env(WHEL_API_TOKEN=TOKEN).client() as client:
        assert client.get("/v1/users").headers.get_list("WWW-Authenticate") == ['Basic realm="Whel Graph"', "Bearer"]
        assert client.get("/v1/users", auth=("anyone", TOKEN)).json()["total"] == 3
        assert client.get("/review?status=all", headers=BROWSER).url.params["next"] == "/review?status=all"
        assert sign_in(client, None, TOKEN).is_success
        assert caller(client) is None
        cookies = dict(client.cookies)
        client.cookies.clear()
        sign_in(client, "reader")
        assert caller(client, auth=("anyone", TOKEN)) == "reader"
    with team.with_env(WHEL_API_TOKEN="another").client() as client:
        client.cookies.update(cookies)
        assert caller(client) == 401


def test_public_reads_do_not_show_people(team):
    with team.with_env(WHEL_PUBLIC_READS="true").client() as client:
        assert "Sign in</a>" in client.get("/review", headers=BROWSER).text
        assert [client.get(path).status_code for path in ("/v1/users", "/people", "/account")] == [401] * 3


def test_a_server_does_not_fall_open(team, tmp_path):
    (team.home / "whel.sqlite").write_bytes(b"")
    with team.client() as client:
        assert caller(client) == 401
        assert "has been emptied" in sign_in(client, "admin").json()["detail"]
    without_users = Service(Settings(home=tmp_path / "empty"))
    exposed = Authenticator(without_users.workspace, without_users.settings, exposed=True)
    assert caller(TestClient(create_app(without_users, exposed), "http://localhost")) == 401
