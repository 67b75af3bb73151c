"""The embedded store against a real Neo4j: no answer differs, few queries are refused, and each refusal has a remedy.

Set CYPHER_GENERATED_QUERIES to try more generated queries than a test run can afford.
"""

import json
import os
import random
from contextlib import suppress
from itertools import count, islice
from pathlib import Path

import pytest

from domain.errors import InputError
from stores.cypher.cookbook import recipes
from stores.cypher.dialect.translation import translate
from stores.cypher.guard import check
from stores.cypher.tokens import significant_tokens
from stores.embedded import stored_graph
from stores.snapshots import Snapshots
from tests.knowledge_graph.cypher.comparison import Engines, same_rows
from tests.knowledge_graph.cypher.generated_queries import PARAMETERS, Generator

ON_NEO4J = pytest.mark.xdist_group("neo4j")
GENERATED = int(os.environ.get("CYPHER_GENERATED_QUERIES", "100"))
# Neo4j takes seconds to plan a longer one.
LONGEST_GENERATED = 400
STEP = "(c:Condition {slug: 'adenomyosis'})"

# A query, words of the remedy that its refusal gives, and the query after that remedy.
REFUSALS = [
    ("RETURN 0.0 / 0.0", "CASE WHEN b = 0", "WITH 0.0 AS b RETURN CASE WHEN b = 0 THEN null ELSE 0.0 / b END"),
    ("RETURN sqrt(-1)", "CASE WHEN x < 0", "WITH -1 AS x RETURN CASE WHEN x < 0 THEN null ELSE sqrt(x) END"),
    ("RETURN round(12.34, -1)", "10 ^ digits", "RETURN round(12.34 * 10 ^ -1) / 10 ^ -1"),
    ("RETURN round(1.259, 2, 'FLOOR')", "floor(x * 100)", "RETURN floor(1.259 * 100) / 100"),
    ("RETURN toString(1e18)", "toString(toInteger(x))", "RETURN toString(toInteger(1e18))"),
    ("RETURN 'ab' =~ 'a(?!c).'", "NOT", "RETURN 'ab' =~ 'a.' AND NOT 'ab' STARTS WITH 'ac'"),
    ("RETURN 'aa' =~ 'a++a'", "simpler patterns", "RETURN 'aa' =~ 'a+a'"),
    ("RETURN '[\"a\"]' = 'a'", "real list", "RETURN ['a'] = 'a'"),
    ("RETURN date('2026-01-02') = '2026-01-02'", "date()", "RETURN date('2026-01-02') = date('2026-01-02')"),
    ("RETURN datetime().year > 2000", "date(", "RETURN date().year > 2000"),
    ("RETURN sum('1')", "toInteger()", "RETURN sum(toInteger('1'))"),
    ("UNWIND [1, 'a'] AS x RETURN toLower(x)", "toString()", "UNWIND [1, 'a'] AS x RETURN toLower(toString(x))"),
    ("WITH [] AS x WHERE x RETURN 1", "size(x) > 0", "WITH [] AS x WHERE size(x) > 0 RETURN 1"),
    (f"MATCH {STEP} RETURN size((c)-->())", "COUNT {", f"MATCH {STEP} RETURN COUNT {{ (c)-->() }}"),
    (
        f"MATCH {STEP} RETURN [x IN [c] | COUNT {{ MATCH (x)--(y) RETURN DISTINCT y }}]",
        "UNWIND",
        f"MATCH {STEP} UNWIND [c] AS x WITH COUNT {{ MATCH (x)--(y) RETURN DISTINCT y }} AS n RETURN collect(n)",
    ),
    (
        f"MATCH {STEP} (()-->()-->()){{1,2}} (d) RETURN d.name",
        "UNION ALL",
        f"MATCH {STEP}-->()-->(d) RETURN d.name UNION ALL MATCH {STEP}-->()-->()-->()-->(d) RETURN d.name",
    ),
    (
        f"MATCH p = ANY SHORTEST {STEP}-[:SUBCLASS_OF]-+(b:Condition) RETURN b.name, length(p)",
        "a <> b",
        f"MATCH p = ANY SHORTEST {STEP}-[:SUBCLASS_OF]-+(b:Condition) WHERE c <> b RETURN b.name, length(p)",
    ),
    # What only the embedded store of 0.1.0 took.
    (f"MATCH {STEP} RETURN label(c)", "labels(n)[0]", f"MATCH {STEP} RETURN labels(c)[0]"),
    (
        "MATCH (n) WHERE labels(n) = 'Gene' RETURN n.id",
        "IN labels(n)",
        "MATCH (n) WHERE 'Gene' IN labels(n) RETURN n.id",
    ),
    ("RETURN list_contains([1], 1)", "item IN list", "RETURN 1 IN [1]"),
    ("RETURN list_sort([2, 1])", "ORDER BY x }", "RETURN COLLECT { UNWIND [2, 1] AS x RETURN x ORDER BY x }"),
    ("RETURN CAST(1 AS STRING)", "toString(x)", "RETURN toString(1)"),
    (
        f"MATCH p = {STEP}-[* SHORTEST 1..4]->(b) RETURN length(p)",
        "shortestPath(",
        f"MATCH p = shortestPath({STEP}-[*1..4]->(b)) WHERE c <> b RETURN length(p)",
    ),
]


