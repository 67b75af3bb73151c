"""Load generated files of the published sizes: `python -m benchmarks.outside_graphs [primekg] [drkg] [matrix]`.

The files have the real layouts, node counts and largest relations, with skewed degrees and invented content.
Each load runs as its own `whel validation load`, so its time and peak memory include everything that a user waits for.
"""

import argparse
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from adapters.outside_graphs import drkg, primekg
from benchmarks.measuring import WHEL, Cost, apart, cost_of

SEED = 20260101

PRIMEKG_NODES = {
    "gene/protein": 27_671,
    "drug": 7_957,
    "disease": 17_080,
    "anatomy": 14_035,
    "effect/phenotype": 15_311,
    "biological_process": 47_321,
}
# Relation, its display, two node types, and its edges; the last relation takes what is left.
PRIMEKG_RELATIONS = [
    ("drug_protein", "target", "drug", "gene/protein", 25_653),
    ("disease_protein", "associated with", "gene/protein", "disease", 80_411),
    ("indication", "indication", "drug", "disease", 9_388),
    ("contraindication", "contraindication", "drug", "disease", 30_675),
    ("off-label use", "off-label use", "drug", "disease", 2_568),
    ("disease_disease", "parent-child", "disease", "disease", 32_194),
    ("drug_drug", "synergistic interaction", "drug", "drug", 1_336_314),
    ("protein_protein", "ppi", "gene/protein", "gene/protein", 321_075),
    ("anatomy_protein_present", "expression present", "gene/protein", "anatomy", 1_518_203),
    ("disease_phenotype_positive", "phenotype present", "disease", "effect/phenotype", 150_317),
    ("bioprocess_protein", "interacts with", "gene/protein", "biological_process", 0),
]
DRKG_NODES = {"Gene": 39_220, "Compound": 24_313, "Disease": 5_103, "Anatomy": 400, "Biological Process": 28_202}
DRKG_RELATIONS = [
    ("DRUGBANK::target::Compound:Gene", "Compound", "Gene", 184_504),
    ("DGIDB::INHIBITOR::Gene:Compound", "Gene", "Compound", 26_290),
    ("GNBR::L::Gene:Disease", "Gene", "Disease", 123_837),
    ("GNBR::T::Compound:Disease", "Compound", "Disease", 83_895),
    ("DRUGBANK::ddi-interactor-in::Compound:Compound", "Compound", "Compound", 1_385_757),
    *((f"STRING::KIND{n}::Gene:Gene", "Gene", "Gene", 23_509) for n in range(100)),
    ("Hetionet::AeG::Anatomy:Gene", "Anatomy", "Gene", 726_495),
    ("Hetionet::GpBP::Gene:Biological Process", "Gene", "Biological Process", 0),
]
MATRIX_DRUGS = 1_800
MATRIX_DISEASES = 21_950
MATRIX_SHARDS = 11
QUESTION = (
    "MATCH (d:Drug)-[r]->(c:Disease) RETURN c.id, type(r), count(DISTINCT d) AS drugs ORDER BY drugs DESC LIMIT 10"
)


def pairs(rng: np.random.Generator, heads: int, tails: int, count: int, *, same_type: bool) -> list[list[int]]:
    """Distinct pairs in random order, in which the first nodes are hubs."""
    found = np.empty(0, np.int64)
    while len(found) < count:
        head, tail = ((rng.random(count) ** 2 * size).astype(np.int64) for size in (heads, tails))
        found = np.union1d(found, (head * tails + tail)[head < tail] if same_type else head * tails + tail)
    chosen: list[list[int]] = np.stack(np.divmod(rng.permutation(found)[:count], tails)).tolist()
    return chosen


def primekg_lines(rng: np.random.Generator, share: float) -> Iterator[str]:
    def cells(kind: str, n: int) -> str:
        grouped = kind == "disease" and n % 13 == 12
        node_id = f"DB{n:05}" if kind == "drug" else "_".join(str(n + k * 20_000) for k in range(5 if grouped else 1))
        return f'{n},{node_id},{kind},"{kind[:7]} {n}, type {n % 7}",SOURCE'

    nodes = {kind: [cells(kind, n) for n in range(count)] for kind, count in PRIMEKG_NODES.items()}
    rest = primekg.RELEASE.edges - sum(relation[-1] for relation in PRIMEKG_RELATIONS)
    yield "relation,display_relation,x_index,x_id,x_type,x_name,x_source,y_index,y_id,y_type,y_name,y_source\n"
    for relation, display, x, y, count in PRIMEKG_RELATIONS:
        heads, tails = pairs(rng, len(nodes[x]), len(nodes[y]), round(share * (count or rest)), same_type=x == y)
        yield from (f"{relation},{display},{nodes[x][a]},{nodes[y][b]}\n" for a, b in zip(heads, tails, strict=True))
        yield from (f"{relation},{display},{nodes[y][b]},{nodes[x][a]}\n" for a, b in zip(heads, tails, strict=True))


