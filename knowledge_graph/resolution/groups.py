"""Names that stand for several drugs: the brands of combinations, and classes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from domain.identifiers import local_id
from domain.resolution import Component, EntityKind, Resolution, ReviewReason
from knowledge_graph.resolution.data_files import DrugClass, class_key, read_brands, read_classes
from knowledge_graph.resolution.drug_index import DrugIndex
from knowledge_graph.resolution.known_names import doubtful
from knowledge_graph.resolution.outcomes import combination, drug_class, one_drug, to_review
from knowledge_graph.resolution.spelling import name_key

_ATC_LEVELS = (1, 3, 4, 5, 7)


class Groups:
    def __init__(self, index: DrugIndex, files: Mapping[str, str]) -> None:
        self._index = index
        self._brands = read_brands(files)
        self._classes = read_classes(files)
        self._regimens = {entry.name for entry in self._classes.values() if entry.regimen}

    def brand(self, key: str) -> Resolution | None:
        if key not in self._brands:
            return None
        brand, product = self._brands[key]
        drugs = {name: self._index.named(name) for name in product.ingredients}
        if missing := [name for name, drug in drugs.items() if drug is None]:
            detail = f"{brand} is {' + '.join(drugs)}, and the registry has no single drug for {', '.join(missing)}."
            return to_review(ReviewReason.NO_MATCH, detail)
        return combination((one_drug(drug, "name") for drug in drugs.values() if drug), "combination_brand")

    def is_brand(self, key: str) -> bool:
        return key in self._brands

    def drug_class(self, key: str) -> Resolution | None:
        entry = self._classes.get(key := class_key(key)) or self._inflected(key)
        if entry is None:
            return None
        if members := self._members[entry.name]:
            return drug_class(entry.name, members, "class")
        return to_review(ReviewReason.NO_MATCH, f"The registry has no member of the class {entry.name!r}.")

    def is_regimen(self, class_name: str) -> bool:
        return class_name in self._regimens

    def components(self, class_name: str, member_ids: Sequence[str]) -> list[Component]:
        """A regimen's members, sorted into the parts that are taken together. Any other class is one part."""
        entry = self._classes.get(class_key(name_key(class_name)))
        parts = []
        remaining = set(member_ids)
        for part_name in entry.components if entry and entry.regimen else ():
            part_ids = remaining & self._members.get(part_name, frozenset())
            if part_ids:
                parts.append(Component(part_name, EntityKind.CLASS, tuple(sorted(part_ids))))
                remaining -= part_ids
        if remaining:
            name = f"other drugs of {class_name}" if parts else class_name
            parts.append(Component(name, EntityKind.CLASS, tuple(sorted(remaining))))
        return parts

    def classes_of(self, drug_id: str) -> list[str]:
        """Regimens are left out: estradiol is in some contraceptives, but is no contraceptive."""
        return self._by_member.get(drug_id, [])

    def _inflected(self, key: str) -> DrugClass | None:
        entry = self._classes.get(key + "s") or self._classes.get(key.removesuffix("s"))
        return entry if entry and key not in doubtful() and not self._index.is_generic(key) else None

    @cached_property
    def _by_member(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for name in self._members.keys() - self._regimens:
            for drug_id in self._members[name]:
                found[drug_id].append(name)
        return dict(found)

    @cached_property
    def _members(self) -> dict[str, frozenset[str]]:
        by_trait: defaultdict[object, set[str]] = defaultdict(set)
        for drug in self._index.drugs:
            if drug.name == local_id(drug.id):
                continue  # nobody means a nameless compound by a class's name
            for code in drug.atc_codes:
                for length in _ATC_LEVELS:
                    by_trait[code[:length]].add(drug.id)
            for mechanism in drug.mechanisms:
                for gene in mechanism.genes:
                    by_trait[gene.upper(), (mechanism.action_type or "").upper()].add(drug.id)
        entries = {entry.name: entry for entry in self._classes.values()}
        return {name: self._expand(entry, by_trait) for name, entry in entries.items()}

    def _expand(self, entry: DrugClass, by_trait: Mapping[object, set[str]]) -> frozenset[str]:
        traits = [*entry.atc, *((mechanism.gene, mechanism.action) for mechanism in entry.mechanisms)]
        found = {drug_id for trait in traits for drug_id in by_trait.get(trait, ())}
        listed, excluded = (
            {drug.id for drug in map(self._index.named, names) if drug} for names in (entry.members, entry.exclude)
        )
        return frozenset((found | listed) - excluded)
