"""Names joined by "+", "/", "and" and the like. A list resolves whole or not at all."""

import re
from collections.abc import Callable, Sequence

from domain.resolution import EntityKind, Resolution, ResolutionStatus, ReviewReason
from knowledge_graph.resolution.agreement import LIGANDS, agreed
from knowledge_graph.resolution.outcomes import ambiguous, combination, drug_class, is_resolved, qualified, to_review
from knowledge_graph.resolution.phrases import Phrases
from knowledge_graph.resolution.tokens import Role, Token, Tokens, only_qualifiers, qualifiers_of, text_of

_ACTION = re.compile(r"(?:agonist|antagonist|blocker|inhibitor|modulator|analog|analogue)s?")
_VITAMIN = re.compile(r"[a-ek]\d{0,2}")
_LONGEST_ABBREVIATION = 3
_HOW_GIVEN = (Role.DOSE, Role.NUMBER, Role.ROUTE, Role.REGIMEN)


class Lists:
    def __init__(self, phrases: Phrases, read: Callable[[Tokens], Resolution]) -> None:
        self._phrases = phrases
        self._read = read

    def read(self, parts: Sequence[Tokens], links: Tokens) -> Resolution:
        # "Acid, Folic"
        inverted = len(parts) == 2 and links[0].role is Role.COMMA
        if inverted and (found := self._phrases.find((*parts[1], *parts[0]))):
            return found
        named: list[Tokens] = []
        kept_links: list[Token] = []
        aside: list[Token] = []
        for index, part in enumerate(parts):
            if _only_qualifies(parts, links, index):
                aside += part
            elif not part:
                return ambiguous("This lists a combination, but one of its parts is missing.")
            else:
                kept_links += [links[index - 1]] if named else []
                named.append(_with_shared_words(part, named))
        if len(named) > 1:
            return qualified(self._combine(named, kept_links), qualifiers_of(aside))
        return self._read((*named[0], *aside)) if named else self._phrases.unknown(aside)

    def _combine(self, parts: Sequence[Tokens], links: Tokens) -> Resolution:
        found = [self._part(part) for part in parts]
        if all(item.status is ResolutionStatus.NOT_A_DRUG for item in found):
            return found[0]
        if len(found) == 2 and (same := self._named_twice(found[0], links[0], found[1])):
            return same
        if either := self._either_class(links, found):
            return either
        if len(found) == 2 and links[0].text in ("vs", "versus") and found[1].method == "control":
            return qualified(found[0], [f"vs {text_of(parts[1])}"])
        found = self._among_hormones(parts, found)
        if failure := _failure(parts, links, found):
            return failure
        drugs = [item for item in found if is_resolved(item)]
        others = [text_of(part) for part, item in zip(parts, found, strict=True) if not is_resolved(item)]
        qualifiers = [*(qualifier for item in drugs for qualifier in item.qualifiers), *others]
        if not others and all(item.ids == drugs[0].ids for item in drugs):
            return qualified(drugs[0], qualifiers)
        method = "components_by_synonym" if any("synonym" in (item.method or "") for item in drugs) else "components"
        detail = f"It also includes what is no drug: {', '.join(others)}." if others else None
        return qualified(combination(drugs, method, detail), qualifiers)

    def _named_twice(self, first: Resolution, link: Token, second: Resolution) -> Resolution | None:
        """After a comma the second name may narrow the first ("SSRI, sertraline"). After "/" it must equal it."""
        if link.role is Role.COMMA or (link.role in (Role.SLASH, Role.OR) and first.ids == second.ids):
            return agreed(self._phrases, first, second)
        return None

    def _among_hormones(self, parts: Sequence[Tokens], found: list[Resolution]) -> list[Resolution]:
        """Alone, MPA may be mycophenolic acid. In "CEE + MPA", where every part can be a sex hormone, it is one."""
        doubtful = [part for part, item in zip(parts, found, strict=True) if not is_resolved(item)]
        words = [token.text for part in doubtful for token in part if token.role is Role.WORD]
        if not doubtful or any(len(word) > _LONGEST_ABBREVIATION for word in words):
            return found
        hormones = [hormone for hormone in map(self._phrases.as_sex_hormone, found) if hormone]
        return hormones if len(hormones) == len(found) else found

    def _either_class(self, links: Tokens, found: Sequence[Resolution]) -> Resolution | None:
        """Any one of "SSRIs or SNRIs" is one of a wider class."""
        roles = {link.role for link in links}
        is_choice = Role.AND not in roles and any(link.text == "or" for link in links)
        if not is_choice or not all(item.kind is EntityKind.CLASS and self._phrases.is_single(item) for item in found):
            return None
        members = {drug_id for item in found for drug_id in item.ids}
        return drug_class(" or ".join(item.name for item in found), members, "class")

    def _part(self, part: Tokens) -> Resolution:
        """In "estrogen and progesterone combination therapy", "combination" belongs to the list."""
        found = self._read(part)
        rest = [token for token in part if token.role is not Role.COMBINED]
        return self._read(rest) if not is_resolved(found) and 0 < len(rest) < len(part) else found


