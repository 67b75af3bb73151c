"""The `whel` package: its examples run, and it answers as the routes do."""

import doctest
import math
import pkgutil
from importlib import import_module

import pytest

import whel as package
from tests.harness import ROOT

MODULES = ["whel", *(module.name for module in pkgutil.iter_modules(package.__path__, "whel."))]


@pytest.fixture
def graph(example, monkeypatch, tmp_path):
    monkeypatch.setenv("WHEL_HOME", str(example.home))
    monkeypatch.chdir(tmp_path)
    with package.Graph() as graph:
        yield graph


@pytest.mark.parametrize("name", [name for name in MODULES if name != "whel._shadowing"])
def test_the_docstrings_examples_run(graph, name):
    result = doctest.testmod(import_module(name), extraglobs={"Graph": package.Graph})
    assert (result.failed, result.attempted > 0) == (0, True)


def test_the_pages_examples_run_and_it_names_all_that_is_public(graph):
    page = (ROOT / "docs" / "ask" / "python.md").read_text()
    examples = doctest.DocTestParser().get_doctest(page.replace("```", ""), {}, "python.md", None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert (result.failed, result.attempted > 0) == (0, True)
    public = [*package.__all__, *(name for name in vars(package.Graph) if not name.startswith("_"))]
    assert [name for name in public if f"`{name}" not in page] == []


def test_answers_equal_the_routes(graph, example):
    with example.client() as client:
        for answer, route in [
            (graph.support("SSRIs", "pmdd", levels=["target"]), "support?drug=SSRIs&condition=pmdd&levels=target"),
            (graph.signal("EXAMPLE-02"), "signals/EXAMPLE-02"),
            (graph.hypotheses("pcos", untested=True), "hypotheses?condition=pcos&untested=true"),
        ]:
            assert package.as_json(answer) == client.get(f"/v1/{route}").json()
        assert package.as_json(graph.signals(tier="Strong")) == client.get("/v1/signals?tier=strong").json()["items"]


def test_missing_values_of_a_data_frame_are_taken_as_missing(graph):
    assert [bool(each.ids) for each in graph.resolve(["danazol", math.nan, None])] == [True, False, False]
    study = {"study": "A", "events_t": 10, "n_t": 100, "events_c": 20, "n_c": 100, "ratio": math.nan}
    assert package.pool([study], "rr", model="fixed").estimate == pytest.approx(math.log(0.5))


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda graph: graph.signals(tier="great"), package.InputError),
        (lambda graph: graph.support("danazol", "pcos", min_score=2), package.InputError),
        (lambda graph: graph.resolve("x", "gene"), package.InputError),
        (lambda graph: graph.cypher("RETURN $x", {"x": {1}}), package.InputError),
        (lambda graph: graph.cypher("RETURN 1", limit=0), package.InputError),
        (lambda graph: graph.export("pdf", "."), package.InputError),
        (lambda graph: graph.table("nothing"), package.NotFoundError),
        (lambda graph: package.pool([], "odds"), package.InputError),
        (lambda graph: package.Graph("empty").snapshot, package.UnavailableError),
    ],
)
def test_mistakes_raise_the_packages_own_errors(graph, call, error):
    with pytest.raises(error):
        call(graph)


def test_hypotheses_take_every_parameter_of_their_route(graph, example):
    asked = {"kind": "graph_only", "min_phase": 4, "ranking": "evidence", "min_score": 0.2, "levels": "target"}
    with example.client() as client:
        served = client.get("/v1/hypotheses", params={"condition": "endometriosis"} | asked).json()
        declared = client.get("/openapi.json").json()["paths"]["/v1/hypotheses"]["get"]["parameters"]
    assert served["items"]
    assert package.as_json(graph.hypotheses("endometriosis", **asked)) == served
    defaults = {parameter["name"]: parameter["schema"].get("default") for parameter in declared}
    del defaults["format"]
    assert graph.hypotheses(**defaults | {"condition": "endometriosis", "levels": "target"}).items