def failures(engines, queries):
    outcomes = ((query, engines.compare(query, parameters, ordered=ordered)) for query, parameters, ordered in queries)
    return [f"{outcome.verdict}: {query}\n{outcome.detail}" for query, outcome in outcomes if outcome.verdict != "same"]


def analyst_queries():
    lines = Path(__file__).with_name("analyst_queries.cypher").read_text(encoding="utf-8").splitlines()
    queries = [line for line in lines if line and not line.startswith("//")]
    return [(query, {}, "ORDER BY" in query.rpartition("RETURN")[2].rpartition("}")[2]) for query in queries]


def loaded(whel, server):
    whel.on_neo4j(server).run("load")
    return Engines(whel.home, server.uri, server.password)


@pytest.fixture(scope="class")
def engines(example, neo4j_server):
    return loaded(example, neo4j_server)


@ON_NEO4J
class TestOnTheExample:
    def test_analysts_queries(self, engines):
        assert failures(engines, analyst_queries()) == []

    def test_generated_queries(self, engines):
        generated = (Generator(seed).query() for seed in count())
        short = ((query, PARAMETERS, ordered) for query, ordered in generated if len(query) <= LONGEST_GENERATED)
        assert failures(engines, islice(short, GENERATED)) == []

    def test_recipes_as_they_are_written(self, engines):
        assert failures(engines, [(recipe.query, recipe.parameters, True) for recipe in recipes()]) == []

    @pytest.mark.parametrize(("query", "remedy", "rewritten"), REFUSALS, ids=lambda text: text[:30])
    def test_a_refusal_has_a_remedy_that_works(self, example, engines, query, remedy, rewritten):
        assert remedy in example.error("cypher", query)
        assert failures(engines, [(rewritten, {}, False)]) == []


@ON_NEO4J
def test_the_reference_queries(reference_data, corpus, neo4j_server):
    lines = (reference_data / "cases" / "neo4j_answers.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [(case["query"], case["parameters"], case["ordered"]) for case in map(json.loads, lines)]
    assert failures(loaded(corpus, neo4j_server), cases) == []


def garbled_queries(how_many):
    """The analysts' queries, each with a token dropped, or replaced by another of its own."""
    chance = random.Random(1)
    queries = [[token.text for token in significant_tokens(query)] for query, _, _ in analyst_queries()]
    for _ in range(how_many):
        tokens = list(chance.choice(queries))
        tokens[chance.randrange(len(tokens))] = chance.choice(["", *tokens])
        yield " ".join(tokens)


def test_a_garbled_query_is_translated_or_refused_and_never_crashes(example):
    snapshots = Snapshots(example.home)
    catalog = stored_graph(snapshots.open(snapshots.current_id())).catalog
    translated = 0
    for query in garbled_queries(500):
        with suppress(InputError):
            check(query)
            translate(query, PARAMETERS, catalog, max_rows=10)
            translated += 1
    assert 0 < translated < 500


def test_the_comparison_tells_what_it_should_apart():
    assert same_rows([[0.1 + 0.2], [2]], [[2], [0.3]], ordered=False)
    assert not same_rows([[1], [2]], [[2], [1]], ordered=True)
    assert not same_rows([[1]], [[1.0]], ordered=False)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("MATCH (d:Drug) RETRUN d", "(line 1, column 16). Did you mean RETURN?"),
        ("MATCH (d:Drug) WHERE d.name CONTIANS 'a' RETURN d", "Did you mean CONTAINS?"),
        ("MATCH (d:Drugs) RETURN d", "no label Drugs (line 1, column 10). Did you mean Drug?"),
        ("MATCH (d)-[:targets]->() RETURN d", "Did you mean TARGETS?"),
        ("MATCH (d:Drug)\n\tRETURN d.maxPhase", "(line 2, column 11). Did you mean max_phase?"),
        ("MATCH (d:Drug {nmae: 'x'}) RETURN d", "Did you mean name?"),
        ("RETURN tolwer('A')", "Did you mean toLower?"),
        ("MATCH (d:Drug RETURN d", "Expected ), not RETURN"),
        ("MATCH (d:Drug)", "must end with RETURN"),
        ("MATCH (d:Drug) WHERE count(d) > 1 RETURN d", "WITH key, count(*) AS n"),
        ("RETURN 1" + " + 1" * 4000, "too long"),
        ("WITH 1 AS a " + "WITH [a, a] AS a " * 40 + "RETURN a", "too intricate"),
    ],
    ids=lambda text: text[:30],
)
def test_a_slip_is_pointed_at(example, query, message):
    assert message in example.error("cypher", query)
