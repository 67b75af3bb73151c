"""A name with a bracket: "Lupron (leuprolide)", "SSRIs such as fluoxetine". The bracket must agree with the name."""

from collections.abc import Callable

from domain.resolution import EntityKind, Resolution, ResolutionStatus, ReviewReason
from knowledge_graph.resolution import remarks
from knowledge_graph.resolution.agreement import LIGANDS, agreed, covers
from knowledge_graph.resolution.outcomes import SEVERAL_MEANINGS, ambiguous, candidates_of, is_resolved, qualified
from knowledge_graph.resolution.phrases import Phrases
from knowledge_graph.resolution.salts import CARRIERS, MINERALS
from knowledge_graph.resolution.tokens import (
    CONNECTORS,
    QUALIFIERS,
    Bracketed,
    Role,
    Tokens,
    only_qualifiers,
    split,
    text_of,
)

_END_OF_A_LIST = ("etc", "others", "other")


class Brackets:
    def __init__(self, phrases: Phrases, read: Callable[[Tokens], Resolution]) -> None:
        self._phrases = phrases
        self._read = read

    def read(self, bracketed: Bracketed) -> Resolution:
        before, inside, after = bracketed
        outside = (*before, *after)
        if not outside:
            return self._read([token for token in inside if token.role is not Role.EXAMPLE])
        if inside and inside[0].role is Role.AND:  # "estrogen (with or without progestin)"
            return self._read((*before, *inside, *after))
        if only_qualifiers(inside):
            return self._read((*before, *(token for token in inside if token.role not in CONNECTORS), *after))
        if inside[0].text == "as" and (salt := self._phrases.find((*before, *inside[1:], *after))):
            return salt  # "metformin (as hydrochloride)"
        if inside[0].text == "containing":  # "oral contraceptives (containing drospirenone)"
            return self._read((*outside, *inside))
        if inside[-1].text == "containing":
            return self._read((*inside, *outside))
        if inside[0].role is Role.EXAMPLE:
            main = self._read(outside)
            if main.method == "placeholder" and inside[0].text == ":" and inside[1:]:
                return self._read(inside[1:])  # "group A: metformin"
            return self._with_examples(main, inside[1:])
        return self._with_gloss(outside, inside)

    def _with_gloss(self, outside: Tokens, inside: Tokens) -> Resolution:
        main = self._read(outside)
        gloss = self._read(inside)
        if main.method == "placeholder" and gloss.status is not ResolutionStatus.NEEDS_REVIEW:
            return gloss  # "active treatment (metformin)"
        if self._phrases.is_vague(outside) and is_resolved(gloss) and gloss.kind is not EntityKind.DRUG:
            return gloss  # "hormone therapy (estrogen plus progestin)"
        if self._lists_members(main, outside, inside):
            return qualified(main, [] if gloss.ids == main.ids else [text_of(inside)])
        if same := agreed(self._phrases, main, gloss):
            return same
        if _is_unknown(gloss) and remarks.is_acronym(inside, outside):
            return main
        if _is_unknown(main) and remarks.is_acronym(outside, inside):
            return gloss
        if is_resolved(gloss) and _is_unknown(main) and remarks.is_development_code(outside):
            return gloss
        if is_resolved(main) and self._only_remarks_on(main, outside, inside):
            return qualified(main, [text_of(inside)])
        if is_resolved(main) and self._spells_out_the_regimen(main, gloss):
            return qualified(main, [text_of(inside)])
        if main.status is ResolutionStatus.NOT_A_DRUG and main.method != "placeholder" and not self._names_any(inside):
            return main
        if not is_resolved(main) and not is_resolved(gloss):
            return main if main.status is ResolutionStatus.NEEDS_REVIEW else gloss
        # Accepting one ingredient would pass a combination off as a single drug.
        several = any(is_resolved(side) and not self._phrases.is_single(side) for side in (main, gloss))
        detail = f"{text_of(outside)!r} and {text_of(inside)!r} are not known to be the same."
        return ambiguous(detail, () if several else candidates_of(main, gloss))

    def _lists_members(self, main: Resolution, outside: Tokens, inside: Tokens) -> bool:
        """The plural "statins (atorvastatin)" is the class, while "statin (atorvastatin)" is that one drug."""
        is_plain_class = main.kind is EntityKind.CLASS and self._phrases.is_single(main)
        is_several = _is_plural(outside) or len(_items(inside)) > 1
        return is_plain_class and is_several and self._are_members(main, inside, all_known=True)

    def _spells_out_the_regimen(self, main: Resolution, gloss: Resolution) -> bool:
        """As in "HRT (estrogen + progesterone)"."""
        is_regimen = main.kind is EntityKind.CLASS and not self._phrases.is_single(main)
        if not is_regimen or len(gloss.components) < 2:
            return False
        return all(not set(part.ids).isdisjoint(main.ids) for part in gloss.components)

    def _only_remarks_on(self, main: Resolution, outside: Tokens, inside: Tokens) -> bool:
        """Whether all in the bracket leaves the name as it is: "dienogest (Visanne, BAY86-5258; oral)"."""
        if self._says_what_kind(main, inside):
            return True
        items = _items(inside)
        adds = any(link.role is Role.AND and link.text != "and" for link in split(inside)[1])
        if adds and not all(self._phrases.describes(item, self._read(item), main) for item in items):
            return False
        return all(self._is_remark(main, outside, item) for item in items)

    def _is_remark(self, main: Resolution, outside: Tokens, item: Tokens) -> bool:
        found = self._read(item)
        if covers(self._phrases, found, main):
            return True  # the name again, or its class
        if self._phrases.describes(item, found, main) or _is_carrier_of(main, item):
            return True
        if main.kind is EntityKind.CLASS and self._phrases.is_single(main) and self._is_member(main, found):
            return True
        if _is_unknown(found) and remarks.is_development_code(item):
            return True
        if _is_unknown(found) and any(remarks.is_acronym(item, name) for name in (outside, *split(outside)[0])):
            return True
        return self._says_what_kind(main, item) or (remarks.is_about_use(item) and not self._names_any(item))

    def _says_what_kind(self, main: Resolution, tokens: Tokens) -> bool:
        """As in "oxybutynin (anticholinergic)", but not "estrogen (blocker)" or a listed class that lacks the drug."""
        if main.kind is not EntityKind.DRUG or not remarks.names_a_kind_of_drug(tokens):
            return False
        is_one_word = sum(token.role is Role.WORD for token in tokens) == 1
        is_hormone = main.name.lower() in LIGANDS or self._phrases.as_sex_hormone(main) is not None
        listed = self._phrases.find(tokens)
        if (is_one_word and is_hormone) or (listed and is_resolved(listed)):
            return False
        mentioned = self._phrases.mentions([token for token in tokens if token.text not in LIGANDS])
        return all(covers(self._phrases, other, main) for other in mentioned)

    def _with_examples(self, main: Resolution, examples: Tokens) -> Resolution:
        examples = examples[1:] if examples and examples[0].role is Role.COMMA else examples
        if main.status is ResolutionStatus.NEEDS_REVIEW:
            return main
        if main.status is ResolutionStatus.NOT_A_DRUG and not self._names_any(examples):
            # After "various treatments", words that the registry lacks may still be drugs.
            return self._read(examples) if main.method == "placeholder" and examples else main
        adds = any(link.role is Role.AND and link.text != "and" for link in split(examples)[1])
        if is_resolved(main) and self._are_members(main, examples, all_known=adds or main.kind is not EntityKind.CLASS):
            return qualified(main, [f"e.g. {text_of(examples)}"])
        return ambiguous(f"Not all of {text_of(examples)!r} are known as examples of {main.name!r}.")

    def _are_members(self, group: Resolution, listed: Tokens, *, all_known: bool) -> bool:
        for item in _items(listed):
            if only_qualifiers(item):
                continue
            found = self._read(item)
            if not self._is_member(group, found) and (is_resolved(found) or all_known):
                return False
        return True

    def _is_member(self, group: Resolution, found: Resolution) -> bool:
        """Among progestins, "MPA" can only be the one of its meanings that is a progestin."""
        meanings = [candidate.id for candidate in found.candidates] if found.method == SEVERAL_MEANINGS else []
        return any(self._phrases.belongs_to(drug_id, group) for drug_id in (*found.ids, *meanings))

    def _names_any(self, tokens: Tokens) -> bool:
        return any(self._phrases.mentions(tokens))


def _items(tokens: Tokens) -> list[Tokens]:
    parts, _ = split(tokens)
    return [part for part in parts if part and text_of(part) not in _END_OF_A_LIST]


def _is_unknown(outcome: Resolution) -> bool:
    return outcome.reason is ReviewReason.NO_MATCH or (outcome.method == SEVERAL_MEANINGS and not outcome.candidates)


def _is_plural(tokens: Tokens) -> bool:
    return any(token.role in (Role.WORD, Role.PLURAL) and token.text.endswith("s") for token in tokens)


def _is_carrier_of(main: Resolution, item: Tokens) -> bool:
    """As in "magnesium (glycinate)"."""
    words = [token.text for token in item if token.role not in QUALIFIERS]
    mineral = main.name.lower().removesuffix(" preparations")
    return mineral in MINERALS and bool(words) and CARRIERS.union([mineral]).issuperset(words)
