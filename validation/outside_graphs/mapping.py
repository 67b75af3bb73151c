"""From our drugs and conditions to the ids that other sources use, with every step's origin."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from domain.conditions import Condition, Term
from domain.drugs import Drug, NameKind
from domain.outside_checks import Step
from domain.outside_graphs import Link, Precision, name_key, scheme

_BY_TRUST = list(Precision)
_DRUG_HUBS = ("CHEMBL.COMPOUND", "DRUGBANK")
_DISEASE_SCHEMES = ("MESH", "DOID", "OMIM", "NAME")


@dataclass(frozen=True, slots=True)
class LinkTable:
    origin: str
    precision: Precision
    links: Sequence[Link]


Route = tuple[Step, ...]


def precision_of(route: Route) -> Precision:
    """A route is as good as its weakest step."""
    return max((step.precision for step in route), key=_BY_TRUST.index, default=Precision.EXACT)


@dataclass
class Identity:
    """A drug or a condition, and the route to each of its keys. `contested` keys could as well be another's."""

    id: str
    name: str
    routes: dict[str, Route]
    contested: set[str] = field(default_factory=set)

    def keys(self, schemes: Iterable[str]) -> list[str]:
        return sorted(key for wanted in schemes for key in self.routes if scheme(key) == wanted)


class Mapper:
    """In each id scheme only the most trusted mappings count, so a loose crosswalk fills gaps and overrides nothing."""

    def __init__(self, tables: Iterable[LinkTable], registry: Iterable[Drug]) -> None:
        self._links: defaultdict[str, list[tuple[str, LinkTable]]] = defaultdict(list)
        for table in tables:
            for key, other in table.links:
                self._links[key].append((other, table))
                self._links[other].append((key, table))
        # By name, because ChEMBL holds a few drugs twice, such as curcumin as two tautomers.
        self._owners = {key: drug.name for drug in registry for key in (drug.id, *drug.other_ids)}
        self.knows_human_genes = any(scheme(key) == "SYMBOL" for key in self._links)

    def drug(self, drug: Drug) -> Identity:
        def is_anothers(key: str) -> bool:
            return self._owners.get(key, drug.name) != drug.name

        identity = Identity(drug.id, drug.name, {drug.id: ()})
        _declare(identity, drug.other_ids, "the snapshot's drug registry")
        names = [drug.name, *(name.text for name in drug.names if name.kind is NameKind.SALT)]
        _declare(identity, map(name_key, names), "the snapshot's drug registry", Precision.NAME)
        self._extend(identity, (*_DRUG_HUBS, "NAME"), "DRUGBANK", is_anothers)
        reachable = {scheme(other) for key in identity.keys(_DRUG_HUBS) for other, _ in self._links.get(key, ())}
        for target in sorted(reachable - {*_DRUG_HUBS, "NAME"}):
            self._extend(identity, _DRUG_HUBS, target, is_anothers)
        return identity

    def condition(self, condition: Condition, term: Term | None) -> Identity:
        identity = Identity(condition.id, condition.name, {condition.id: ()})

        def is_anothers(key: str) -> bool:
            return scheme(key) == "MONDO" and key not in identity.routes

        _declare(identity, term.xrefs if term else (), "Mondo, in the snapshot")
        _declare(identity, condition.xrefs, "conditions.yaml")
        if not identity.keys(["MONDO"]):
            self._extend(identity, ["EFO"], "MONDO", lambda _: False)
        for target in _DISEASE_SCHEMES:
            self._extend(identity, ["MONDO"], target, is_anothers)
        if not identity.keys(["NAME"]):
            own = {"conditions.yaml": (condition.name, *condition.aliases)}
            own |= {"Mondo, in the snapshot": (term.name, *term.synonyms)} if term else {}
            for origin, names in own.items():
                free = [key for key in map(name_key, names) if not self._is_contested(key, is_anothers)]
                _declare(identity, free, origin, Precision.NAME)
        return identity

    def symbol(self, gene: str) -> Step | None:
        """The step from an NCBI Gene id to its human symbol."""
        for other, table in self._links.get(gene, ()):
            if scheme(other) == "SYMBOL":
                return Step(gene, other, table.origin)
        return None

    def _extend(
        self, identity: Identity, sources: Iterable[str], target: str, is_anothers: Callable[[str], bool]
    ) -> None:
        found = [identity.routes[key] for key in identity.keys([target])]
        for key in identity.keys(sources):
            for other, table in self._links.get(key, ()):
                if scheme(other) != target:
                    continue
                loose = table.precision is not Precision.EXACT
                if is_anothers(other) or (loose and self._is_contested(other, is_anothers, table)):
                    identity.contested.add(other)
                else:
                    found.append((*identity.routes[key], Step(key, other, table.origin, table.precision)))
        found.sort(key=lambda route: (_BY_TRUST.index(precision_of(route)), len(route)))
        for route in found:
            if route and precision_of(route) is precision_of(found[0]):
                identity.routes.setdefault(route[-1].end, route)

    def _is_contested(self, key: str, is_anothers: Callable[[str], bool], within: LinkTable | None = None) -> bool:
        """A match on connectivity gives citalopram and escitalopram the same ids; such an id is neither's."""
        return any(is_anothers(other) for other, table in self._links.get(key, ()) if within is None or table is within)


def _declare(identity: Identity, keys: Iterable[str], origin: str, precision: Precision = Precision.EXACT) -> None:
    for key in keys:
        identity.routes.setdefault(key, (Step(identity.id, key, origin, precision),))


def proxy_of(term_id: str, terms: Mapping[str, Term]) -> Condition:
    term = terms.get(term_id)
    return Condition(term_id, term_id, term.name if term else term_id)
