"""Time a condition's first shortlist beside its first list by drug: `python -m benchmarks.shortlist [--scale 0.1]`.

Each starts from a newly read graph in memory, and ends with its route's default page. Times are CPU seconds.
"""

import argparse
import sys
import time
from collections.abc import Callable
from importlib import import_module
from types import SimpleNamespace
from typing import cast

import numpy as np

from domain.biology import (
    AllIndications,
    Association,
    Biology,
    FiledIndication,
    FiledUnder,
    Interactions,
    Named,
    Pathway,
    Provenance,
    Targeting,
    Targets,
)
from domain.conditions import Condition
from domain.drugs import Drug
from domain.graph import Relation
from knowledge_graph.hypotheses.search import find_hypotheses
from knowledge_graph.hypotheses.shortlist.search import find_shortlist
from knowledge_graph.resolution.listed_conditions import ListedConditions
from knowledge_graph.served import ServedGraph
from knowledge_graph.support.index import SupportIndex

TARGET_RATIO = 2
RUNS = 3
CONDITIONS = [Condition(f"c{number}", f"C{number}", f"Condition {number}") for number in range(6)]
ORIGIN = Provenance("edge", Relation.TARGETS, "synthetic", "1", "CC0")
APPROVAL = Provenance("edge", Relation.TREATS, "synthetic", "1", "CC0")


