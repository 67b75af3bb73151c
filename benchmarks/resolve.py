"""Time 10,000 distinct messy names through POST /v1/resolve, on the workspace in WHEL_HOME.

    python benchmarks/resolve.py

The names are made from the registry's own, so each also has a known answer: any other identifier counts as wrong.
The time includes building the name index, and leaves out reading the snapshot.
"""

import random
import time
from collections import Counter
from collections.abc import Sequence

from fastapi.testclient import TestClient

from domain.drugs import Drug
from graph_service.api.app import create_app
from knowledge_graph.service import Service

COUNT = 10_000
ONE_DRUG = (
    *("{} {dose} mg", "low-dose {}", "oral {} {dose} mg twice daily", "{} therapy", "{} (extended-release)"),
    *("topical {} 2% cream", "{} {dose}mg/day for 12 weeks", "  {}® tablets", "{} plus lifestyle changes"),
)
TWO_DRUGS = ("{} + {}", "{} {dose} mg / {}", "{} with or without {}", "{} combined with vaginal {}")


def messy_names(drugs: Sequence[Drug], rng: random.Random) -> dict[str, set[str]]:
    """Each name with the ids that it may resolve to. A quarter are combinations, and a fifth hold a typing slip."""
    names: dict[str, set[str]] = {}
    while len(names) < COUNT:
        chosen = rng.sample(drugs, 2 if rng.random() < 0.25 else 1)
        words = [rng.choice((str.lower, str.title, str.upper))(drug.name) for drug in chosen]
        if rng.random() < 0.2:
            slip = rng.randrange(1, len(words[0]))
            words[0] = words[0][:slip] + words[0][slip + 1 :]
        template = rng.choice(TWO_DRUGS if len(chosen) == 2 else ONE_DRUG)
        names[template.format(*words, dose=rng.choice((2.5, 10, 50, 500)))] = {drug.id for drug in chosen}
    return names


def main() -> None:
    service = Service()
    graph = service.graph()
    records = Counter(drug.name for drug in graph.drugs.values())
    drugs = [drug for drug in graph.drugs.values() if drug.mechanisms and drug.name.isalpha()]
    drugs = [drug for drug in drugs if records[drug.name] == 1]
    names = messy_names(drugs, random.Random(0))
    assert graph.resolver
    client = TestClient(create_app(service), "http://localhost")

    cpu_start = time.process_time()
    wall_start = time.perf_counter()
    response = client.post("/v1/resolve", json={"kind": "drug", "names": list(names)})
    cpu = time.process_time() - cpu_start
    wall = time.perf_counter() - wall_start

    items = response.raise_for_status().json()["items"]
    wrong = [item["name"] for item in items if not set(item["ids"]) <= names[item["name"]]]
    print(f"{len(items):,} names from {len(drugs):,} drugs: {cpu:.1f} s CPU, {wall:.1f} s wall")
    print(dict(Counter(item["status"] for item in items)))
    print(f"wrong identifiers: {len(wrong)} {wrong[:10]}")


if __name__ == "__main__":
    main()
