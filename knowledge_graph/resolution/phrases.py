"""One name among its qualifiers: "low-dose vaginal estradiol 10 mcg"."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import takewhile
from typing import Any, NamedTuple

from domain.resolution import Candidate, EntityKind, Resolution, ReviewReason
from knowledge_graph.resolution.choices import chosen
from knowledge_graph.resolution.drug_index import DrugIndex
from knowledge_graph.resolution.groups import Groups
from knowledge_graph.resolution.non_drugs import listed_device, placeholder
from knowledge_graph.resolution.outcomes import (
    SEVERAL_MEANINGS,
    ambiguous,
    candidates_of,
    is_resolved,
    qualified,
    to_review,
)
from knowledge_graph.resolution.salts import MINERALS
from knowledge_graph.resolution.spelling import name_key
from knowledge_graph.resolution.tokens import QUALIFIERS, Role, Token, Tokens, key_of, qualifiers_of, text_of, tokenise

_LONGEST_MENTION = 3
_BRAND_ENDINGS = ("fe", "ed", "lo")  # Junel Fe, Microgynon ED
_SEX_HORMONES = frozenset({"estrogens", "progestogens"})  # as drug_classes.yaml names them


class _Reading(NamedTuple):
    """One way to divide a phrase into a name and the words that are set aside."""

    name: Tokens
    aside: Tokens


class Phrases:
    def __init__(self, index: DrugIndex, groups: Groups, decisions: Mapping[str, Any]) -> None:
        self._index = index
        self._groups = groups
        self._decided: dict[str, tuple[str, Any] | None] = {}
        for name, choice in sorted(decisions.items()):
            key = key_of(tokenise(name))
            earlier = self._decided.setdefault(key, (name, choice))
            # Two spellings that were decided differently settle nothing about a third.
            if earlier and earlier[1] != choice:
                self._decided[key] = None

    def find(self, tokens: Tokens) -> Resolution | None:
        """The longest known name that leaves only qualifiers over. Decisions and the data files come first."""
        readings = list(_readings(tokens, may_end=_is_strength))
        has_brand_ending = any(map(_is_brand_ending, tokens))
        for name, aside in _readings(tokens, may_end=_is_brand_ending) if has_brand_ending else readings:
            if found := self._decision(key_of(name), aside) or self._groups.brand(key_of(name)):
                return self._with(found, aside)
        for name, aside in readings:
            if found := self._groups.drug_class(key_of(name)) or listed_device(key_of(name)):
                return self._with(found, aside)
        if found := placeholder(tokens):
            return found
        for name, aside in readings:
            if found := self._in_registry(name):
                return self._with(found, aside)
        return None

    def mentions(self, tokens: Tokens) -> Iterator[Resolution]:
        """The drugs, classes and combinations that are named anywhere among these words."""
        for length in range(min(_LONGEST_MENTION, len(tokens)), 0, -1):
            for start in range(len(tokens) - length + 1):
                window = tokens[start : start + length]
                if window[0].role is Role.WORD:
                    key = key_of(window)
                    found = self._groups.brand(key) or self._groups.drug_class(key) or self._in_registry(window)
                    if found and is_resolved(found):
                        yield found

    def unknown(self, tokens: Tokens) -> Resolution:
        core = [token for token in tokens if token.role not in QUALIFIERS] or tokens
        near = self._like(key_of(core))
        if mentioned := list(self.mentions(core)):
            detail = f"{text_of(core)!r} names {mentioned[0].name}, but its other words could change the substance."
            return ambiguous(detail, candidates_of(*mentioned) + near)
        return to_review(ReviewReason.NO_MATCH, f"The registry has no {text_of(core)!r}.", near)

    def _like(self, key: str) -> list[Candidate]:
        """Drugs, brands and classes with a name like this one, the nearest first."""
        candidates = self._groups.like(key)
        for name, similarity in self._index.names_like(key):
            # The registry files a combination's brand under one ingredient, which is not what was meant.
            if self._groups.is_brand(name_key(name)) or self._groups.drug_class(name_key(name)):
                continue
            found = self._in_registry(tokenise(name))
            if found and (is_resolved(found) or found.method == SEVERAL_MEANINGS):
                for meaning in candidates_of(found):
                    via = None if name_key(name) == name_key(meaning.name) else name
                    candidates.append(replace(meaning, similarity=similarity, via=via))
        return sorted(candidates, key=lambda candidate: -(candidate.similarity or 0))

    def _decision(self, key: str, rest: Tokens) -> Resolution | None:
        decided = self._decided.get(key)
        if decided is None or not all(_is_strength(token) or _is_aside(token) for token in rest):
            return None
        return chosen(*decided, self._index.by_id)

    def _in_registry(self, core: Tokens) -> Resolution | None:
        is_code = len(core) == 2 and core[1].role is Role.NUMBER and not _is_strength(core[1])  # "XL-418" is no form
        if not is_code and not any(token.role is Role.WORD for token in core):
            return None
        found = self._index.by_name(text_of(core))
        if found and found.method == "synonym" and self._groups.is_brand(name_key(core[0].text)):
            return ambiguous(f"The registry files this under {found.name} alone, but {core[0].text!r} has more in it.")
        return found

    def _with(self, found: Resolution, rest: Tokens) -> Resolution:
        """A match with the words round it, unless they say that it is not the whole story."""
        roles = {token.role for token in rest}
        if found.kind is EntityKind.DRUG and Role.PLURAL in roles:
            return ambiguous(f"This names a class, of which only {found.name} is known.", candidates_of(found))
        if Role.NUMBER in roles and found.name.lower().removesuffix(" preparations") in MINERALS:
            return ambiguous(f"The number may name an isotope of {found.name}.", candidates_of(found))
        if Role.COMBINED in roles and self.is_single(found):
            return ambiguous(f"This is a combination, of which only {found.name} is named.")
        return qualified(self._groups.given_by(found, rest), qualifiers_of(rest))

    def as_sex_hormone(self, found: Resolution) -> Resolution | None:
        """The sex hormone that this is, or the only one among its several meanings."""
        if is_resolved(found):
            return found if all(map(self._is_sex_hormone, found.ids)) else None
        meanings = [meaning.id for meaning in found.candidates if self._is_sex_hormone(meaning.id)]
        if found.method != SEVERAL_MEANINGS or len(meanings) != 1:
            return None
        return replace(self._index.by_id(meanings[0]), method="synonym", qualifiers=found.qualifiers)

    def _is_sex_hormone(self, drug_id: str) -> bool:
        return not _SEX_HORMONES.isdisjoint(self._groups.classes_of(drug_id))

    def belongs_to(self, drug_id: str, group: Resolution) -> bool:
        """Also true of a member that the class's name alone does not bring to mind: "enzalutamide (anti-androgen)"."""
        return drug_id in group.ids or group.name in self._groups.classes_of(drug_id)

    def regimen_containing(self, regimen: Resolution, drugs: Resolution) -> Resolution | None:
        """A regimen in which these drugs fill their parts; None unless it is a regimen and they are its members."""
        named = set(drugs.ids)
        if regimen.kind is not EntityKind.CLASS or self.is_single(regimen) or not named or named - set(regimen.ids):
            return None
        parts = [set(part.ids) for part in self._groups.components(regimen.name, regimen.ids)]
        ids = {drug_id for part in parts for drug_id in (part & named or part)}
        return qualified(replace(regimen, ids=tuple(sorted(ids))), [f"containing {drugs.name.lower()}"])

    def is_vague(self, tokens: Tokens) -> bool:
        return key_of([token for token in tokens if token.role not in QUALIFIERS]) in self._index.synonyms.vague

    def describes(self, tokens: Tokens, found: Resolution, drug: Resolution) -> bool:
        """Whether these words, which read as `found`, name a source or a constituent of the drug."""
        key = key_of([token for token in tokens if token.role not in QUALIFIERS])
        for name in self._index.synonyms.described_by.get(name_key(drug.name), ()):
            listed = self._index.named(name)
            if key == name_key(name) or (listed and found.ids == (listed.id,)):
                return True
        return False

    def is_single(self, found: Resolution) -> bool:
        """Whether this is one drug, or one of a class, as against several taken together."""
        return found.kind is EntityKind.DRUG or (
            found.kind is EntityKind.CLASS and not self._groups.is_regimen(found.name)
        )


