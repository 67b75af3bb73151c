"""What a review's pages and a decision cost at two sizes, on generated records.

    python -m benchmarks.screening --records 20000

The cost is the CPU time of the whole process for a request, in a server that has read the review once. Half of each
review is screened beforehand, with one record in 20 included. Both have the same ten trials with numbers.
"""

import argparse
import random
import resource
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from fastapi.testclient import TestClient

from adapters.literature.replies import batches
from graph_service.api.app import create_app
from knowledge_graph.service import Service
from knowledge_graph.settings import Settings
from systematic_review.search.importing import import_files

SMALL = 200
INCLUDED = 10
REPEATS = 30
PAGES = (
    "search duplicates screening conflicts records records/PMID1 texts extraction appraisal results certainty reports"
)


def export(first: int, last: int) -> bytes:
    """Abstracts of 220 words, drawn by Zipf's law from 30,000."""
    draw = random.Random(first)
    letters = random.Random(0)
    words = ["".join(letters.choices("abcdefghijklmnopqrstuvwxyz", k=7)) for _ in range(30_000)]
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    drawn = iter(draw.choices(words, weights, k=232 * (last - first + 1)))

    def text(length: int) -> str:
        return " ".join(next(drawn) for _ in range(length))

    return "".join(
        f"PMID- {pmid}\nTI  - {text(12)}\nFAU - Author{pmid}, A\nDP  - 2020\nAB  - {text(220)}\n\n"
        for pmid in range(first, last + 1)
    ).encode()


def post(client: TestClient, path: str, **body: object) -> None:
    client.post(f"/v1/studies{path}", json=body).raise_for_status()


def fill(service: Service, client: TestClient, size: int) -> None:
    post(client, "", id="r", population="women", intervention="exercise")
    for first in range(1, size + 1, 10_000):
        import_files(service, "r", [(f"{first}.nbib", export(first, min(first + 9_999, size)))])
    for pmids in batches(map(str, range(1, size // 2)), 500):
        included = {pmid for pmid in pmids if int(pmid) <= INCLUDED or int(pmid) % 20 == 0}
        decisions = [{"record": pmid, "action": "include" if pmid in included else "exclude"} for pmid in pmids]
        post(client, "/r/decisions", reviewer="a", decisions=decisions)
    post(client, "/r/outcomes", name="pain", measure="rr", better="lower")
    for pmid in range(1, INCLUDED + 1):
        post(client, "/r/overrides", reviewer="a", record=str(pmid), action="extract", reason="Read on paper")
        row = {"study": str(pmid), "events_t": 10 + pmid, "n_t": 80, "events_c": 30, "n_c": 80}
        post(client, "/r/entries", reviewer="a", rows=[row])
    post(client, "/r/runs")
    post(client, "/r/drafts", rules_only=True)


def until_refitted() -> None:
    for thread in threading.enumerate():
        if thread.name == "screening-order":
            thread.join()


def cpu_ms(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    until_refitted()
    return 1000 * (time.process_time() - start)


def measure(size: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as home:
        service = Service(Settings(home=Path(home)))
        with TestClient(create_app(service), "http://localhost") as client:
            fill(service, client, size)
            waiting = iter(range(size // 2, size + 1))

            def get(path: str) -> Callable[[], object]:
                return lambda: client.get(path).raise_for_status()

            def decide() -> None:
                post(
                    client,
                    "/r/decisions",
                    reviewer="a",
                    decisions=[{"record": str(next(waiting)), "action": "exclude"}],
                )

            def screen() -> None:
                decide()
                get("/v1/studies/r/worklist?reviewer=a")()

            print(f"{size:,} records: the first fit took {cpu_ms(get('/v1/studies/r/worklist')) / 1000:.1f} s of CPU")
            paths = ["/studies", "/studies/r", *(f"/studies/r/{page}" for page in PAGES.split())]
            paths += ["/v1/studies/r/worklist", "/v1/studies/r/records?limit=25"]
            costs = {path: median(cpu_ms(get(path)) for _ in range(REPEATS)) for path in paths}
            costs["a decision"] = median(cpu_ms(decide) for _ in range(REPEATS))
            costs["a decision, the next records and the refits (mean)"] = (
                sum(cpu_ms(screen) for _ in range(REPEATS)) / REPEATS
            )
            return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=20_000)
    size = parser.parse_args().records
    small = measure(SMALL)
    large = measure(size)
    print(f"{'ms of CPU':52}{SMALL:>8,}{size:>8,}{'ratio':>8}")
    for name, cost in small.items():
        print(f"{name:52}{cost:8.1f}{large[name]:8.1f}{large[name] / cost:8.1f}")
    print(f"Peak memory, with the import: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
