"""The same associations from Open Targets' present API and from its next one."""

import json
from contextlib import contextmanager

import pytest
from graphql import build_schema, graphql_sync

from adapters.fetch.opentargets_api import OpenTargetsApi
from adapters.http import HttpClient, HttpPolicy, RefusedError
from tests.harness import loopback

SHARED_TYPES = """
type Query { meta: Meta! disease(efoId: String!): Disease associationDatasources: [Source!]! }
type Meta { apiVersion: ApiVersion! dataVersion: DataVersion! }
type DataVersion { year: String! month: String! }
type Disease { associatedTargets(page: Page!): Rows! }
input Page { index: Int! size: Int! }
type Rows { count: Int! rows: [Row!]! }
type Target { id: String! }
type Score { id: String! score: Float! }
type Source { datasource: String! datatype: String! }
"""
OWN_TYPES = {
    "present": """type ApiVersion { x: String! y: String! z: String! }
        type Row { score: Float! target: Target! datatypeScores: [Score!]! datasourceScores: [Score!]! }""",
    "next": """type ApiVersion { year: String! month: String! revision: String }
        type Row { score: Float! target: Target datasourceScores: [Score!]! }""",
    "unknown": "type ApiVersion { name: String } type Row { rank: Int }",
}
VERSION = {"x": "26", "y": "9", "z": "1", "year": "26", "month": "9", "revision": "1"}
# (0.8 + 0.4 / 4) / (1 + 1 / 4) = 0.72
DATASOURCES = {"eva": 0.4, "gwas_credible_sets": 0.8, "europepmc": 0.5}
DATATYPES = {"genetic_association": 0.72, "literature": 0.5}


def row(target_id, datasources=DATASOURCES):
    def scores(by_id):
        return [{"id": name, "score": score} for name, score in by_id.items()]

    target = target_id and {"id": target_id}
    return {
        "score": 0.6,
        "target": target,
        "datatypeScores": scores(DATATYPES),
        "datasourceScores": scores(datasources),
    }


@contextmanager
def open_targets(api, rows):
    """A client, and the list of what it has had to say."""
    schema = build_schema(SHARED_TYPES + OWN_TYPES[api])

    def targets(_, page):
        return {"count": len(rows), "rows": rows[page["index"] * page["size"] :][: page["size"]]}

    root = {
        "meta": {"apiVersion": VERSION, "dataVersion": VERSION},
        "disease": {"associatedTargets": targets},
        "associationDatasources": [{"datasource": "new_screen", "datatype": "affected_pathway"}],
    }

    def respond(request):
        body = json.loads(request.body)
        request.reply(graphql_sync(schema, body["query"], root, variable_values=body["variables"]).formatted)

    said = []
    policy = HttpPolicy(attempts=2, wait_scale=0, notify=said.append)
    with loopback(respond) as url, HttpClient("Open Targets", url, policy) as http:
        yield OpenTargetsApi(http), said


def by_datatype(association):
    return {datatype.id: datatype.score for datatype in association.datatypes}


@pytest.mark.parametrize("api", ["present", "next"])
def test_both_apis_give_the_same_release_and_scores(api, tmp_path):
    with open_targets(api, [row(f"ENSG{number:03}") for number in range(501)]) as (client, _):
        assert (client.probe(), client.meta().api_version) == ("Release 26.09.", "26.9.1")
        found = client.associations("MONDO_1", tmp_path, listed=True)
    assert len(found) == 501
    assert by_datatype(found[-1]) == pytest.approx(DATATYPES)
    assert client.associations("MONDO_1", tmp_path, listed=True) == found  # from the kept pages


def test_rows_without_a_target_and_new_datasources_are_reported(tmp_path):
    rows = [row(None), row("ENSG1", {"new_screen": 0.3, "unlisted": 0.2})]
    with open_targets("next", rows) as (client, said):
        [found] = client.associations("MONDO_1", tmp_path, listed=True)
    assert by_datatype(found) == pytest.approx({"affected_pathway": 0.3, "unlisted": 0.2})
    assert "1 rows of MONDO_1 with no target" in said[0]
    assert "'unlisted'" in said[1]


def test_a_third_schema_asks_for_an_update_and_not_for_patience():
    with open_targets("unknown", []) as (client, said), pytest.raises(RefusedError, match="update Whel Graph"):
        client.meta()
    assert said == []
