"""The one way from a name to identifiers. A wrong identifier is worse than none, so every doubt goes to review."""

import re
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from domain.conditions import Condition, Term
from domain.drugs import Drug
from domain.identifiers import fold, parse_drug_id
from domain.resolution import Component, Enrichment, EntityKind, Resolution, ResolutionStatus, ReviewReason
from domain.review_queue import Topic
from knowledge_graph.resolution.choices import METHOD, chosen
from knowledge_graph.resolution.condition_names import ConditionNames
from knowledge_graph.resolution.data_files import read_synonyms
from knowledge_graph.resolution.drug_index import DrugIndex
from knowledge_graph.resolution.drug_names import DrugNames
from knowledge_graph.resolution.groups import Groups
from knowledge_graph.resolution.outcomes import ambiguous, candidates_of, is_resolved, label_of, qualified, to_review
from knowledge_graph.resolution.phrases import Phrases
from knowledge_graph.resolution.spelling import name_key
from knowledge_graph.resolution.tokens import Role, Tokens, text_of, tokenise

MAX_NAME_LENGTH = 300
_MAX_WORDS = 60
_MAX_BRACKETS = 5
_CACHED_NAMES = 20_000
_LETTERS = re.compile(r"[^\W\d_]+")


class Resolver:
    """Safe to share between threads. Each index is made when it is first needed, and never changes after.

    `terms` are Mondo's, or a function that reads them. `files` holds the text of the editable files, by name.
    `decisions` is what `gate.standing_decisions` gives.
    """

    def __init__(
        self,
        drugs: Sequence[Drug],
        terms: Sequence[Term] | Callable[[], Sequence[Term]],
        conditions: Sequence[Condition],
        files: Mapping[str, str],
        decisions: Mapping[str, Any],
    ) -> None:
        self._drugs = drugs
        self._conditions = ConditionNames(terms, conditions)
        self._files = files
        self._use(decisions)

    def with_decisions(self, decisions: Mapping[str, Any]) -> "Resolver":
        """The same registry and files under other decisions. It is cheap, as the indexes are shared."""
        other = copy(self)
        other._index = self._index
        other._groups = self._groups
        other._use(decisions)
        return other

    def _use(self, decisions: Mapping[str, Any]) -> None:
        vars(self).pop("_drug_names", None)  # it holds the earlier decisions
        self._drug_choices: Mapping[str, Any] = decisions.get(Topic.DRUG_NAME, {})
        self._condition_choices: Mapping[str, Any] = decisions.get(Topic.CONDITION_NAME, {})
        self._cached_drug = lru_cache(_CACHED_NAMES)(self._drug)
        self._cached_identity = lru_cache(_CACHED_NAMES)(self._drug_identity)
        self._cached_condition = lru_cache(_CACHED_NAMES)(self._condition)

    def drug(self, name: str) -> Resolution:
        """Raises InputError if one of the editable files is not valid."""
        return self._cached_drug(name) if len(name) <= MAX_NAME_LENGTH else self._drug(name)

    def condition(self, name: str) -> Resolution:
        return self._cached_condition(name) if len(name) <= MAX_NAME_LENGTH else self._condition(name)

    def identify_drug(self, name: str) -> Resolution:
        """Like `drug`, enriched with its own name alone, so that no class's members need be worked out."""
        return self._cached_identity(name) if len(name) <= MAX_NAME_LENGTH else self._drug_identity(name)

    def identify_condition(self, name: str) -> Resolution:
        """Like `condition`, without the enrichment, so that a listed condition is found without reading Mondo."""
        return _answer(name, self._identified_condition(name), None)

    def components(self, found: Resolution) -> tuple[Component, ...]:
        """The parts of a treatment that are taken together, each one drug or any one of a class.

        A drug and a plain class are one part. A regimen, alone or within a combination, is split into its own parts:
        hormone therapy into estrogens and progestogens. What did not resolve has none.
        """
        if found.kind is None:
            return ()
        parts: list[Component] = []
        whole = Component(label_of(found) or found.name, found.kind, found.ids)
        for part in found.components or [whole]:
            parts += self._groups.components(part.name, part.ids) if part.kind is EntityKind.CLASS else [part]
        return tuple(parts)

    def listed_names(self) -> list[str]:
        """The brands, classes and synonyms of the editable files, which the registry may not have."""
        return [*self._groups.names.values(), *self._index.synonyms.spellings.values()]

    @cached_property
    def _index(self) -> DrugIndex:
        return DrugIndex(self._drugs, read_synonyms(self._files))

    @cached_property
    def _groups(self) -> Groups:
        return Groups(self._index, self._files)

    @cached_property
    def _drug_names(self) -> DrugNames:
        return DrugNames(Phrases(self._index, self._groups, self._drug_choices))

    def _drug(self, name: str) -> Resolution:
        found = self._identified_drug(name)
        return _answer(name, found, self._drug_enrichment(found) if is_resolved(found) else None)

    def _drug_identity(self, name: str) -> Resolution:
        found = self._identified_drug(name)
        return _answer(name, found, _named(found) if is_resolved(found) else None)

    def _identified_drug(self, name: str) -> Resolution:
        choice = self._drug_choices.get(fold(name))
        if choice is not None:
            return chosen(name, choice, self._index.by_id)
        curie = parse_drug_id(name)
        if curie:
            return self._index.by_id(curie)
        return _unreadable(name) or self._read_drug(name)

    def _read_drug(self, name: str) -> Resolution:
        tokens = tokenise(name)
        if len(tokens) > _MAX_WORDS or sum(token.role is Role.OPEN for token in tokens) > _MAX_BRACKETS:
            detail = f"A name may have up to {_MAX_WORDS} words and signs, and {_MAX_BRACKETS} pairs of brackets."
            return to_review(ReviewReason.NO_MATCH, detail)
        found = self._drug_names.read(tokens)
        if found.status is ResolutionStatus.NEEDS_REVIEW and found.method != METHOD:
            found = self._without_indication(tokens) or found
        return self._ordinary_word(name, found) or found

    def _ordinary_word(self, name: str, found: Resolution) -> Resolution | None:
        """The doubt about a drug that was found by a word such as "same", written otherwise than the drug's SAMe."""
        if "synonym" not in (found.method or ""):
            return None
        for word in _LETTERS.findall(name):
            spelling = self._index.synonyms.ordinary_words.get(name_key(word), word)
            drug = self._index.named(spelling) if spelling != word else None
            if drug and drug.id in found.ids:
                detail = f"{word!r} may be an ordinary word. As a name of {drug.name} it is written {spelling!r}."
                return ambiguous(detail, candidates_of(found))
        return None

    def _without_indication(self, tokens: Tokens) -> Resolution | None:
        """In "metformin for PCOS" the condition is a qualifier."""
        cut = max((index for index, token in enumerate(tokens) if token.text in ("for", "in")), default=0)
        tail = tokens[cut + 1 :]
        has_words = any(token.role is Role.WORD for token in tail)
        if not (cut and has_words and is_resolved(self._conditions.read(text_of(tail)))):
            return None
        return qualified(self._drug_names.read(tokens[:cut]), [text_of(tokens[cut:])])

    def _condition(self, name: str) -> Resolution:
        found = self._identified_condition(name)
        if not is_resolved(found):
            return _answer(name, found, None)
        return _answer(name, found, Enrichment(found.name, lineage=self._conditions.lineage(found.ids[0])))

    def _identified_condition(self, condition: str) -> Resolution:
        choice = self._condition_choices.get(fold(condition))
        if choice is not None:
            return chosen(condition, choice, self._conditions.by_id)
        return _unreadable(condition) or self._conditions.read(condition)

    def _drug_enrichment(self, found: Resolution) -> Enrichment:
        """A class is only named: what holds for one member need not hold for the class."""
        if found.kind is EntityKind.CLASS:
            return _named(found)
        ids = [part.ids[0] for part in found.components if part.kind is EntityKind.DRUG]
        if found.kind is EntityKind.DRUG:
            ids = list(found.ids)
        drugs = [drug for drug in map(self._index.parent, ids) if drug]
        classes = [part.name for part in found.components if part.kind is EntityKind.CLASS]
        return Enrichment(
            generic_name=found.name,
            classes=tuple(sorted({*classes, *(name for drug in drugs for name in self._groups.classes_of(drug.id))})),
            atc_codes=tuple(sorted({code for drug in drugs for code in drug.atc_codes})),
            targets=tuple(sorted({gene for drug in drugs for action in drug.mechanisms for gene in action.genes})),
        )


def _named(found: Resolution) -> Enrichment:
    is_class = found.kind is EntityKind.CLASS
    return Enrichment(classes=(found.name,)) if is_class else Enrichment(generic_name=found.name)


def _unreadable(name: str) -> Resolution | None:
    if len(name) > MAX_NAME_LENGTH:
        return to_review(ReviewReason.NO_MATCH, f"A name may have up to {MAX_NAME_LENGTH} characters.")
    if not any(map(str.isalnum, name)):
        return to_review(ReviewReason.NO_MATCH, "The name has no letters or digits.")
    return None


def _answer(name: str, found: Resolution, enrichment: Enrichment | None) -> Resolution:
    by_rule_alone = found.status is ResolutionStatus.NEEDS_REVIEW and found.method != METHOD
    return replace(found, name=name, enrichment=enrichment, method=None if by_rule_alone else found.method)