def _readings(tokens: Tokens, may_end: Callable[[Token], bool]) -> Iterator[_Reading]:
    """Each way to set qualifiers aside, the longest name first. `may_end` says what else can go from the end."""
    size = len(tokens)
    leading = len(list(takewhile(_is_aside, tokens)))
    trailing = len(list(takewhile(lambda token: _is_aside(token) or may_end(token), reversed(tokens))))
    for removed in range(min(leading + trailing, size - 1) + 1):
        for start in range(max(0, removed - trailing), min(leading, removed) + 1):
            end = size - removed + start
            yield _Reading(tokens[start:end], (*tokens[:start], *tokens[end:]))
    # Qualifiers within the name: "combined low-dose oral contraceptive", then "conjugated oral estrogens".
    middle = tokens[leading : size - trailing]
    for roles in ({Role.DOSE, Role.REGIMEN}, {Role.DOSE, Role.REGIMEN, Role.ROUTE, Role.FORM}):
        within = [token for token in middle if token.role in roles]
        if within:
            name = [token for token in middle if token.role not in roles]
            yield _Reading(name, (*tokens[:leading], *within, *tokens[size - trailing :]))


def _is_aside(token: Token) -> bool:
    return token.role in QUALIFIERS or token.role is Role.COMMA


def _is_strength(token: Token) -> bool:
    """A dose without its unit: "500" or "3.75", but not the 54 of kisspeptin 54."""
    if token.role is not Role.NUMBER or token.hyphenated:
        return False
    return "." in token.text or (token.text.isdigit() and token.text.endswith(("0", "5")) and len(token.text) > 1)


def _is_brand_ending(token: Token) -> bool:
    return token.role is Role.NUMBER or token.text in _BRAND_ENDINGS