def drkg_lines(rng: np.random.Generator, share: float) -> Iterator[str]:
    forms = {"Compound": "DB{:05}", "Disease": "MESH:D{:06}", "Gene": "{}"}
    nodes = {
        kind: [f"{kind}::{forms.get(kind, 'GO:{:07}').format(n)}" for n in range(count)]
        for kind, count in DRKG_NODES.items()
    }
    rest = drkg.RELEASE.rows - sum(relation[-1] for relation in DRKG_RELATIONS)
    for relation, x, y, count in DRKG_RELATIONS:
        heads, tails = pairs(rng, len(nodes[x]), len(nodes[y]), round(share * (count or rest)), same_type=x == y)
        yield from (f"{nodes[x][a]}\t{relation}\t{nodes[y][b]}\n" for a, b in zip(heads, tails, strict=True))


def text_writer(
    name: str, lines: Callable[[np.random.Generator, float], Iterator[str]]
) -> Callable[[Path, float], None]:
    def write(folder: Path, share: float) -> None:
        with (folder / name).open("w", encoding="utf-8") as file:
            file.writelines(lines(np.random.default_rng(SEED), share))

    return write


def write_matrix(folder: Path, share: float) -> None:
    rng = np.random.default_rng(SEED)
    drugs = pa.array(f"CHEBI:{n}" for n in range(MATRIX_DRUGS))
    diseases = pa.array(f"MONDO:{n:07}" for n in range(MATRIX_DISEASES))
    every_cell = rng.permutation(round(share * MATRIX_DRUGS * MATRIX_DISEASES))
    for number, cells in enumerate(np.array_split(every_cell, MATRIX_SHARDS)):
        quantiles = (number + np.linspace(1e-6, 1, len(cells))) / MATRIX_SHARDS
        columns = {
            "source": drugs.take(cells % MATRIX_DRUGS),
            "target": diseases.take(cells // MATRIX_DRUGS),
            "transformed_treat_score": 3 * quantiles**-0.05,
            "quantile_rank": quantiles,
            "rank_drug": 1 + (quantiles * (MATRIX_DRUGS - 1)).astype(np.int64),
        }
        pq.write_table(pa.table(columns), folder / f"train-{number:05}-of-{MATRIX_SHARDS:05}.parquet")


WRITERS = {
    "primekg": text_writer("kg.csv", primekg_lines),
    "drkg": text_writer("drkg.tsv", drkg_lines),
    "matrix": write_matrix,
}


def timed(home: Path, *arguments: str) -> Cost:
    return cost_of([WHEL, *arguments], {"WHEL_HOME": home})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="*", help=f"any of {', '.join(WRITERS)}; all by default")
    parser.add_argument("--share", type=float, default=1.0, help="the share of the published rows to generate")
    options = parser.parse_args()
    for name in options.sources or WRITERS:
        with TemporaryDirectory() as scratch:
            folder = Path(scratch, name)
            home = Path(scratch, "home")
            folder.mkdir()
            apart(WRITERS[name], folder, options.share)
            timed(home, "build", "--example")
            cost = timed(home, "validation", "load", str(folder), "--json")
            manifest = json.loads(cost.output)["sources"][0]
            rows = sum(file["rows"] for file in manifest["files"])
            size = sum(file.stat().st_size for file in folder.iterdir())
            stored = (home / "outside" / f"{name}.zip").stat().st_size
            print(f"{name}: {rows:,} rows, {size / 1e6:,.0f} MB, complete: {manifest['complete']}")
            print(f"  load: {cost}; {sum(manifest['edges'].values()):,} edges in a store of {stored / 1e6:,.0f} MB")
            print(f"  report: {timed(home, 'validation', 'report', '--json')}", flush=True)
            for turn in ("first Cypher query, which makes the cache", "a later query, in a new process"):
                print(f"  {turn}: {timed(home, 'cypher', '--graph', name, QUESTION)}", flush=True)


if __name__ == "__main__":
    main()
