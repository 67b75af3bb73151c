"""One drug registry from ChEMBL and Open Targets, with salts folded into their parents."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from adapters.contract import Action, Molecule
from domain.drugs import Drug, DrugName, Mechanism, NameKind
from domain.graph import Label, Node, Origin
from domain.identifiers import fold, local_id


@dataclass(frozen=True, slots=True)
class Registry:
    drugs: dict[str, Drug]
    parents: dict[str, str]
    origins: dict[str, tuple[Origin, ...]]

    def nodes(self, wanted: Collection[str]) -> Iterator[Node]:
        for drug in self.drugs.values():
            if drug.id in wanted:
                properties = {
                    "name": drug.name,
                    "synonyms": [name.text for name in drug.names if name.kind in (NameKind.SALT, NameKind.SYNONYM)],
                    "other_ids": list(drug.other_ids),
                    "atc_codes": list(drug.atc_codes),
                    "max_phase": drug.max_phase,
                }
                yield Node(drug.id, Label.DRUG, properties, self.origins[drug.id])


def merge_registry(molecules: Sequence[Molecule], actions: Iterable[Action], symbols: Mapping[str, str]) -> Registry:
    """Where sources differ on a parent or a name, the one whose molecules come first wins."""
    parents = _parents(molecules)
    families: defaultdict[str, list[Molecule]] = defaultdict(list)
    for molecule in molecules:
        families[parents[molecule.id]].append(molecule)
    acts: defaultdict[str | None, list[Action]] = defaultdict(list)
    for action in actions:
        acts[parents.get(action.molecule_id)].append(action)
    return Registry(
        drugs={key: _drug(key, families[key], _mechanisms(acts[key], symbols)) for key in sorted(families)},
        parents=parents,
        origins={key: tuple(sorted({molecule.origin for molecule in family})) for key, family in families.items()},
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
    names = [DrugName(m.name, NameKind.PREFERRED if m.id == drug_id else NameKind.SALT) for m in family if m.name]
    names += [synonym for molecule in family for synonym in molecule.synonyms]
    distinct: dict[str, DrugName] = {}
    for name in sorted(names, key=lambda name: (_KIND_RANK[name.kind], name.text)):
        distinct.setdefault(fold(name.text), name)
    return Drug(
        id=drug_id,
        name=next((m.name for m in family if m.id == drug_id and m.name), local_id(drug_id)),
        names=tuple(distinct.values()),
        other_ids=tuple(sorted({other for m in family for other in (m.id, *m.other_ids)} - {drug_id})),
        atc_codes=tuple(sorted({code for molecule in family for code in molecule.atc_codes})),
        mechanisms=mechanisms,
        max_phase=max((m.max_phase for m in family if m.max_phase is not None), default=None),
    )


_KIND_RANK = {kind: rank for rank, kind in enumerate(NameKind)}


def _mechanisms(actions: Sequence[Action], symbols: Mapping[str, str]) -> tuple[Mechanism, ...]:
    groups: defaultdict[tuple[str, str], list[Action]] = defaultdict(list)
    for action in actions:
        groups[action.action_type or "", fold(action.description or "")].append(action)
    return tuple(
        Mechanism(
            group[0].action_type,
            group[0].description,
            group[0].target_name,
            tuple(sorted({symbols[gene] for action in group for gene in action.gene_ids if gene in symbols})),
        )
        for _, group in sorted(groups.items())
    )
