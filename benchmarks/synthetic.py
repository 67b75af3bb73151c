"""Seeded source folders of real size. Degrees are skewed: a few genes, pathways and drugs have most of the edges."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from benchmarks.measuring import WHEL, Cost, apart, cost_of
from domain.graph import DATATYPES

ASSOCIATIONS_OF_A_CONDITION = 5_000

_SYLLABLES = [consonant + vowel for consonant in "bdfglmnprstvz" for vowel in "aeiou"]
_DATATYPE_SHARES = (0.2, 0.02, 0.03, 0.15, 0.05, 0.01, 0.03, 0.8)


@dataclass(frozen=True)
class Size:
    genes: int = 20_000
    drugs: int = 20_000
    pathways: int = 2_200
    diseases: int = 20_000
    conditions: int = 6
    association_rows: int = 4_000_000
    signals: int = 200


def build(folder: Path, size: Size, *options: str) -> Cost:
    """Write the sources into a folder and build them into its `home`. Only the build is measured."""
    if not (folder / "sources").exists():
        apart(write_sources, folder, size)
    command = [WHEL, "build", "--sources", folder / "sources", "--signals", folder / "signals.csv", "--json", *options]
    return cost_of(command, {"WHEL_HOME": folder / "home", "WHEL_CONFIG_DIR": folder})


def drug_name(number: int) -> str:
    return "".join(_SYLLABLES[number // len(_SYLLABLES) ** place % len(_SYLLABLES)] for place in range(3)) + "nib"


def write_sources(folder: Path, size: Size) -> None:
    random = np.random.default_rng(0)
    sources = folder / "sources"
    genes = pa.array([f"ENSG{number:011}" for number in range(size.genes)])
    diseases = [f"MONDO:{9_000_000 + number}" for number in range(size.diseases)]
    _write(sources, "target", _targets(random, size, genes))
    spelled = pa.array([disease.replace(":", "_") for disease in diseases])
    _write_associations(sources, random, size, genes, spelled)
    _write_chembl(sources / "chembl", random, size, diseases)
    stanzas = (
        f"[Term]\nid: {term}\nname: disease {n}\n" + (f"is_a: {diseases[-1]}\n" if n < size.diseases - 1 else "")
        for n, term in enumerate(diseases)
    )
    (sources / "mondo").mkdir()
    (sources / "mondo" / "mondo.obo").write_text("\n".join(["format-version: 1.2\n", *stanzas]))
    listed = [{"slug": f"condition-{n}", "id": diseases[n]} for n in range(size.conditions)]
    (folder / "conditions.yaml").write_text(json.dumps({"conditions": listed}))
    drugs = random.choice(size.drugs, size.signals, replace=False)
    rows = (f"{drug_name(drug)},condition-{n % size.conditions},emerging\n" for n, drug in enumerate(drugs))
    (folder / "signals.csv").write_text("".join(["drug,condition,tier\n", *rows]))


def _skewed(random: np.random.Generator, limit: int, count: int, power: float = 2) -> NDArray[np.int64]:
    return (limit * random.random(count) ** power).astype(np.int64)


def _targets(random: np.random.Generator, size: Size, genes: pa.Array) -> pa.Table:
    pathways: list[list[dict[str, str]]] = [[] for _ in range(size.genes)]
    for number, members in enumerate(np.ceil(random.lognormal(2.5, 1.1, size.pathways)).astype(int)):
        for gene in np.unique(_skewed(random, size.genes, members)):
            pathways[gene].append({"pathwayId": f"R-HSA-{number}", "pathway": f"Pathway {number}"})
    proteins = [[{"id": f"P{number}", "source": "uniprot_swissprot"}] for number in range(size.genes)]
    symbols = [f"GENE{number}" for number in range(size.genes)]
    return pa.table({"id": genes, "approvedSymbol": symbols, "proteinIds": proteins, "pathways": pathways})


def _write_associations(
    sources: Path, random: np.random.Generator, size: Size, genes: pa.Array, diseases: pa.Array
) -> None:
    """About a tenth of the scores reach 0.1, and one in seventy 0.3."""
    weights = 1 / np.sqrt(np.arange(1, size.genes + 1))
    per_condition = min(ASSOCIATIONS_OF_A_CONDITION, size.genes // 4)
    listed = [
        number * size.genes + random.choice(size.genes, per_condition, replace=False, p=weights / weights.sum())
        for number in range(size.conditions)
    ]
    rest = size.association_rows - size.conditions * per_condition
    others = size.conditions + _skewed(random, size.diseases - size.conditions, 2 * rest)
    drawn = np.unique(others * size.genes + _skewed(random, size.genes, 2 * rest))
    pairs = random.permutation(np.concatenate([*listed, random.permutation(drawn)[:rest]]))
    scores = np.minimum(random.lognormal(-3.9, 1.25, len(pairs)), 1)
    keys = {"diseaseId": diseases.take(pairs // size.genes), "targetId": genes.take(pairs % size.genes)}
    overall = pa.table(keys | {"associationScore": scores})
    _write(sources, "association_overall_direct", overall)
    for name, share in zip(DATATYPES, _DATATYPE_SHARES, strict=True):
        rows = overall.filter(random.random(len(pairs)) < share)
        _write(
            sources,
            "association_by_datatype_direct",
            rows.append_column("aggregationValue", pa.repeat(name, len(rows))),
            name,
        )


def _write_chembl(folder: Path, random: np.random.Generator, size: Size, diseases: list[str]) -> None:
    """Every drug has a target, and one target in thirty is a complex or family."""
    target_count = size.genes // 10
    members = np.where(random.random(target_count) < 1 / 30, random.integers(2, 50, target_count), 1)
    components = {(t, int(g)) for t in range(target_count) for g in _skewed(random, size.genes, members[t], 3)}
    acting = np.repeat(np.arange(size.drugs), random.geometric(0.7, size.drugs))
    mechanisms = zip(acting.tolist(), _skewed(random, target_count, len(acting)).tolist(), strict=True)
    indicated = zip(
        *(_skewed(random, limit, 3 * size.drugs).tolist() for limit in (size.drugs, size.diseases)), strict=True
    )
    tables = {
        "molecule_dictionary(molregno INTEGER PRIMARY KEY, chembl_id, pref_name, max_phase)": [
            (n, f"CHEMBL{n + 1}", drug_name(n).upper(), 4) for n in range(size.drugs)
        ],
        "target_dictionary(tid INTEGER PRIMARY KEY, pref_name)": [(n, f"Target {n}") for n in range(target_count)],
        "component_sequences(component_id INTEGER PRIMARY KEY, accession)": [(n, f"P{n}") for n in range(size.genes)],
        "target_components(tid, component_id)": sorted(components),
        "drug_mechanism(molregno, tid, mechanism_of_action, action_type)": [
            (drug, target, f"Target {target} inhibitor", "INHIBITOR") for drug, target in mechanisms
        ],
        "drug_indication(molregno, efo_id, max_phase_for_ind)": [(d, diseases[n], 1 + d % 4) for d, n in indicated],
    }
    folder.mkdir()
    with closing(sqlite3.connect(folder / "chembl.db")) as database, database:
        for declaration, rows in tables.items():
            database.execute(f"CREATE TABLE {declaration}")
            slots = ", ".join("?" * len(rows[0]))
            database.executemany(f"INSERT INTO {declaration.partition('(')[0]} VALUES ({slots})", rows)


def _write(sources: Path, dataset: str, table: pa.Table, part: str = "part-0") -> None:
    (folder := sources / "opentargets" / dataset).mkdir(parents=True, exist_ok=True)
    pq.write_table(table, folder / f"{part}.parquet")
