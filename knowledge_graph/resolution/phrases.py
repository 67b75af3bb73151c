"""One name among its qualifiers: "low-dose vaginal estradiol 10 mcg"."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from domain.resolution import Candidate, EntityKind, Resolution, ReviewReason
from knowledge_graph.resolution.choices import chosen
from knowledge_graph.resolution.drug_index import MINERALS, DrugIndex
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
from knowledge_graph.resolution.spelling import name_key
from knowledge_graph.resolution.tokens import QUALIFIERS, Role, Token, Tokens, qualifiers_of, text_of, tokenise

_LONGEST_MENTION = 3
_BRAND_ENDINGS = ("fe", "ed", "lo")
_SEX_HORMONES = frozenset({"estrogens", "progestogens"})  # as drug_classes.yaml names them


class Phrases:
    def __init__(self, index: DrugIndex, groups: Groups, decisions: Mapping[str, Any]) -> None:
        self._index = index
        self._groups = groups
        self._decided: dict[str, tuple[str, Any] | None] = {}
        for name, choice in sorted(decisions.items()):
            # Two spellings that were decided differently settle nothing about a third.
            earlier = self._decided.setdefault(key := _key(tokenise(name)), (name, choice))
            if earlier and earlier[1] != choice:
                self._decided[key] = None

    def find(self, tokens: Tokens) -> Resolution | None:
        """The longest known name that leaves only qualifiers over. Decisions and the data files come first."""
        cores = _keyed(_cores(tokens, _is_strength))
        for key, _, rest in _keyed(_cores(tokens, _is_brand_ending)) if _may_end_a_brand(tokens) else cores:
            if found := self._decision(key, rest) or self._groups.brand(key):
                return self._with(found, rest)
        for key, _, rest in cores:
            if found := self._groups.drug_class(key) or listed_device(key):
                return self._with(found, rest)
        if found := placeholder(tokens):
            return found
        for key, core, rest in cores:
            if found := self._in_registry(key, core):
                return self._with(found, rest)
        return None

    def mentions(self, tokens: Tokens) -> Iterator[Resolution]:
        """The drugs, classes and combinations that are named anywhere among these words."""
        for length in range(min(_LONGEST_MENTION, len(tokens)), 0, -1):
            for start in range(len(tokens) - length + 1):
                window = tokens[start : start + length]
                if window[0].role is Role.WORD:
                    key = _key(window)
                    found = self._groups.brand(key) or self._groups.drug_class(key) or self._in_registry(key, window)
                    if found and is_resolved(found):
                        yield found

    def unknown(self, tokens: Tokens) -> Resolution:
        core = [token for token in tokens if token.role not in QUALIFIERS] or tokens
        near: list[Candidate] = self._index.like(text_of(core))
        if mentioned := list(self.mentions(core)):
            detail = f"{text_of(core)!r} names {mentioned[0].name}, but its other words could change the substance."
            return ambiguous(detail, candidates_of(*mentioned) + near)
        return to_review(ReviewReason.NO_MATCH, f"The registry has no {text_of(core)!r}.", near)

    def _decision(self, key: str, rest: Tokens) -> Resolution | None:
        decided = self._decided.get(key)
        if decided is None or not all(_is_strength(token) or _is_aside(token) for token in rest):
            return None
        return chosen(*decided, self._index.by_id)

    def _in_registry(self, key: str, core: Tokens) -> Resolution | None:
        if not self._index.may_know(key):
            return None
        is_code = len(core) == 2 and core[1].role is Role.NUMBER and core[1].hyphenated  # "XL-418" is no dose form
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
        return qualified(found, qualifiers_of(rest))

    def as_sex_hormone(self, found: Resolution) -> Resolution | None:
        """The sex hormone that this is, or the only one among its several meanings."""
        if is_resolved(found):
            return found if all(map(self._is_sex_hormone, found.ids)) else None
        meanings = [each.id for each in found.candidates if self._is_sex_hormone(each.id)]
        if found.method != SEVERAL_MEANINGS or len(meanings) != 1:
            return None
        return replace(self._index.by_id(meanings[0]), method="synonym", qualifiers=found.qualifiers)

    def _is_sex_hormone(self, drug_id: str) -> bool:
        return not _SEX_HORMONES.isdisjoint(self._groups.classes_of(drug_id))

    def is_single(self, found: Resolution) -> bool:
        """Whether this is one drug, or one of a class, as against several taken together."""
        return found.kind is EntityKind.DRUG or (
            found.kind is EntityKind.CLASS and not self._groups.is_regimen(found.name)
        )


def _key(tokens: Tokens) -> str:
    return name_key(" ".join([token.text for token in tokens]))


def _keyed(cores: Iterator[tuple[Tokens, Tokens]]) -> list[tuple[str, Tokens, Tokens]]:
    return [(_key(core), core, rest) for core, rest in cores]


def _cores(tokens: Tokens, may_end: Callable[[Token], bool]) -> Iterator[tuple[Tokens, Tokens]]:
    """Each way to set qualifiers aside, as the core and the rest; the longest core first."""
    size = len(tokens)
    head = next((index for index, token in enumerate(tokens) if not _is_aside(token)), size)
    tail = next((n for n, token in enumerate(reversed(tokens)) if not (_is_aside(token) or may_end(token))), size)
    for removed in range(min(head + tail, size - 1) + 1):
        for start in range(max(0, removed - tail), min(head, removed) + 1):
            end = size - removed + start
            yield tokens[start:end], (*tokens[:start], *tokens[end:])
    # "combined low-dose oral contraceptive", then "conjugated oral estrogens"
    for roles in ({Role.DOSE, Role.REGIMEN}, {Role.DOSE, Role.REGIMEN, Role.ROUTE, Role.FORM}):
        if any(token.role in roles for token in tokens[head : size - tail]):
            inner = [token for token in tokens[head : size - tail] if token.role not in roles]
            rest = [*tokens[:head], *(t for t in tokens[head : size - tail] if t.role in roles), *tokens[size - tail :]]
            yield inner, rest


def _is_aside(token: Token) -> bool:
    return token.role in QUALIFIERS or token.role is Role.COMMA


def _is_strength(token: Token) -> bool:
    """A dose without its unit: "500" or "3.75", but not the 54 of kisspeptin 54."""
    if token.role is not Role.NUMBER or token.hyphenated:
        return False
    return "." in token.text or (token.text.isdigit() and token.text.endswith(("0", "5")) and len(token.text) > 1)


def _is_brand_ending(token: Token) -> bool:
    return token.role is Role.NUMBER or token.text in _BRAND_ENDINGS


def _may_end_a_brand(tokens: Tokens) -> bool:
    return any(map(_is_brand_ending, tokens))
