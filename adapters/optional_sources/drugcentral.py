"""DrugCentral's drug-target file: its mechanisms become TARGETS, and its potent binding assays BINDS."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from adapters.contract import Action, Adapter, Scope, SourceFolder
from adapters.tables import Row, RowError, read_table
from domain.drugs import Drug
from domain.errors import InputError
from domain.graph import Edge, Origin, Relation, edge

POTENT_AFFINITY = 7.0  # -log10 molar, so 100 nM

_REQUIRED = ("DRUG_NAME", "ACCESSION", "MOA", "ORGANISM")
_OPTIONAL = ("TARGET_NAME", "ACTION_TYPE", "ACT_VALUE", "ACT_TYPE", "RELATION")
# Others, such as Km and MIC, do not measure how tightly a drug binds.
_BINDING_MEASURES = {"Ki", "Kd", "Kb", "IC50", "EC50", "AC50"}


def find(sources: SourceFolder) -> "DrugCentral | None":
    folder = sources.path / "drugcentral"
    files = sorted(path for path in folder.glob("*") if path.is_file() and path.name[0] not in "._")
    if not files:
        return None
    found = [path for path in files if "target" in path.name.lower() and "interaction" in path.name.lower()]
    if not found:
        raise InputError(f"{folder} has no drug.target.interaction.tsv.gz. Download it there, or remove the folder.")
    return DrugCentral(found[0], Origin("DrugCentral", sources.release("drugcentral"), "CC BY-SA 4.0", "drugcentral"))


@dataclass(frozen=True)
class DrugCentral(Adapter):
    path: Path
    origin: Origin

    @property
    def inputs(self) -> dict[Origin, Collection[Path]]:
        return {self.origin: [self.path]}

    def get_edges(self, scope: Scope) -> Iterator[Edge]:
        mechanisms: list[Edge] = []
        assays: list[Edge] = []
        for row in read_table(self.path, _REQUIRED, _OPTIONAL):
            try:
                is_mechanism = bool(row.optional_boolean("MOA"))
                (mechanisms if is_mechanism else assays).extend(self._edges(row, scope, is_mechanism=is_mechanism))
            except RowError:
                scope.rejections.add(self.origin.dataset, "row cannot be read", f"line {row.line}")
        yield from mechanisms
        yield from _leads(assays, mechanisms, scope)

    def _edges(self, row: Row, scope: Scope, *, is_mechanism: bool) -> list[Edge]:
        name = row.text("DRUG_NAME")
        drug_id = scope.drug_named(name)
        accessions = (row.optional_text("ACCESSION") or "").split("|")
        gene_ids = sorted({gene_id for accession in accessions for gene_id in scope.genes.of_protein(accession)})
        if row.optional_text("ORGANISM") != "Homo sapiens" or not gene_ids:
            reason = "target is no human gene"
        elif not (is_mechanism or _is_potent(row)):
            reason = "assay shows no binding at 100 nM or less"
        elif drug_id is None:
            reason = "name is not that of one ChEMBL drug"
        elif is_mechanism:
            return self._mechanism_edges(row, scope.drugs[drug_id], gene_ids, scope)
        else:
            return [self._assay_edge(row, drug_id, gene_id) for gene_id in gene_ids]
        scope.rejections.add(self.origin.dataset, reason, name)
        return []

    def _mechanism_edges(self, row: Row, drug: Drug, gene_ids: list[str], scope: Scope) -> list[Edge]:
        """Where ChEMBL gives the drug another action on a gene, ChEMBL's stands: two would read as two mechanisms."""
        action_type = row.optional_text("ACTION_TYPE")
        target_name = row.optional_text("TARGET_NAME")
        kept = []
        for gene_id in gene_ids:
            symbol = scope.genes.symbols[gene_id]
            known = {mechanism.action_type for mechanism in drug.mechanisms if symbol in mechanism.genes} - {None}
            if action_type and known and action_type not in known:
                scope.rejections.add(self.origin.dataset, "ChEMBL gives another action", f"{drug.name} on {symbol}")
            else:
                kept.append(gene_id)
        action = Action(
            molecule_id=drug.id,
            action_type=action_type,
            description=f"{target_name} {action_type.lower()}" if target_name and action_type else target_name,
            target_name=target_name,
            gene_ids=tuple(kept),
            origin=self.origin,
        )
        return list(action.edges(drug.id))

    def _assay_edge(self, row: Row, drug_id: str, gene_id: str) -> Edge:
        return edge(
            Relation.BINDS,
            drug_id,
            gene_id,
            self.origin,
            affinity=round(row.number("ACT_VALUE"), 2),
            measure=row.text("ACT_TYPE"),
            action_type=row.optional_text("ACTION_TYPE"),
        )


def _is_potent(row: Row) -> bool:
    is_measured = row.optional_text("RELATION") in (None, "=", "~")  # a bound such as ">" gives no value
    is_binding = row.optional_text("ACT_TYPE") in _BINDING_MEASURES
    return is_measured and is_binding and (row.optional_number("ACT_VALUE") or 0) >= POTENT_AFFINITY


def _leads(assays: list[Edge], mechanisms: list[Edge], scope: Scope) -> Iterator[Edge]:
    """The tightest assay on each gene that is not among the drug's mechanisms already."""
    seen = {(mechanism.start, mechanism.end) for mechanism in mechanisms}
    for assay in sorted(assays, key=lambda assay: (-assay.properties["affinity"], assay.properties["measure"])):
        symbol = scope.genes.symbols[assay.end]
        is_target = any(symbol in mechanism.genes for mechanism in scope.drugs[assay.start].mechanisms)
        if not is_target and (assay.start, assay.end) not in seen:
            seen.add((assay.start, assay.end))
            yield assay
