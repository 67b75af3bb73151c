"""Tag every drug against every condition: the index against a warm Neo4j, and by target against PostgreSQL.

Each side starts from its loaded data, uses no cached answer, and ends with the drugs' ids by level and by direction.
The index's loaded data include each condition's scores by gene, and the way that it wants each gene moved.
"""

import argparse
import os
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import neo4j
import numpy as np
import psycopg
import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks.measuring import apart, median_milliseconds
from benchmarks.synthetic import Size, build, write_sources
from domain.support import Level, Thresholds
from knowledge_graph.served import ServedGraph
from knowledge_graph.service import Service
from knowledge_graph.settings import Settings
from knowledge_graph.support.tagging import LEVELS
from scripts.local_neo4j import LONG_LIVED, LocalNeo4j

# A condition, a level or a call, and the ids of the drugs that get it.
Rows = list[Any]

_INDEXES = (
    "CREATE INDEX FOR ()-[a:ASSOCIATED_WITH]-() ON (a.score)",
    "CREATE INDEX FOR (c:Condition) ON (c.id)",
    "CALL db.awaitIndexes()",
)
# Neo4j gets the quicker of two plans. Both go outwards from the conditions, and drop duplicates at every hop.
_STARTS = (
    """MATCH (c:Condition) WHERE c.id IN $conditions
       MATCH (c)<-[a:ASSOCIATED_WITH]-(g) WHERE a.score >= 0.1""",
    """MATCH (g)-[a:ASSOCIATED_WITH]->(c) USING INDEX a:ASSOCIATED_WITH(score)
       WHERE a.score >= 0.1 AND c.id IN $conditions""",
)
_LEVELS = """
    WITH c, collect(g) AS genes, collect(CASE WHEN a.score >= 0.3 THEN g END) AS strong
    CALL (genes, strong) {
        CALL (genes, strong) {
            UNWIND genes AS t RETURN t, 0 AS level
            UNION ALL
            UNWIND CASE WHEN $interaction THEN strong END AS h
            MATCH (h)-[:INTERACTS_WITH]-(t)
            WHERE h.interaction_count <= $max_partners AND t.interaction_count <= $max_partners
            RETURN DISTINCT t, 1 AS level
            UNION ALL
            UNWIND strong AS h MATCH (h)-[:IN_PATHWAY]->(p) WHERE p.gene_count <= 25
            WITH DISTINCT p MATCH (p)<-[:IN_PATHWAY]-(t) RETURN DISTINCT t, 2 AS level
        }
        WITH t, min(level) AS level MATCH (t)<-[:TARGETS]-(d)
        WITH d, min(level) AS level RETURN level, collect(d.id) AS drugs
    }
    RETURN c.id, ['target', 'interaction', 'pathway'][level], drugs"""
# The generated drugs are inhibitors and agonists, so two act the same way if their action types are equal.
# A drug has one mechanism if one of those listed for it covers all its genes.
_DIRECTIONS = """
    MATCH (c:Condition) WHERE c.id IN $conditions
    MATCH (c)<-[:TREATS]-(w)
    CALL (w) {
        MATCH (w)-[m:TARGETS]->(g) WITH m.mechanism AS mechanism, count(DISTINCT g) AS genes
        RETURN max(genes) AS widest
    }
    WITH c, w, widest = COUNT { MATCH (w)-[:TARGETS]->(g) RETURN DISTINCT g } AS has_one_mechanism
    MATCH (w)-[t:TARGETS]->(g)
    WITH c, g, t.action_type AS wanted,
         collect(DISTINCT w) AS approved, collect(DISTINCT CASE WHEN has_one_mechanism THEN w END) AS decisive
    WHERE size(decisive) > 0 OR size(approved) > 1
    MATCH (g)<-[t:TARGETS]-(d)
    WHERE any(w IN decisive WHERE w <> d) OR size([w IN approved WHERE w <> d]) > 1
    WITH c, d, collect(DISTINCT t.action_type = wanted) AS agrees
    RETURN c.id, CASE WHEN size(agrees) = 2 THEN 'mixed' WHEN agrees[0] THEN 'aligned' ELSE 'opposed' END,
           collect(d.id)"""
