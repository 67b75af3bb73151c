"""A source folder, opened."""

import json
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from adapters.chembl import ChemblAdapter
from adapters.contract import UNKNOWN_RELEASE
from adapters.mondo import MondoAdapter
from adapters.opentargets.adapter import OpenTargetsAdapter
from adapters.tables import read_text
from domain.conditions import Term
from domain.errors import InputError
from domain.rejections import Rejections
from knowledge_graph.building.registry import Registry, merge_registry


@dataclass(frozen=True, slots=True)
class Sources:
    opentargets: OpenTargetsAdapter
    chembl: ChemblAdapter
    mondo: MondoAdapter

    def registry(self) -> Registry:
        return merge_registry(
            [*self.chembl.molecules(), *self.opentargets.molecules()],
            [*self.chembl.actions, *self.opentargets.actions],
            {gene_id: gene.symbol for gene_id, gene in self.opentargets.genes.by_id.items()},
        )

    def terms(self) -> dict[str, Term]:
        """Mondo's terms, with the ids that Open Targets retired in their favour among the xrefs."""
        terms = dict(self.mondo.terms)
        retired: defaultdict[str, set[str]] = defaultdict(set)
        for term_id, (_, old_ids) in self.opentargets.diseases.items():
            retired[term_id].update(old for old in old_ids if old not in terms)
        for term_id in retired.keys() & terms.keys():
            terms[term_id] = replace(terms[term_id], xrefs=tuple(sorted({*terms[term_id].xrefs, *retired[term_id]})))
        return terms


def open_sources(folder: Path, rejections: Rejections) -> Sources:
    """Find every file that a build needs, so that a missing one is reported before any long read."""
    if missing := [name for name in ("opentargets", "chembl", "mondo") if not (folder / name).is_dir()]:
        cause = f"has no folder {', '.join(missing)}" if folder.is_dir() else "is not a folder"
        raise InputError(
            f"{folder} {cause}. A source folder holds opentargets/, chembl/ and mondo/; "
            "`whel fetch --out DIR` writes one, and `whel build --example` needs none."
        )
    releases = _releases(folder / "releases.json")
    opentargets = OpenTargetsAdapter(folder / "opentargets", releases.get("opentargets", UNKNOWN_RELEASE), rejections)
    chembl = ChemblAdapter(
        folder / "chembl", releases.get("chembl"), lambda protein: opentargets.genes.of_protein(protein), rejections
    )
    return Sources(opentargets, chembl, MondoAdapter(folder / "mondo", rejections))


def _releases(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    try:
        return {name: str(release) for name, release in json.loads(read_text(path), parse_float=str).items() if release}
    except (ValueError, AttributeError, RecursionError) as error:
        raise InputError(
            f'{path} is not valid ({error}). Write it as {{"opentargets": "26.09"}}, or delete it.'
        ) from None