class Synthetic:
    """A seeded graph. At scale 1 it has 20,000 drugs and genes, 5,000 associations for each condition, a million
    interactions, and 58,000 indications over 2,500 diseases."""

    def __init__(self, scale: float) -> None:
        self._random = np.random.default_rng(0)
        self._scale = scale
        self._genes = [f"G{number}" for number in range(self._scaled(20_000))]
        drugs = [f"D{number}" for number in range(self._scaled(20_000))]
        self._approved = drugs[::5]
        self.registry = {drug: Drug(drug, drug, max_phase=2) for drug in drugs}
        self.registry |= {drug: Drug(drug, drug, max_phase=4) for drug in self._approved}
        pathways, memberships = self._pathways()
        interactions = self._interactions()
        all_indications = self._all_indications(drugs)
        self.biology = Biology(
            drugs={drug: Named(drug, drug) for drug in drugs},
            genes={gene: Named(gene, gene) for gene in self._genes},
            conditions={condition.id: Named(condition.id, condition.name) for condition in CONDITIONS},
            pathways=pathways,
            targets=Targets.of({drug: self._targets(number) for number, drug in enumerate(drugs)}),
            associations={condition.id: self._associations() for condition in CONDITIONS},
            memberships=memberships,
            indications={},
            symptom_reports={},
            filed_indications={condition.id: self._approvals(condition) for condition in CONDITIONS},
            read_interactions=lambda: interactions,
            read_all_indications=lambda: all_indications,
        )

    def _scaled(self, count: int) -> int:
        return max(round(count * self._scale), 100)

    def _some(self, ids: list[str], count: int) -> list[str]:
        return [ids[number] for number in self._random.choice(len(ids), min(count, len(ids)), replace=False)]

    def _targets(self, drug_number: int) -> tuple[Targeting, ...]:
        """Targets have a long tail, and one drug in fifty acts on a complex."""
        singles = self._random.random(self._random.geometric(0.5)) ** 2 * self._scaled(3_000)
        target_names = {self._genes[int(number)]: f"protein {int(number)}" for number in singles}
        if drug_number % 50 == 0:
            first = drug_number % self._scaled(1_000)
            target_names |= dict.fromkeys(self._genes[first : first + 50], "complex")
        action = "AGONIST" if drug_number % 3 == 0 else "INHIBITOR"
        return tuple(Targeting(gene, action, None, name, (), provenance=ORIGIN) for gene, name in target_names.items())

    def _pathways(self) -> tuple[dict[str, Pathway], dict[str, dict[str, Provenance]]]:
        sizes = np.clip(self._random.lognormal(3, 1.2, self._scaled(2_500)), 2, 2_500).astype(int).tolist()
        pathways = {f"P{number}": Pathway(f"P{number}", f"P{number}", size) for number, size in enumerate(sizes)}
        memberships: dict[str, dict[str, Provenance]] = {}
        for pathway in pathways.values():
            for gene in self._some(self._genes, pathway.gene_count):
                memberships.setdefault(gene, {})[pathway.id] = ORIGIN
        return pathways, memberships

    def _associations(self) -> dict[str, Association]:
        scores = {gene: self._random.random() ** 2 for gene in self._some(self._genes, self._scaled(5_000))}
        return {gene: Association(score, {"genetic_association": score}, ORIGIN) for gene, score in scores.items()}

    def _approvals(self, condition: Condition) -> dict[str, tuple[FiledIndication, ...]]:
        approval = FiledIndication("approval", Named(condition.id, condition.name), FiledUnder.CONDITION, APPROVAL)
        return dict.fromkeys(self._some(self._approved, 20), (approval,))

    def _interactions(self) -> Interactions:
        ends = np.sort(self._random.integers(len(self._genes), size=(self._scaled(1_000_000), 2), dtype=np.int32))
        pairs = np.unique(ends[ends[:, 0] != ends[:, 1]], axis=0)
        return Interactions(
            genes=tuple(self._genes),
            partner_counts=np.bincount(pairs.ravel(), minlength=len(self._genes)).astype(np.int32),
            first=pairs[:, 0],
            second=pairs[:, 1],
            scores=np.ones(len(pairs)),
        )

    def _all_indications(self, drugs: list[str]) -> AllIndications:
        """Half the diseases have approvals, and each of those has 200 genes."""
        diseases = [f"X{number}" for number in range(self._scaled(2_500))]
        stages = {disease: dict.fromkeys(self._some(drugs, 20), "phase_2") for disease in diseases}
        for disease in diseases[::2]:
            stages[disease] |= dict.fromkeys(self._some(self._approved, 7), "approval")
        return AllIndications(
            stages=stages,
            names={disease: disease for disease in diseases},
            parents={disease: (diseases[number // 8],) for number, disease in enumerate(diseases)},
            cancers=frozenset(diseases[::7]),
            genes={disease: dict.fromkeys(self._some(self._genes, 200), 0.3) for disease in diseases[::2]},
        )


class InMemoryGraph:
    """The parts of a served graph that both lists read, with nothing worked out yet."""

    def __init__(self, synthetic: Synthetic) -> None:
        self.biology = synthetic.biology
        self.drugs = synthetic.registry
        self.index = SupportIndex(synthetic.biology)
        self.conditions = ListedConditions(CONDITIONS, lambda name: sys.exit(f"{name} is not listed"))
        self.signals = ()
        self.documents = None
        self.snapshot = SimpleNamespace(id="synthetic")


def timed(find: Callable[[ServedGraph, str], object], synthetic: Synthetic) -> list[float]:
    """The best times for a first condition, for a second, and for that one again."""
    runs = []
    for _ in range(RUNS):
        graph = cast(ServedGraph, InMemoryGraph(synthetic))
        seconds = []
        for slug in ("c0", "c1", "c1"):
            started = time.process_time()
            find(graph, slug)
            seconds.append(time.process_time() - started)
        runs.append(seconds)
    return [min(times) for times in zip(*runs, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1.0, help="1 is real size")
    synthetic = Synthetic(parser.parse_args().scale)
    import_module("scipy.stats")  # the list by drug is not charged for an import
    by_drug = timed(find_hypotheses, synthetic)
    shortlist = timed(find_shortlist, synthetic)
    cases = ("First answer", "Another condition", "The same again")
    for case, ours, reference in zip(cases, shortlist, by_drug, strict=True):
        print(f"{case}: shortlist {ours:.2f} s, list by drug {reference:.2f} s ({ours / reference:.1f} times)")
    if shortlist[0] > TARGET_RATIO * by_drug[0]:
        sys.exit(f"The target is not met: a first shortlist within {TARGET_RATIO} times the first list by drug.")


if __name__ == "__main__":
    main()
