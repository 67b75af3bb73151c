"""Conditions: the listed ones first, then Mondo by label, exact synonym and equivalent id."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from domain.conditions import Condition, Term
from domain.identifiers import parse_term_id
from domain.resolution import Candidate, EntityKind, Resolution, ReviewReason
from knowledge_graph.resolution.near import NearKeys
from knowledge_graph.resolution.outcomes import ambiguous, candidates_of, is_resolved, resolved, to_review
from knowledge_graph.resolution.spelling import name_key, name_keys, uninverted

# "polycystic ovary syndrome (PCOS)"
_GLOSSED = re.compile(r"([^()]+)\(([^()]+)\)")
_JOINER = re.compile(r"[/&]| and | or ")
_SHORTEST_SYNONYM = 4
# Letters that can be read aloud as an English word, as "cold" and "dish" can and "copd" and "adhd" cannot:
# syllables of a usual first sound and vowels, then a usual last sound.
_FIRST_SOUND = "(?:[bcfgps]l|[bcdfgpt]r|[cpstw]h|s[cmnptw]|s[cpt]r|[^aeiou])"
_LAST_SOUND = "(?:[lr][^aeiou]|n[cdgkt]|m[bp]|[cs][hkt]|[fp]t|t?ch|th|ght|ss|ff|[^aeiou])"
_PRONOUNCEABLE = re.compile(rf"{_FIRST_SOUND}?[aeiouy]+(?:[^aeiouy]{{1,3}}[aeiouy]+)*{_LAST_SOUND}?s?")
_LONGEST_ACRONYM = 10


class ConditionNames:
    def __init__(self, terms: Sequence[Term] | Callable[[], Sequence[Term]], conditions: Sequence[Condition]) -> None:
        self._given_terms = terms
        self._conditions = conditions
        self._listed_ids = {curie.upper(): listed for listed in conditions for curie in (*listed.xrefs, listed.id)}
        self._listed_names = {
            name_key(name): listed for listed in conditions for name in (*listed.aliases, listed.name)
        }
        self._listed_names |= {name_key(listed.slug): listed for listed in conditions}

    def read(self, text: str) -> Resolution:
        key = name_key(text)
        if key in self._listed_names:
            return _listed(self._listed_names[key], "name")
        curie = parse_term_id(text)
        if curie:
            return self.by_id(curie)
        return (
            self._in_mondo(text)
            or self._in_spoken_order(text)
            or self._with_gloss(text)
            or self._named_twice(text)
            or to_review(ReviewReason.NO_MATCH, f"Neither conditions.yaml nor Mondo has {text!r}.", self._like(text))
        )

    def by_id(self, curie: str) -> Resolution:
        if listed := self._listed_ids.get(curie):
            return _listed(listed, "id")
        if term := self._by_id.get(curie):
            return self._one_of([term], "id", curie)
        if terms := self._by_xref.get(curie):
            return self._one_of(terms, "xref", curie)
        return to_review(ReviewReason.NO_MATCH, f"Neither conditions.yaml nor Mondo has {curie}.")

    def lineage(self, curie: str) -> tuple[str, ...]:
        """The ids of a term's ancestors, the nearest first."""
        found = [curie]
        for current in found:
            term = self._by_id.get(current)
            found += [parent for parent in sorted(term.parents if term else ()) if parent not in found]
        return tuple(found[1:])

    def _in_mondo(self, text: str) -> Resolution | None:
        key = name_key(text)
        labelled = self._labels.get(key, [])
        synonymous = self._synonyms.get(key, [])
        for terms, method in (
            (_live(labelled), "name"),
            (_live(synonymous), "synonym"),
            (labelled or synonymous, "synonym"),
        ):
            if not terms:
                continue
            found = self._one_of(terms, method, text)
            if method == "name" or not is_resolved(found):
                return found
            if len(key) < _SHORTEST_SYNONYM:
                return ambiguous(f"So short a name as {text!r} may stand for something else.", candidates_of(found))
            if self._is_word_for_acronym(text.strip(), terms):
                detail = f"{text!r} may be an ordinary word, and not Mondo's acronym for {found.name}."
                return ambiguous(detail, candidates_of(found))
            return found
        return None

    def _is_word_for_acronym(self, text: str, terms: Sequence[Term]) -> bool:
        """Mondo has COLD for chronic obstructive lung disease, which is not what someone with a cold means.

        Capitals show that the acronym is meant, unless Mondo's own labels use the same letters as a word.
        """
        key = name_key(text)
        synonyms = (synonym for term in terms for synonym in term.synonyms if name_key(synonym) == key)
        acronyms = [synonym for synonym in synonyms if _is_acronym(synonym)]
        if not acronyms:
            return False
        word = text.lower()
        if word in self._words_of_labels:
            return True
        return text not in acronyms and not text.isupper() and bool(_PRONOUNCEABLE.fullmatch(word))

    def _in_spoken_order(self, text: str) -> Resolution | None:
        """An index entry: "ovary syndrome, polycystic"."""
        spoken = uninverted(text)
        found = self.read(spoken) if spoken else None
        return found if found and is_resolved(found) else None

    def _named_twice(self, text: str) -> Resolution | None:
        """Two names of one condition: "perimenopause / menopause"."""
        names = _JOINER.split(text)
        if len(names) != 2:
            return None
        found = self.read(names[0])
        return found if is_resolved(found) and found.ids == self.read(names[1]).ids else None

    def _with_gloss(self, text: str) -> Resolution | None:
        glossed = _GLOSSED.fullmatch(text.strip())
        if glossed is None:
            return None
        outside, inside = glossed.groups()
        first = self.read(outside)
        second = self.read(inside)
        for sure, other in ((first, second), (second, first)):
            meanings = [meaning.id for meaning in other.candidates if other.reason is ReviewReason.AMBIGUOUS]
            if is_resolved(sure) and sure.ids[0] in (*other.ids, *meanings):
                return sure
        if is_resolved(first) or is_resolved(second):
            detail = f"{outside.strip()!r} and {inside.strip()!r} are not known to be the same."
            return ambiguous(detail, candidates_of(first, second))
        return None

    def _one_of(self, terms: Sequence[Term], method: str, text: str) -> Resolution:
        terms = _live(terms) or terms
        current = {term.id: term for term in map(self._current, terms)}
        if len(current) > 1:
            return ambiguous(f"Mondo has several terms for {text!r}.", self._candidates(sorted(current)))
        (term,) = current.values()
        if term.obsolete and term.id not in self._listed_terms:
            detail = f"{term.id} is obsolete, and Mondo names no single replacement."
            return to_review(ReviewReason.DEPRECATED, detail, self._candidates((*term.replaced_by, *term.consider)))
        found = self._found(term, method)
        if terms[0].obsolete and terms[0] is not term:
            return replace(found, method="replaced_by", detail=f"{terms[0].id} is obsolete and replaced by {term.id}.")
        return found

    def _found(self, term: Term, method: str) -> Resolution:
        if listed := self._listed_terms.get(term.id):
            return _listed(listed, method)
        return resolved(term.name, EntityKind.CONDITION, [term.id], method)

    def _current(self, term: Term) -> Term:
        seen = {term.id}
        while term.obsolete and len(term.replaced_by) == 1:
            successor = self._by_id.get(term.replaced_by[0])
            if successor is None or successor.id in seen:
                break
            term = successor
            seen.add(term.id)
        return term

    def _candidates(self, ids: Iterable[str]) -> list[Candidate]:
        return [
            Candidate(term.id, term.name) for curie in ids if (term := self._by_id.get(curie)) and not term.obsolete
        ]

    def _like(self, text: str) -> list[Candidate]:
        found = []
        for key, similarity in self._near.like(name_key(text)):
            listed = self._listed_names.get(key)
            terms = _live([*self._labels.get(key, ()), *self._synonyms.get(key, ())])
            found += [Candidate(entry.id, entry.name, similarity) for entry in ([listed] if listed else terms)]
        return found

    @cached_property
    def _terms(self) -> Sequence[Term]:
        return self._given_terms() if callable(self._given_terms) else self._given_terms

    @cached_property
    def _by_id(self) -> dict[str, Term]:
        return {term.id: term for term in self._terms}

    @cached_property
    def _by_xref(self) -> dict[str, list[Term]]:
        return _grouped((xref, term) for term in self._terms for xref in term.xrefs)

    @cached_property
    def _labels(self) -> dict[str, list[Term]]:
        return _by_name([(term.name.removeprefix("obsolete "), term) for term in self._terms])

    @cached_property
    def _synonyms(self) -> dict[str, list[Term]]:
        return _by_name([(synonym, term) for term in self._terms for synonym in term.synonyms])

    @cached_property
    def _words_of_labels(self) -> frozenset[str]:
        return frozenset(word for term in self._terms for word in term.name.replace("-", " ").split())

    @cached_property
    def _near(self) -> NearKeys:
        return NearKeys({*self._listed_names, *self._labels, *self._synonyms})

    @cached_property
    def _listed_terms(self) -> dict[str, Condition]:
        """The listed conditions by the Mondo term that each is, though it be listed under an old or a foreign id."""
        found = {}
        for condition in self._conditions:
            terms = [self._by_id[condition.id]] if condition.id in self._by_id else self._by_xref.get(condition.id, [])
            if len(terms) == 1:
                found[self._current(terms[0]).id] = condition
        return found | self._listed_ids


def _listed(condition: Condition, method: str) -> Resolution:
    return resolved(condition.name, EntityKind.CONDITION, [condition.id], method, slug=condition.slug)


def _is_acronym(name: str) -> bool:
    return name.isalpha() and len(name) <= _LONGEST_ACRONYM and not name[1:].islower()


def _live(terms: Sequence[Term]) -> list[Term]:
    return [term for term in terms if not term.obsolete]


def _by_name(named: Sequence[tuple[str, Term]]) -> dict[str, list[Term]]:
    keys = name_keys(name for name, _ in named)
    return _grouped(zip(keys, (term for _, term in named), strict=True))


def _grouped(pairs: Iterable[tuple[str, Term]]) -> dict[str, list[Term]]:
    found: dict[str, list[Term]] = defaultdict(list)
    for key, term in pairs:
        if key:
            found[key].append(term)
    return dict(found)
