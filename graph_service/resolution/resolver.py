"""The one way from a name to identifiers."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from domain.conditions import Condition, Term
from domain.drugs import Drug, NameKind
from domain.identifiers import fold, parse_drug_id, parse_term_id
from domain.resolution import EntityKind, Resolution, ResolutionStatus, ReviewReason


class Resolver:
    def __init__(
        self,
        drugs: Sequence[Drug],
        terms: Sequence[Term],
        conditions: Sequence[Condition],
        files: Mapping[str, str],
        decisions: Mapping[str, Any],
    ) -> None:
        self._drugs, self._terms, self._conditions = drugs, terms, conditions

    @cached_property
    def _drug_ids(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = defaultdict(set)
        for drug in self._drugs:
            for name in drug.names:
                if name.kind is not NameKind.MINED:
                    found[fold(name.text)].add(drug.id)
        for drug in self._drugs:
            found.update({key: {drug.id} for key in (fold(drug.name), drug.id, *drug.other_ids)})
        return found

    @cached_property
    def _condition_ids(self) -> dict[str, str]:
        found = {key: t.id for t in self._terms if not t.obsolete for key in (*map(fold, t.synonyms), *t.xrefs)}
        found |= {key: t.id for t in self._terms if not t.obsolete for key in (fold(t.name), t.id)}
        for c in self._conditions:
            found |= dict.fromkeys((c.id, *c.xrefs, *map(fold, (c.slug, c.name, *c.aliases))), c.id)
        return found

    def drug(self, name: str) -> Resolution:
        ids = self._drug_ids.get(parse_drug_id(name) or fold(name), set())
        if len(ids) != 1:
            return Resolution(name, ResolutionStatus.NEEDS_REVIEW, reason=ReviewReason.NO_MATCH)
        return Resolution(name, ResolutionStatus.RESOLVED, EntityKind.DRUG, tuple(ids), "name")

    def condition(self, name: str) -> Resolution:
        found = self._condition_ids.get(fold(name)) or self._condition_ids.get(parse_term_id(name) or "")
        if found is None:
            return Resolution(name, ResolutionStatus.NEEDS_REVIEW, reason=ReviewReason.NO_MATCH)
        slug = next((c.slug for c in self._conditions if c.id == found), None)
        return Resolution(name, ResolutionStatus.RESOLVED, EntityKind.CONDITION, (found,), "name", slug=slug)
