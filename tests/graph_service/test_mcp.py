"""`whel mcp` as a process of its own, driven by the official client."""

import asyncio
import json
import os
import sys

from mcp import Client, StdioServerParameters, stdio_client

from stores.cypher.cookbook import recipes
from tests.harness import ROOT, WHEL

PAIR = {"drug": "danazol", "condition": "endometriosis"}
STUDIES = [{"study": name, "events_t": n, "n_t": 90, "events_c": 30, "n_c": 88} for name, n in (("A", 12), ("B", 25))]
ANALYSIS = {"measure": "rr", "studies": STUDIES}
QUERY = {"query": "MATCH (d:Drug {name: $name}) RETURN d", "parameters": {"name": "DANAZOL"}}
# A tool's arguments, then its route and what is posted to it.
CALLS = {
    "support": (PAIR, "support?drug=danazol&condition=endometriosis&max_paths=5", None),
    "signals": (
        {"condition": "pcos", "tier": ["strong", "moderate"], "offset": 1},
        "signals?condition=pcos&tier=strong&tier=moderate&limit=5&offset=1&max_paths=0",
        None,
    ),
    "signal": ({"id": "EXAMPLE-02"}, "signals/EXAMPLE-02?max_paths=5", None),
    "resolve": ({"names": ["SSRIs", "x"]}, "resolve", {"names": ["SSRIs", "x"]}),
    "condition": ({"condition": "PCOS"}, "conditions/pcos", None),
    "drug": ({"drug": "Femara"}, "drugs/CHEMBL1444", None),
    "gene": ({"gene": "pgr"}, "genes/PGR", None),
    "coverage": ({}, "coverage?limit=6", None),
    "hypotheses": ({"condition": "pcos", "min_phase": 4}, "hypotheses?condition=pcos&min_phase=4&limit=5", None),
    "shortlist": (
        {"condition": "pcos", "include": ["all"]},
        "shortlist?condition=pcos&include=all&limit=3&max_chains=2",
        None,
    ),
    "schema": ({}, "graph/schema", None),
    "cookbook": ({}, f"cypher/cookbook?limit={len(recipes())}", None),
    "cypher": (QUERY, "cypher", QUERY),
    "diff": ({"before": "live"}, "diff?before=live&limit=20", None),
    "pool": ({"analysis": ANALYSIS}, "meta-analysis", ANALYSIS),
}
MISTAKES = [
    ("cypher", {"query": "MATCH (n) DELETE n"}, "read-only"),
    ("signal", {"id": "nothing"}, "There is no signal"),
    ("signals", {"limit": 0}, "limit"),
    ("signals", {"gene": "NOSUCH1"}, "has no gene"),
]


async def converse(whel, log):
    server = StdioServerParameters(command=str(WHEL), args=["mcp"], env=os.environ | whel.env)
    async with Client(stdio_client(server, log)) as client:
        mistakes = [await client.call_tool(name, arguments) for name, arguments, _ in MISTAKES]
        answers = {name: await client.call_tool(name, arguments) for name, (arguments, *_) in CALLS.items()}
        return (await client.list_tools()).tools, mistakes, answers


def test_every_tool_only_reads_and_answers_as_its_route_does(example):
    tools, mistakes, answers = asyncio.run(converse(example, sys.__stderr__))
    page = (ROOT / "docs" / "ask" / "python.md").read_text()
    assert {tool.name for tool in tools} == set(CALLS)
    assert all(tool.annotations.read_only_hint and tool.description and f"`{tool.name}`" in page for tool in tools)
    for result, (_, _, reason) in zip(mistakes, MISTAKES, strict=True):
        assert (result.is_error, reason in result.content[0].text) == (True, True)
    with example.client() as client:
        for name, (_, route, body) in CALLS.items():
            expected = client.request("POST" if body else "GET", f"/v1/{route}", json=body).raise_for_status().json()
            assert answers[name].structured_content == expected, answers[name].content
            assert json.loads(answers[name].content[0].text) == expected


def test_a_missing_sdk_names_the_extra(whel, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    assert "pip install '.[mcp]" in whel.error("mcp")
