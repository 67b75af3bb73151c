"""Tag every drug against every condition: the index against a warm Neo4j, and by target against PostgreSQL.

Each side starts from its loaded data, uses no cached answer, and ends with the supported drugs' ids in Python.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import neo4j
import numpy as np
import psycopg

from benchmarks.building import REAL, TENFOLD
from benchmarks.measuring import median_milliseconds
from benchmarks.synthetic import Size, build
from domain.support import Level, Thresholds
from knowledge_graph.served import ServedGraph
from knowledge_graph.service import Service
from knowledge_graph.settings import Settings
from knowledge_graph.support.tagging import LEVELS
from scripts.local_neo4j import LONG_LIVED, LocalNeo4j

Tags = Mapping[tuple[str, str], list[str]]

# Outwards from each condition, by an index on the score, with duplicates dropped at every hop.
_INDEX = "CREATE INDEX FOR ()-[a:ASSOCIATED_WITH]-() ON (a.score)"
_CYPHER = {
    "expanding each condition": """
        MATCH (c:Condition) WHERE c.id IN $conditions
        MATCH (c)<-[a:ASSOCIATED_WITH]-(g) WHERE a.score >= 0.1 """,
    "seeking the score": """
        MATCH (g)-[a:ASSOCIATED_WITH]->(c) USING INDEX a:ASSOCIATED_WITH(score) WHERE a.score >= 0.1 """,
}
_ONWARDS = """
    WITH c, collect(g) AS genes, collect(CASE WHEN a.score >= 0.3 THEN g END) AS strong
    CALL (genes, strong) {
        CALL (genes, strong) {
            UNWIND genes AS t RETURN t, 2 AS level
            UNION ALL
            UNWIND strong AS h MATCH (h)-[:IN_PATHWAY]->(p) WHERE p.gene_count <= 25
            WITH DISTINCT p MATCH (p)<-[:IN_PATHWAY]-(t) RETURN DISTINCT t, 1 AS level
        }
        WITH t, max(level) AS level MATCH (t)<-[:TARGETS]-(d)
        WITH d, max(level) AS level RETURN level, collect(d.id) AS drugs
    }
    RETURN c.id AS condition, CASE level WHEN 2 THEN 'target' ELSE 'pathway' END AS level, drugs"""
_SQL = """
    SELECT condition, 'target', array_agg(drug) FROM (
        SELECT DISTINCT condition, drug FROM associations JOIN targets USING (gene) WHERE score >= 0.1
    ) supported GROUP BY condition"""


def main() -> None:
    for size in (REAL, TENFOLD):
        with TemporaryDirectory() as scratch:
            _measure(Path(scratch), size)


def _measure(folder: Path, size: Size) -> None:
    server = LocalNeo4j(folder / "neo4j", jvm=LONG_LIVED, page_cache="1g")
    build(folder, size, "--neo4j-home", str(server.home))
    graph = Service(Settings(home=folder / "home")).graph()
    print(f"{len(graph.biology.targets):,} drugs against {size.conditions} conditions")
    server.start()
    try:
        with neo4j.GraphDatabase.driver(server.uri, auth=("neo4j", server.password)) as driver:
            for statement in (_INDEX, "CREATE INDEX FOR (c:Condition) ON (c.id)", "CALL db.awaitIndexes()"):
                driver.execute_query(statement)
            with driver.session(database="neo4j") as session:
                conditions = [condition.id for condition in graph.conditions]
                for name, start in _CYPHER.items():
                    query = start + _ONWARDS
                    _race(
                        graph,
                        Thresholds(),
                        f"Neo4j, {name}",
                        lambda q=query: session.run(q, conditions=conditions).values(),
                    )
    finally:
        server.stop()
    with _postgres(graph) as connection:
        by_target = Thresholds(levels=(Level.TARGET,))
        _race(
            graph,
            by_target,
            "PostgreSQL, by target",
            lambda: connection.execute(_SQL, prepare=True, binary=True).fetchall(),
        )


def _race(graph: ServedGraph, thresholds: Thresholds, name: str, peer: Callable[[], list[Any]]) -> None:
    tagger = graph.index.tagger
    drugs = np.array(list(tagger.position), object)

    def ours() -> Tags:
        tags = {condition.id: tagger.tag(condition.id, thresholds) for condition in graph.conditions}
        return {
            (condition, level): drugs.compress(levels == LEVELS.index(level)).tolist()
            for condition, levels in tags.items()
            for level in thresholds.levels
        }

    (our_time, our_tags), (peer_time, rows) = median_milliseconds(ours), median_milliseconds(peer)
    if {(c, level): set(ids) for c, level, ids in rows} != {key: set(ids) for key, ids in our_tags.items() if ids}:
        sys.exit(f"{name} gives other answers")
    print(
        f"  {name}: {peer_time:.1f} ms; the index {our_time:.2f} ms, {peer_time / our_time:.0f} x faster; equal answers"
    )


@contextmanager
def _postgres(graph: ServedGraph) -> Iterator[psycopg.Connection[Any]]:
    """A server of our own, on a socket in a temporary folder. It refuses to run as root."""
    initdb = next(iter(sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))), None) or shutil.which("initdb")
    if initdb is None:
        sys.exit("PostgreSQL's initdb was not found. Install the postgresql package.")
    user = "nobody" if os.geteuid() == 0 else None
    with TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program: str, *arguments: str) -> None:
            command = [Path(initdb).with_name(program), "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, stdout=subprocess.DEVNULL, check=True)

        run("initdb", "--auth=trust", "--username=bench", "--no-locale", "--encoding=UTF8")
        run("pg_ctl", "start", "-o", f"-k {folder} -c listen_addresses= -c work_mem=256MB -c jit=off")
        try:
            with psycopg.connect(host=folder, user="bench", dbname="postgres", autocommit=True) as connection:
                _fill(connection, graph)
                yield connection
        finally:
            run("pg_ctl", "stop")


def _fill(connection: psycopg.Connection[Any], graph: ServedGraph) -> None:
    biology = graph.biology
    connection.execute("CREATE TABLE targets (gene text, drug text, PRIMARY KEY (gene, drug))")
    connection.execute("CREATE TABLE associations (condition text, gene text, score float8)")
    with connection.cursor().copy("COPY targets FROM STDIN") as copy:
        for row in {(each.gene_id, drug) for drug, targets in biology.targets.items() for each in targets}:
            copy.write_row(row)
    with connection.cursor().copy("COPY associations FROM STDIN") as copy:
        for condition, genes in biology.associations.items():
            for gene, association in genes.items():
                copy.write_row((condition, gene, association.score))
    connection.execute("CREATE INDEX ON associations (score) INCLUDE (condition, gene)")
    connection.execute("VACUUM ANALYZE")


if __name__ == "__main__":
    main()
