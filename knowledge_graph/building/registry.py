"""One drug registry from ChEMBL and Open Targets, with salts folded into their parents."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from adapters.contract import Action, Molecule, Scope
from adapters.opentargets.genes import Genes
from domain.drugs import Drug, DrugName, DrugRoute, Mechanism, NameKind
from domain.graph import Edge, Label, Node, Origin, Relation
from domain.identifiers import DRUG_PREFIX, fold, local_id
from domain.rejections import Rejections

_KIND_RANK = {kind: rank for rank, kind in enumerate(NameKind)}


@dataclass(frozen=True)
class Registry:
    """`origins` goes by drug, and `molecule_names` by parent or salt. `active_forms` pairs prodrugs with theirs."""

    drugs: Mapping[str, Drug]
    origins: Mapping[str, tuple[Origin, ...]]
    molecule_names: Mapping[str, str] = field(default_factory=dict)
    active_forms: Sequence[tuple[str, str]] = ()

    @cached_property
    def parents(self) -> dict[str, str]:
        """The drug of each parent and salt."""
        return {
            molecule_id: drug.id
            for drug in self.drugs.values()
            for molecule_id in (drug.id, *drug.other_ids)
            if molecule_id.startswith(DRUG_PREFIX)
        }

    def drug_named(self, name: str) -> str | None:
        """The one drug with exactly this name. A preferred name comes before a salt's, and that before a synonym."""
        folded = fold(name)
        for kind in (NameKind.PREFERRED, NameKind.SALT, NameKind.SYNONYM):
            if drug_ids := self._by_name.get((kind, folded)):
                return drug_ids[0] if len(drug_ids) == 1 else None
        return None

    @cached_property
    def _by_name(self) -> dict[tuple[NameKind, str], list[str]]:
        drug_ids: defaultdict[tuple[NameKind, str], list[str]] = defaultdict(list)
        for drug in self.drugs.values():
            for name in drug.names:
                drug_ids[name.kind, fold(name.text)].append(drug.id)
        return drug_ids

    def scope(
        self,
        genes: Genes,
        rejections: Rejections,
        *,
        conditions: Mapping[str, str] | None = None,
        subtypes: Mapping[str, str] | None = None,
    ) -> Scope:
        return Scope(
            drugs=self.drugs,
            parents=self.parents,
            molecule_names=self.molecule_names,
            drug_named=self.drug_named,
            genes=genes,
            conditions=conditions or {},
            subtypes=subtypes or {},
            rejections=rejections,
        )

    def nodes(self, wanted: Collection[str]) -> Iterator[Node]:
        for drug in self.drugs.values():
            if drug.id in wanted:
                properties = {
                    "name": drug.name,
                    "synonyms": [name.text for name in drug.names if name.kind in (NameKind.SALT, NameKind.SYNONYM)],
                    "other_ids": list(drug.other_ids),
                    "atc_codes": list(drug.atc_codes),
                    "max_phase": drug.max_phase,
                    "routes": list(drug.routes) or None,
                    "prodrug": drug.prodrug,
                    "forms": list(drug.forms) or None,
                }
                yield Node(drug.id, Label.DRUG, properties, self.origins[drug.id])

    def with_forms(self, forms: Mapping[str, tuple[str, ...]]) -> "Registry":
        changed = {drug_id: replace(self.drugs[drug_id], forms=others) for drug_id, others in forms.items()}
        return replace(self, drugs={**self.drugs, **changed})

    def with_mechanisms(self, edges: Iterable[Edge], symbols: Mapping[str, str]) -> "Registry":
        """With the mechanisms that optional sources have added to the graph, so that classes take those drugs in."""
        added: defaultdict[str, list[Action]] = defaultdict(list)
        for edge in edges:
            if edge.relation == Relation.TARGETS and not self._has_mechanism(edge, symbols):
                action = Action(
                    molecule_id=edge.start,
                    action_type=edge.properties["action_type"],
                    description=edge.properties["mechanism"],
                    target_name=edge.properties["target_name"],
                    gene_ids=(edge.end,),
                    origin=edge.origins[0],
                )
                added[edge.start].append(action)
        drugs = dict(self.drugs)
        for drug_id, actions in added.items():
            mechanisms = (*drugs[drug_id].mechanisms, *_mechanisms(actions, symbols))
            drugs[drug_id] = replace(drugs[drug_id], mechanisms=mechanisms)
        return replace(self, drugs=drugs)

    def _has_mechanism(self, targets: Edge, symbols: Mapping[str, str]) -> bool:
        return any(
            mechanism.action_type == targets.properties["action_type"] and symbols[targets.end] in mechanism.genes
            for mechanism in self.drugs[targets.start].mechanisms
        )


