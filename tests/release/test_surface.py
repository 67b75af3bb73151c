"""Routes, commands and the `whel` package only ever gain."""

import copy
from typing import Annotated, Literal

import pytest
import typer

import whel
from graph_service.api.app import create_app
from knowledge_graph.service import Service
from knowledge_graph.settings import Settings
from tests.release.promises import broken, commands, package, routes
from tests.release.stored import RELEASES, read

pytestmark = pytest.mark.xdist_group("release")
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


@each_release
def test_routes(release, tmp_path):
    document = create_app(Service(Settings(home=tmp_path))).openapi()
    assert broken(routes(read(release, "openapi")), routes(document)) == []


@each_release
def test_schema_names(release, tmp_path):
    """Generated clients name their types after these."""
    now = create_app(Service(Settings(home=tmp_path))).openapi()["components"]["schemas"]
    released = read(release, "openapi")["components"]["schemas"]
    for name, schema in released.items():
        assert name in now, f"{name} is gone. Give the new class another name, or see api/schema_names.py."
        assert schema.get("properties", {}).keys() <= now[name].get("properties", {}).keys(), name
        assert set(schema.get("enum", ())) <= set(now[name].get("enum", ())), name


@each_release
def test_commands(release):
    assert broken(read(release, "commands"), commands()) == []


@each_release
def test_package(release):
    assert broken(read(release, "package"), package()) == []


@pytest.fixture(scope="module")
def document():
    whole = read(RELEASES[0], "openapi")
    return whole | {"paths": {path: whole["paths"][path] for path in ("/v1/support", "/v1/resolve", "/v1/signals")}}


def model(document, name):
    return document["components"]["schemas"][name]


def parameters(document):
    return document["paths"]["/v1/signals"]["get"]["parameters"]


def limit(document):
    return next(each for each in parameters(document) if each["name"] == "limit")


def kind(document):
    return model(document, model(document, "ResolveRequest")["properties"]["kind"]["$ref"].rpartition("/")[2])


NEW = {"in": "query", "name": "new", "schema": {"type": "string"}}
NULLABLE = {"anyOf": [{"type": "string"}, {"type": "null"}]}


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda d: d["paths"].pop("/v1/resolve"), "POST /v1/resolve is gone"),
        (lambda d: parameters(d).remove(limit(d)), "query limit is gone"),
        (lambda d: parameters(d).append(NEW | {"required": True}), "query new is now required"),
        (lambda d: limit(d)["schema"].update(maximum=999), "tighter maximum"),
        (lambda d: limit(d)["schema"].update(default=5), "another default"),
        (lambda d: limit(d)["schema"].update(type="string"), "no longer takes integer"),
        (lambda d: kind(d).update(enum=["drug"]), "has lost 'condition'"),
        (lambda d: model(d, "ResolveRequest")["required"].append("new"), ".new is now required"),
        (lambda d: model(d, "Support")["properties"].pop("via"), ".via is gone"),
        (lambda d: model(d, "Problem")["properties"].update(detail=NULLABLE), ".detail may now be of another type"),
        (lambda d: d["paths"].update({"/v1/new": d["paths"]["/v1/resolve"]}), None),
        (lambda d: parameters(d).append(NEW), None),
        (lambda d: limit(d)["schema"].update(maximum=5000, description="Other words."), None),
        (lambda d: kind(d)["enum"].append("gene"), None),
        (lambda d: model(d, "ResolveRequest")["properties"].update(new=NULLABLE), None),
        (lambda d: model(d, "Support")["properties"].update(new=NULLABLE), None),
    ],
)
def test_a_narrowed_route_is_noticed_and_an_addition_is_not(document, change, said):
    change(changed := copy.deepcopy(document))
    found = broken(routes(document), routes(changed))
    assert any(said in each for each in found) if said else found == []


def test_a_narrowed_command_is_noticed_and_an_addition_is_not():
    def old(name: str, kind: Literal["a", "b"] = "a", limit: Annotated[int, typer.Option(max=9)] = 1): ...
    def wider(name: str, kind: Literal["a", "b", "c"] = "a", limit: int = 1, new: bool = False): ...
    def narrower(name: str, new: str, kind: Literal["a", "c"] = "a"): ...

    def surface(function):
        (app := typer.Typer(add_completion=False)).command()(function)
        return commands(typer.main.get_command(app))

    assert broken(surface(old), surface(wider)) == []
    assert broken(surface(old), surface(narrower)) == [
        "whel: --limit is gone",
        "whel: argument 2 is now required",
        "whel: --kind has lost 'b'",
    ]
    assert "whel support is gone" in broken(commands(), surface(old))


def test_a_narrowed_package_is_noticed_and_an_addition_is_not(monkeypatch):
    old = package()
    monkeypatch.setattr(whel.Graph, "new", lambda self: None, raising=False)
    assert broken(old, package()) == []
    monkeypatch.setattr(whel, "__all__", [name for name in whel.__all__ if name != "pool"])
    monkeypatch.setattr(whel.Graph, "diff", lambda self, after="live", before="previous": None)
    assert {"pool is gone", "Graph.diff: before has moved"} <= set(broken(old, package()))