def _failure(parts: Sequence[Tokens], links: Tokens, found: Sequence[Resolution]) -> Resolution | None:
    """No candidates are given: accepting one would pass a part off as the whole."""
    faults = [
        _fault(part, item)
        for part, item in zip(parts, found, strict=True)
        if item.status is ResolutionStatus.NEEDS_REVIEW or item.method == "placeholder"
    ]
    if faults:
        reason = next((item.reason for item in found if item.reason), ReviewReason.AMBIGUOUS)
        return to_review(reason, f"A part of this combination is not resolved. {' '.join(faults)}")
    if any(link.role is Role.OR for link in links):
        return ambiguous("This names alternatives, not one treatment.")
    if any(_ACTION.fullmatch(token.text) for token in parts[-1]):
        for part, link in zip(parts, links, strict=False):
            if part[-1].text in LIGANDS and link.text in ("and", "/", "-", ","):
                return ambiguous(f"{part[-1].text!r} may be a drug here, or the receptor that the drugs act on.")
    return None


def _fault(part: Tokens, found: Resolution) -> str:
    if found.method == "placeholder":
        return f"{text_of(part)!r} names no particular treatment."
    nearest = ", ".join(dict.fromkeys(candidate.name for candidate in found.candidates))
    return f"{found.detail} It may be {nearest}." if nearest else str(found.detail)


def _only_qualifies(parts: Sequence[Tokens], links: Tokens, index: int) -> bool:
    """Whether a part only says how a neighbour is given. In "metformin plus injections" it stands for a drug."""
    part = parts[index]
    near = links[max(index - 1, 0) : index + 1]
    roles = {token.role for token in part}
    if not part:
        return any(link.role is Role.COMMA for link in near)
    if not only_qualifiers([token for token in part if token.role is not Role.NUMBER]):
        return False
    if all(link.role is Role.COMMA for link in near) or roles <= {Role.DOSE, Role.NUMBER}:
        return Role.NUMBER not in roles or any(link.role is Role.SLASH for link in near)
    if index == 0:  # "oral and vaginal estrogen", "treatment with metformin"
        is_adjective = roles.issubset(_HOW_GIVEN) and any(token.role in _HOW_GIVEN for token in parts[1][:1])
        return is_adjective or (links[0].text == "with" and Role.FORM not in roles)
    # "estradiol patch or gel"
    after_alike = any(token.role in roles for token in parts[index - 1][-1:])
    return after_alike and links[index - 1].role is not Role.AND


def _with_shared_words(part: Tokens, earlier: Sequence[Tokens]) -> Tokens:
    """The last part of "vitamins C and E" or of "GnRH agonists and antagonists", in full."""
    if earlier and len(part) == 1 and all(_ACTION.fullmatch(words[-1].text) for words in (part, earlier[-1])):
        # "Estrogen agonist/antagonist" is one drug that does both.
        return (*earlier[-1][:-1], *part) if part[0].text.endswith("s") else part
    shared = [token for token in earlier[-1] if token.text.startswith("vitamin")] if earlier else []
    return (shared[0], *part) if shared and _VITAMIN.fullmatch(part[0].text) else part