def merge_registry(molecules: Sequence[Molecule], actions: Iterable[Action], symbols: Mapping[str, str]) -> Registry:
    """Where sources differ on a parent or a name, the one whose molecules come first wins."""
    parents = _parents(molecules)
    families: defaultdict[str, list[Molecule]] = defaultdict(list)
    for molecule in molecules:
        families[parents[molecule.id]].append(molecule)
    actions_of: defaultdict[str | None, list[Action]] = defaultdict(list)
    for action in actions:
        actions_of[parents.get(action.molecule_id)].append(action)
    return Registry(
        drugs={
            drug_id: _drug(drug_id, families[drug_id], _mechanisms(actions_of[drug_id], symbols))
            for drug_id in sorted(families)
        },
        origins={
            drug_id: tuple(sorted({molecule.origin for molecule in family})) for drug_id, family in families.items()
        },
        molecule_names={molecule.id: molecule.name for molecule in reversed(molecules) if molecule.name},
        active_forms=[
            (parents[molecule.id], parents[molecule.active_id])
            for molecule in molecules
            if molecule.active_id in parents and parents[molecule.active_id] != parents[molecule.id]
        ],
    )


def _parents(molecules: Sequence[Molecule]) -> dict[str, str]:
    direct: dict[str, str] = {}
    for molecule in molecules:
        if molecule.parent_id:
            direct.setdefault(molecule.id, molecule.parent_id)
    parents = {}
    for molecule_id in (*(molecule.id for molecule in molecules), *direct.values()):
        chain = [molecule_id]
        while (step := direct.get(chain[-1], chain[-1])) not in chain:
            chain.append(step)
        parents[molecule_id] = min(chain[chain.index(step) :])  # one id, unless the sources form a loop
    return parents


def _drug(drug_id: str, family: Sequence[Molecule], mechanisms: tuple[Mechanism, ...]) -> Drug:
    """`family` holds every source's records of the parent and its salts."""
    own_names = (molecule.name for molecule in family if molecule.id == drug_id and molecule.name)
    ids = {other_id for molecule in family for other_id in (molecule.id, *molecule.other_ids)}
    routes = {route for molecule in family for route in molecule.routes}
    return Drug(
        id=drug_id,
        name=next(own_names, local_id(drug_id)),
        names=_names(drug_id, family),
        other_ids=tuple(sorted(ids - {drug_id})),
        atc_codes=tuple(sorted({code for molecule in family for code in molecule.atc_codes})),
        mechanisms=mechanisms,
        max_phase=max((molecule.max_phase for molecule in family if molecule.max_phase is not None), default=None),
        routes=tuple(route for route in DrugRoute if route in routes) if routes else (),
        prodrug=max((molecule.prodrug for molecule in family if molecule.prodrug is not None), default=None),
    )


def _names(drug_id: str, family: Sequence[Molecule]) -> tuple[DrugName, ...]:
    """Each spelling once, as the most exact kind of name that it is."""
    names = [
        DrugName(molecule.name, NameKind.PREFERRED if molecule.id == drug_id else NameKind.SALT)
        for molecule in family
        if molecule.name
    ]
    names += [synonym for molecule in family for synonym in molecule.synonyms]
    distinct: dict[str, DrugName] = {}
    for name in sorted(names, key=lambda name: (_KIND_RANK[name.kind], name.text)):
        distinct.setdefault(fold(name.text), name)
    return tuple(distinct.values())


def _mechanisms(actions: Sequence[Action], symbols: Mapping[str, str]) -> tuple[Mechanism, ...]:
    groups: defaultdict[tuple[str, str], list[Action]] = defaultdict(list)
    for action in actions:
        groups[action.action_type or "", fold(action.description or "")].append(action)
    return tuple(
        Mechanism(
            action_type=group[0].action_type,
            description=group[0].description,
            target_name=group[0].target_name,
            genes=tuple(sorted({symbols[gene] for action in group for gene in action.gene_ids if gene in symbols})),
        )
        for _, group in sorted(groups.items())
    )
