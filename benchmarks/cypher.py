"""The analysts' reference queries on the embedded store, beside a warm Neo4j.

Both go the whole way that a request does, short of HTTP: the guard, the worker process and the shaping of rows.
Neo4j is also timed through its driver alone.
"""

import argparse
import json
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import neo4j

from benchmarks.measuring import WHEL, cost_of
from graph_service.wiring import run_cypher
from knowledge_graph.cypher.running import CypherRequest
from knowledge_graph.service import Service
from knowledge_graph.settings import Settings
from scripts.local_neo4j import LONG_LIVED, LocalNeo4j

Case = dict[str, Any]


def best_seconds(ask: Callable[[Case], object], cases: list[Case], rounds: int) -> float:
    """Of the fastest round, so that Neo4j has planned every query and compiled its own code."""
    seconds = []
    for _ in range(rounds):
        start = time.perf_counter()
        for case in cases:
            ask(case)
        seconds.append(time.perf_counter() - start)
    return min(seconds)


def through_the_service(settings: Settings, cases: list[Case], rounds: int) -> float:
    service = Service(settings)

    def ask(case: Case) -> object:
        return run_cypher(service, CypherRequest(query=case["query"], parameters=case["parameters"], limit=10_000))

    with service.watching():
        while service.watched_graph() is None:
            time.sleep(0.1)
        return best_seconds(ask, cases, rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reference", type=Path, required=True, help="the folder of reference data")
    parser.add_argument("--rounds", type=int, default=8)
    options = parser.parse_args()
    reference = options.reference
    lines = (reference / "cases" / "neo4j_answers.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [json.loads(line) for line in lines]
    with TemporaryDirectory() as scratch:
        home = Path(scratch, "home")
        inputs = ["--sources", reference / "sources", "--signals", reference / "whel" / "corpus-snapshot.json"]
        cost_of([WHEL, "build", *inputs], {"WHEL_HOME": home})
        print(f"Making the embedded store: {cost_of([WHEL, 'load'], {'WHEL_HOME': home})}")
        embedded = through_the_service(Settings(home=home, neo4j_uri=None), cases, options.rounds)
        server = LocalNeo4j(Path(scratch, "neo4j"), jvm=LONG_LIVED)
        server.start()
        try:
            login = {"WHEL_NEO4J_URI": server.uri, "WHEL_NEO4J_PASSWORD": server.password}
            cost_of([WHEL, "load"], {"WHEL_HOME": home, **login})
            on_neo4j = Settings(home=home, neo4j_uri=server.uri, neo4j_password=server.password)
            served = through_the_service(on_neo4j, cases, options.rounds)
            with neo4j.GraphDatabase.driver(server.uri, auth=("neo4j", server.password)) as driver:
                session = driver.session(notifications_min_severity="OFF")
                alone = best_seconds(
                    lambda case: session.run(case["query"], case["parameters"]).values(), cases, options.rounds
                )
        finally:
            server.stop()
    print(f"{len(cases)} queries, best of {options.rounds} rounds")
    print(f"  embedded store:           {embedded:.2f} s")
    print(f"  Neo4j, by the same route: {served:.2f} s ({served / embedded:.1f} times as long)")
    print(f"  Neo4j's driver alone:     {alone:.2f} s ({alone / embedded:.1f} times as long)")


if __name__ == "__main__":
    main()
