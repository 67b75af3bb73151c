"""The grammar of a drug's name: one phrase, a phrase with a bracket, a list, or two names side by side."""

from domain.resolution import Resolution
from knowledge_graph.resolution.agreement import agreed
from knowledge_graph.resolution.brackets import Brackets
from knowledge_graph.resolution.lists import Lists
from knowledge_graph.resolution.non_drugs import matching_placebo, other_treatment
from knowledge_graph.resolution.outcomes import is_resolved
from knowledge_graph.resolution.phrases import Phrases
from knowledge_graph.resolution.salts import SALT_FORMERS
from knowledge_graph.resolution.tokens import Role, Token, Tokens, last_bracket, split

_HYPHEN = Token("-", Role.SLASH, hyphenated=False)


class DrugNames:
    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases
        self._brackets = Brackets(phrases, self.read)
        self._lists = Lists(phrases, self.read)

    def read(self, tokens: Tokens) -> Resolution:
        if found := self._phrases.find(tokens) or matching_placebo(tokens):
            return found
        parts, connectors = split(tokens)
        if bracketed := last_bracket(tokens):
            # Brackets may gloss the whole of a combination or just one of its parts.
            found = self._brackets.read(bracketed)
            if is_resolved(found) or not connectors or any(token.role is Role.EXAMPLE for token in tokens):
                return found
        if found := self._containing(tokens):
            return found
        if connectors:
            return self._lists.read(parts, connectors)
        return (
            self._side_by_side(tokens)
            or other_treatment(tokens, lambda words: any(self._phrases.mentions(words)))
            or self._phrases.unknown(tokens)
        )

    def _containing(self, tokens: Tokens) -> Resolution | None:
        """A regimen and what is in it, in either order: "drospirenone-containing oral contraceptives"."""
        cuts = [index for index, token in enumerate(tokens) if token.text == "containing"]
        if len(cuts) != 1 or cuts[0] in (0, len(tokens) - 1):
            return None
        first = self.read(tokens[: cuts[0]])
        second = self.read(tokens[cuts[0] + 1 :])
        return self._phrases.regimen_containing(first, second) or self._phrases.regimen_containing(second, first)

    def _side_by_side(self, tokens: Tokens) -> Resolution | None:
        """One thing named twice ("the SSRI sertraline"), or two joined by a hyphen ("estrogen-progestogen")."""
        for cut in range(1, len(tokens)):
            if tokens[cut].role is not Role.WORD:
                continue
            first = self._phrases.find(tokens[:cut])
            second = self._phrases.find(tokens[cut:]) if first else None
            if first is None or second is None:
                continue
            if same := agreed(self._phrases, first, second):
                return same
            # Next to a hyphen a salt former makes a salt or a complex, and no second drug.
            joined = tokens[cut].hyphenated and SALT_FORMERS.isdisjoint((tokens[cut - 1].text, tokens[cut].text))
            if joined and tokens[cut - 1].role is Role.WORD:
                found = self._lists.read([tokens[:cut], tokens[cut:]], [_HYPHEN])
                if is_resolved(first) and is_resolved(found):
                    return found
        return None
