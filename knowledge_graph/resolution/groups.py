"""Names that stand for several drugs: the brands of combinations, and classes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from domain.identifiers import local_id
from domain.resolution import Candidate, Component, EntityKind, Resolution, ReviewReason
from knowledge_graph.resolution.data_files import DrugClass, class_key, read_brands, read_classes
from knowledge_graph.resolution.drug_index import DrugIndex
from knowledge_graph.resolution.near import NearKeys
from knowledge_graph.resolution.outcomes import combination, drug_class, is_resolved, one_drug, to_review
from knowledge_graph.resolution.spelling import name_key
from knowledge_graph.resolution.tokens import Role, Tokens

_ATC_LEVELS = (1, 3, 4, 5, 7)  # the length of a code at each level
_APPROVED = 4

# The beginning of an ATC code, or a gene and an action type.
_Trait = str | tuple[str, str]


class _Members(NamedTuple):
    """Enzalutamide is an anti-androgen, but it is not meant by "anti-androgens" in women's health."""

    every: frozenset[str]
    meant: frozenset[str]


class Groups:
    def __init__(self, index: DrugIndex, files: Mapping[str, str]) -> None:
        self._index = index
        self._brands = read_brands(files)
        self._classes = read_classes(files)
        self._by_name = {entry.name: entry for entry in self._classes.values()}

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
        key = class_key(key)
        entry = self._classes.get(key) or self._in_the_other_number(key)
        if entry is None:
            return None
        if members := self._members[entry.name].meant:
            return drug_class(entry.name, members, "class")
        return to_review(ReviewReason.NO_MATCH, f"The registry has no member of the class {entry.name!r}.")

    def given_by(self, found: Resolution, qualifiers: Tokens) -> Resolution:
        """A class, narrowed to the members that are given by the named routes: "vaginal estrogen"."""
        entry = self._by_name.get(found.name) if found.kind is EntityKind.CLASS else None
        if entry is None or not entry.routes:
            return found
        members: set[str] = set()
        for token in qualifiers:
            routes = [route for route in entry.routes if name_key(token.text) in map(name_key, route.words)]
            if token.role is Role.ROUTE and not routes:
                return found  # "oral and vaginal estrogen"
            for route in routes:
                members |= self._ids_of(route.members)
        return replace(found, ids=tuple(sorted(members))) if members else found

    def is_regimen(self, class_name: str) -> bool:
        return class_name in self._by_name and self._by_name[class_name].regimen

    def components(self, class_name: str, member_ids: Sequence[str]) -> list[Component]:
        """A regimen's members, sorted into the parts that are taken together. Any other class is one part."""
        parts = []
        remaining = set(member_ids)
        for part_name in self._by_name[class_name].components if self.is_regimen(class_name) else ():
            part_ids = remaining & self._members[part_name].every if part_name in self._members else set()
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

    def like(self, key: str) -> list[Candidate]:
        """Brands and classes with a name like this one. Each has its name as its id, having no other."""
        candidates = []
        for near_key, similarity in self._near.like(key):
            found = self.brand(near_key) or self.drug_class(near_key)
            if found and is_resolved(found):
                written = self.names[near_key]
                name = found.name if found.kind is EntityKind.CLASS else written
                candidates.append(Candidate(name, name, similarity, via=None if written == name else written))
        return candidates

    @cached_property
    def names(self) -> dict[str, str]:
        """Every brand and every name of a class as it is written, by its key."""
        classes = {name_key(name): name for entry in self._by_name.values() for name in (*entry.aliases, entry.name)}
        return classes | {key: brand for key, (brand, _) in self._brands.items()}

    def _in_the_other_number(self, key: str) -> DrugClass | None:
        """The class whose name is the plural or the singular of this one, unless this one has its own meaning."""
        entry = self._classes.get(key + "s") or self._classes.get(key.removesuffix("s"))
        if entry is None or key in self._index.synonyms.doubtful or self._index.is_generic(key):
            return None
        return entry

    @cached_property
    def _near(self) -> NearKeys:
        return NearKeys(self.names, fewest_letters=4)  # they are few, so that "Yazz" is like none of them by chance

    @cached_property
    def _by_member(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for name, members in self._members.items():
            if not self.is_regimen(name):
                for drug_id in members.every:
                    found[drug_id].append(name)
        return dict(found)

    @cached_property
    def _members(self) -> dict[str, _Members]:
        by_trait: dict[_Trait, set[str]] = defaultdict(set)
        phases: dict[str, float] = {}
        for record in self._index.drugs:
            if record.name == local_id(record.id):
                continue  # nobody means a nameless compound by a class's name
            drug_id = self._index.main_record(record).id
            if record.max_phase is not None:
                phases[drug_id] = max(record.max_phase, phases.get(drug_id, 0))
            for code in record.atc_codes:
                for length in _ATC_LEVELS:
                    by_trait[code[:length]].add(drug_id)
            for mechanism in record.mechanisms:
                for gene in mechanism.genes:
                    by_trait[gene.upper(), (mechanism.action_type or "").upper()].add(drug_id)
        # A source may give no phases at all, so only a known phase counts against a drug.
        in_trials = {drug_id for drug_id, phase in phases.items() if phase < _APPROVED}
        return {name: self._members_of(entry, by_trait, in_trials) for name, entry in self._by_name.items()}

    def _members_of(self, entry: DrugClass, by_trait: Mapping[_Trait, set[str]], in_trials: set[str]) -> _Members:
        traits: list[_Trait] = [*entry.atc, *((mechanism.gene, mechanism.action) for mechanism in entry.mechanisms)]
        with_a_trait = {drug_id for trait in traits for drug_id in by_trait.get(trait, ())}
        listed = self._ids_of(entry.members)
        rarely_meant = self._ids_of(entry.rarely_meant)
        every = (with_a_trait | listed | rarely_meant) - self._ids_of(entry.exclude)
        meant = every - rarely_meant
        if entry.approved_only:
            meant -= in_trials - listed
        return _Members(every=frozenset(every), meant=frozenset(meant))

    def _ids_of(self, names: Iterable[str]) -> set[str]:
        return {drug.id for drug in map(self._index.named, names) if drug}