_SQL = """
    SELECT condition, 'target', array_agg(drug) FROM (
        SELECT DISTINCT condition, drug FROM associations JOIN targets USING (gene) WHERE score >= 0.1
    ) supported GROUP BY condition"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--conditions", type=int, nargs="+", default=[6, 60])
    parser.add_argument("--interactions", type=int, default=1_000_000)
    parser.add_argument("--association-rows", type=int, default=Size().association_rows)
    options = parser.parse_args()
    for conditions in options.conditions:
        size = Size(conditions=conditions, association_rows=options.association_rows)
        with TemporaryDirectory() as scratch:
            _measure(Path(scratch), size, options.interactions)


def _measure(folder: Path, size: Size, interactions: int) -> None:
    apart(_write_sources, folder, size, interactions)
    server = LocalNeo4j(folder / "neo4j", jvm=LONG_LIVED, page_cache="1g")
    build(folder, size, "--neo4j-home", str(server.home))
    graph = Service(Settings(home=folder / "home")).graph()
    print(f"{len(graph.biology.targets):,} drugs, {size.conditions} conditions, {interactions:,} interactions")

    server.start()
    try:
        with neo4j.GraphDatabase.driver(server.uri, auth=("neo4j", server.password)) as driver:
            for statement in _INDEXES:
                driver.execute_query(statement)
            with driver.session(database="neo4j") as session:
                _race_neo4j(graph, session, "with direction", Thresholds())
                # At this density nearly every gene is a hub by the default limit, which would leave nothing to find.
                every_level = Thresholds(levels=tuple(Level), max_partners=200)
                _race_neo4j(graph, session, "with direction and interactions", every_level)
    finally:
        server.stop()

    with _postgres(graph) as connection:
        ours = _our_tagging(graph, Thresholds(levels=(Level.TARGET,)), with_direction=False)
        _race("PostgreSQL, by target", ours, [lambda: connection.execute(_SQL, prepare=True, binary=True).fetchall()])


def _write_sources(folder: Path, size: Size, interaction_count: int) -> None:
    """The usual generated sources, with a third of the mechanisms turned into agonists, and with interactions."""
    write_sources(folder, size)
    with closing(sqlite3.connect(folder / "sources" / "chembl" / "chembl.db")) as database, database:
        database.execute("UPDATE drug_mechanism SET action_type = 'AGONIST' WHERE (molregno + tid) % 3 = 0")

    random = np.random.default_rng(0)
    ends = (size.genes * random.random((3 * interaction_count, 2)) ** 2).astype(np.int64)
    distinct = np.unique(ends[ends[:, 0] < ends[:, 1]], axis=0)
    pairs = random.permutation(distinct)[:interaction_count]
    genes = pa.array([f"ENSG{number:011}" for number in range(size.genes)])
    table = {
        "sourceDatabase": pa.repeat("string", len(pairs)),
        "targetA": genes.take(pairs[:, 0]),
        "targetB": genes.take(pairs[:, 1]),
        "scoring": pa.repeat(0.9, len(pairs)),
    }
    dataset = folder / "sources" / "opentargets" / "interaction"
    dataset.mkdir(exist_ok=True)
    pq.write_table(pa.table(table), dataset / "part-0.parquet")


def _race_neo4j(graph: ServedGraph, session: neo4j.Session, name: str, thresholds: Thresholds) -> None:
    parameters: dict[str, Any] = {
        "conditions": [condition.id for condition in graph.conditions],
        "interaction": Level.INTERACTION in thresholds.levels,
        "max_partners": thresholds.max_partners,
    }

    def plan(start: str) -> Callable[[], Rows]:
        return lambda: session.run(start + _LEVELS, parameters).values() + session.run(_DIRECTIONS, parameters).values()

    _race(f"Neo4j, {name}", _our_tagging(graph, thresholds, with_direction=True), [plan(start) for start in _STARTS])


def _our_tagging(graph: ServedGraph, thresholds: Thresholds, with_direction: bool) -> Callable[[], Rows]:
    tagger = graph.index.tagger
    drug_ids = np.array(list(tagger.position), object)

    def tag_all() -> Rows:
        rows: Rows = []
        for condition in graph.conditions:
            levels = tagger.tag(condition.id, thresholds)
            for level in thresholds.levels:
                rows.append((condition.id, level, drug_ids.compress(levels == LEVELS.index(level)).tolist()))
            if with_direction:
                calls = graph.index.directions(condition.id).of_all_drugs()
                rows += [(condition.id, call, called_ids) for call, called_ids in calls.items()]
        return rows

    return tag_all


def _race(name: str, ours: Callable[[], Rows], peer_plans: list[Callable[[], Rows]]) -> None:
    our_time, our_rows = median_milliseconds(ours)
    peer_time, peer_rows = min((median_milliseconds(plan) for plan in peer_plans), key=lambda timed: timed[0])
    differences = _comparable(peer_rows) ^ _comparable(our_rows)
    if differences:
        sys.exit(f"{name} differs in {len(differences)} answers, such as {sorted(differences)[:5]}")
    ratio = peer_time / our_time
    print(f"  {name}: {peer_time:.1f} ms; the index {our_time:.2f} ms, {ratio:.0f} x faster; equal answers")


def _comparable(rows: Rows) -> set[tuple[str, str, str]]:
    return {(condition_id, str(word), drug_id) for condition_id, word, drug_ids in rows for drug_id in drug_ids}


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
        for row in {(target.gene_id, drug) for drug, targets in biology.targets.items() for target in targets}:
            copy.write_row(row)
    with connection.cursor().copy("COPY associations FROM STDIN") as copy:
        for condition, genes in biology.associations.items():
            for gene, association in genes.items():
                copy.write_row((condition, gene, association.score))
    connection.execute("CREATE INDEX ON associations (score) INCLUDE (condition, gene)")
    connection.execute("VACUUM ANALYZE")


if __name__ == "__main__":
    main()
