"""A name with a gloss: "Lupron (leuprolide)", "SSRIs such as fluoxetine". The two must agree."""

from collections.abc import Callable

from domain.resolution import EntityKind, Resolution, ResolutionStatus, ReviewReason
from knowledge_graph.resolution.outcomes import SEVERAL_MEANINGS, ambiguous, candidates_of, is_resolved, qualified
from knowledge_graph.resolution.phrases import Phrases
from knowledge_graph.resolution.tokens import CONNECTORS, Role, Tokens, only_qualifiers, split, text_of

_ACRONYM_LENGTHS = range(2, 7)


class Asides:
    def __init__(self, phrases: Phrases, read: Callable[[Tokens], Resolution]) -> None:
        self._phrases = phrases
        self._read = read

    def read(self, before: Tokens, inside: Tokens, after: Tokens) -> Resolution:
        outside = (*before, *after)
        if not outside:
            return self._read([token for token in inside if token.role is not Role.EXAMPLE])
        if inside and inside[0].role is Role.AND:  # "estrogen (with or without progestin)"
            return self._read((*before, *inside, *after))
        if only_qualifiers(inside):
            return self._read((*before, *(token for token in inside if token.role not in CONNECTORS), *after))
        if inside[0].text == "as" and (salt := self._phrases.find((*before, *inside[1:], *after))):
            return salt  # "metformin (as hydrochloride)"
        if inside[0].role is Role.EXAMPLE:
            return self._with_examples(self._read(outside), inside[1:])
        return self._with_gloss(outside, inside)

    def _with_gloss(self, outside: Tokens, inside: Tokens) -> Resolution:
        main, gloss = self._read(outside), self._read(inside)
        if main.method == "placeholder" and gloss.status is not ResolutionStatus.NEEDS_REVIEW:
            return gloss
        is_plain_class = main.kind is EntityKind.CLASS and self._phrases.is_single(main)
        is_several = _is_plural(outside) or bool(split(inside)[1])
        if is_plain_class and is_several and self._are_members(main, inside, all_known=True):
            return qualified(main, [] if gloss.ids == main.ids else [text_of(inside)])
        if same := agreed(self._phrases, main, gloss):
            return same
        for long, long_tokens, short, short_tokens in ((main, outside, gloss, inside), (gloss, inside, main, outside)):
            if _is_unknown(short) and _is_acronym(short_tokens, long_tokens):
                return long
        if main.status is ResolutionStatus.NOT_A_DRUG and main.method != "placeholder" and not self._names_any(inside):
            return main
        if not is_resolved(main) and not is_resolved(gloss):
            return main if main.status is ResolutionStatus.NEEDS_REVIEW else gloss
        # Accepting one ingredient would pass a combination off as a single drug.
        several = any(is_resolved(side) and not self._phrases.is_single(side) for side in (main, gloss))
        detail = f"{text_of(outside)!r} and {text_of(inside)!r} are not known to be the same."
        return ambiguous(detail, () if several else candidates_of(main, gloss))

    def _with_examples(self, main: Resolution, examples: Tokens) -> Resolution:
        examples = examples[1:] if examples and examples[0].role is Role.COMMA else examples
        if main.status is ResolutionStatus.NEEDS_REVIEW:
            return main
        if main.status is ResolutionStatus.NOT_A_DRUG and not self._names_any(examples):
            return main
        adds = any(link.role is Role.AND and link.text != "and" for link in split(examples)[1])
        if is_resolved(main) and self._are_members(main, examples, all_known=adds or main.kind is not EntityKind.CLASS):
            return qualified(main, [f"e.g. {text_of(examples)}"])
        return ambiguous(f"Not all of {text_of(examples)!r} are known as examples of {main.name!r}.")

    def _are_members(self, group: Resolution, listed: Tokens, *, all_known: bool) -> bool:
        found = [self._read(part) for part in split(listed)[0] if not only_qualifiers(part) and text_of(part) != "etc"]
        return all(not set(item.ids).isdisjoint(group.ids) if is_resolved(item) else not all_known for item in found)

    def _names_any(self, tokens: Tokens) -> bool:
        return any(self._phrases.mentions(tokens))


def agreed(phrases: Phrases, first: Resolution, second: Resolution) -> Resolution | None:
    """What two names for one thing mean: the more exact of the two, if neither contradicts the other."""
    for wide, narrow in ((second, first), (first, second)):
        if is_resolved(narrow) and _covers(phrases, wide, narrow):
            return qualified(narrow, wide.qualifiers)
    return None


def _covers(phrases: Phrases, wide: Resolution, narrow: Resolution) -> bool:
    if not is_resolved(wide):
        meanings = [(candidate.id,) for candidate in wide.candidates]
        return wide.method == SEVERAL_MEANINGS and narrow.kind is EntityKind.DRUG and narrow.ids in meanings
    if set(wide.ids) == set(narrow.ids):
        return True
    # A member narrows a class, but only a combination narrows a regimen.
    alike = phrases.is_single(wide) == phrases.is_single(narrow)
    return wide.kind is EntityKind.CLASS and alike and set(narrow.ids) < set(wide.ids)


def _is_unknown(outcome: Resolution) -> bool:
    return outcome.reason is ReviewReason.NO_MATCH or (outcome.method == SEVERAL_MEANINGS and not outcome.candidates)


def _is_plural(tokens: Tokens) -> bool:
    return any(token.role in (Role.WORD, Role.PLURAL) and token.text.endswith("s") for token in tokens)


def _is_acronym(short: Tokens, long: Tokens) -> bool:
    """Whether the letters of one short word come from the long name, in order and from its start."""
    if len(short) != 1 or len(short[0].text) not in _ACRONYM_LENGTHS:
        return False
    acronym, letters = short[0].text.removesuffix("s"), text_of(long)
    remaining = iter(letters)
    return len(letters) > 2 * len(acronym) and letters[:1] == acronym[:1] and all(c in remaining for c in acronym)
