"""Numbers that are written in words, turned into digits."""

import re

from domain.english import NUMBER_VALUES
from scoring.sex_equity.wording import either

# A sentence with none of these has no spelled number.
NUMBER_WORDS = frozenset((*NUMBER_VALUES, "hundred"))

_BELOW_HUNDRED = either(*NUMBER_VALUES)
_FIRST_WORD = rf"(?:{_BELOW_HUNDRED}|a(?= hundred| thousand)|hundred)\b"
# A space or a hyphen joins the words. Only after hundred or thousand may a comma or an and do so.
_JOIN = r"(?:[ -]|(?:(?<=hundred)|(?<=thousand))(?:,| and|-and)[ -])"
_NEXT_WORD = rf"(?:{_BELOW_HUNDRED}|hundred|thousand)\b"
# The character before it, and then a number: "in two hundred and ten", "of forty-five".
_SPELLED = re.compile(rf"[^a-z0-9]{_FIRST_WORD}(?:{_JOIN}{_NEXT_WORD}){{0,8}}")
# A number given twice, as "forty (40)" becomes "40 (40)".
_RESTATED = re.compile(r"(\d(?<!\w.)\d{0,8}) \(\1\)")


def with_digits(text: str) -> str:
    """Lower-case text, with "two hundred and ten" as "210"."""
    in_digits = _SPELLED.sub(_digits, f" {text}")[1:]
    return _RESTATED.sub(r"\1", in_digits)


def _digits(found: re.Match[str]) -> str:
    thousands = 0
    rest = 0
    for word in re.findall(r"[a-z]+", found[0]):
        if word == "thousand":
            thousands += max(rest, 1) * 1000
            rest = 0
        elif word == "hundred":
            rest = max(rest, 1) * 100
        elif NUMBER_VALUES.get(word):
            if not _can_follow(rest, NUMBER_VALUES[word]):
                return found[0]  # "ten twelve-year-olds" is two numbers
            rest += NUMBER_VALUES[word]
    character_before = found[0][0]
    return f"{character_before}{thousands + rest}"


def _can_follow(so_far: int, value: int) -> bool:
    """Anything can follow a round hundred, but only one to nine can follow twenty, thirty and so on."""
    below_hundred = so_far % 100
    return below_hundred == 0 or (below_hundred in range(20, 100, 10) and value < 10)
