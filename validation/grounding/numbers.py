"""Find the numbers that a text states, in digits or in words, with their units."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal

from domain.english import BELOW_TEN, NUMBER_VALUES, TEENS, TENS

_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_UNITS = {
    "%": r"[%％]|per\s?cent(?:age)?",
    "fold": r"fold|times",
    "people": r"women|men|patients?|participants?|subjects?|people|adults?|adolescents?|girls?|cases?",
    "ng": r"ng|nanograms?",
    "mcg": r"[µμu]g|mcg|micrograms?",
    "mg": r"mg|milligrams?",
    "g": r"g|grams?",
    "kg": r"kg|kilograms?",
    "ml": r"ml|millilit(?:er|re)s?",
    "iu": r"iu",
    "mm": r"mm",
    "cm": r"cm",
    "second": r"sec(?:ond)?s?",
    "minute": r"min(?:ute)?s?",
    "hour": r"h|hrs?|hours?",
    "day": r"days?",
    "week": r"wks?|weeks?",
    "month": r"mo|months?",
    "year": r"yrs?|years?",
}
# Each unit as a multiple of the smallest that it converts to exactly.
_CONVERSIONS = {
    "mcg": ("ng", 10**3),
    "mg": ("ng", 10**6),
    "g": ("ng", 10**9),
    "kg": ("ng", 10**12),
    "cm": ("mm", 10),
    "hour": ("minute", 60),
    "day": ("minute", 1440),
    "week": ("minute", 10080),
    "year": ("month", 12),
}
_FIGURES_OF_SPEECH = {
    r"twice|doubl(?:ed|es|ing)|double(?=\s+th)": (2, "fold"),
    r"thrice|tripl(?:ed|es|ing)|triple(?=\s+th)": (3, "fold"),
    r"quadrupl(?:ed?|es|ing)": (4, "fold"),
    r"halv(?:ed?|es|ing)|half(?![\s-]+li[fv]e)": (50, "%"),
    r"(?:a|one)[\s-]third(?=\s+of)|one[\s-]third": (33, "%"),
    r"two[\s-]thirds": (67, "%"),
    r"(?:a|one)[\s-]quarter": (25, "%"),
    r"three[\s-]quarters": (75, "%"),
    r"a\s+fifth(?=\s+of)|one[\s-]fifth": (20, "%"),
}

_SCALE = "|".join(_SCALES)
_BELOW_100 = "(?:(?:{})(?:[\\s-](?:{}))?|{})".format(
    "|".join(TENS), "|".join(BELOW_TEN[1:]), "|".join(reversed(BELOW_TEN + TEENS))
)
_NUMBER = re.compile(
    # "doubled", "a third of"
    rf"\b(?P<figure>{'|'.join(_FIGURES_OF_SPEECH)})\b"
    # "twenty-four", "three hundred and five", "twofold"
    rf"|\b(?P<words>(?:{_BELOW_100}|{_SCALE})(?:[\s-](?:{_SCALE})(?:\s(?:and\s)?{_BELOW_100}\b)?){{0,4}})(?=fold\b|\b)"
    r"|(?P<fraction>[¼-¾⅐-⅞])"
    # A dash is a minus unless it joins a range. Digits that follow a letter are part of a name, but for "of5mg".
    r"|(?P<minus>(?<![^\s(\[=:,;<>])(?<![\d%]\s)[-−–])?(?:(?<![^\W_])|(?<!\d)(?=\d+(?:\.\d|%|\s?mg\b)))"
    # A decimal comma, where it cannot part thousands: "0,05", "12,5%"
    r"(?P<digits>(?:(?P<comma>0,\d+|\d+,\d\d?(?=\s?%))"
    # Thousands in groups or plain digits, with any decimals; or decimals alone, as in ".05"
    r"|(?:\d{1,3}(?:[,\u2009\u202f\u00a0]\d{3}(?!\d)|\ 000(?!\d))+|\d+)(?:[.·]\d+)?|(?<![.)\]])\.\d+)"
    r"(?:e[-+]?\d{1,3}\b)?)"
    rf"(?:\s(?P<scale>{_SCALE})\b)?",
    re.IGNORECASE,
)
_UNIT = re.compile(rf"[\s-]?(?:{'|'.join(f'({forms})' for forms in _UNITS.values())})(?![^\W\d])", re.IGNORECASE)
_NAME_BEFORE = re.compile(r"[^\W\d][-‐‑]")
_NAME_AFTER = re.compile(r"-?[α-κ]|-[A-Z]{2}|\(OH\)")
_SERIES = re.compile(r"\s?(?:[-–—±,/]|\+/-|to|,? ?and|or|vs\.?|versus)\s?")


@dataclass(frozen=True, slots=True)
class Number:
    """`figurative` marks words such as "halved" and "a third", whose value is only a rough one."""

    text: str
    start: int
    end: int
    value: Decimal
    unit: str | None = None
    figurative: bool = False


def find_numbers(text: str) -> list[Number]:
    """Digits within a name (IL-6, HbA1c, 5-HT) are no number, and nor is "one" with no unit."""
    numbers = [number for found in _NUMBER.finditer(text) if (number := _read(text, found))]
    for index in reversed(range(len(numbers) - 1)):
        number, following = numbers[index : index + 2]
        if number.unit is None and _SERIES.fullmatch(text, number.end, following.start):
            numbers[index] = replace(number, unit=following.unit)  # "10 to 20 mg"
    return numbers


def distinct_numbers(text: str) -> list[Number]:
    return list({(number.value, number.unit): number for number in find_numbers(text)}.values())


def is_stated(number: Number, source: Iterable[Number]) -> bool:
    """The source has this very value, however it spells it, and in no other unit. A minus sign may be left out."""
    return any(number.value in (other.value, abs(other.value)) and _units_agree(number, other) for other in source)


def is_derivable(number: Number, source: Iterable[Number]) -> bool:
    """The source has this value, or one that rounds or converts to it (32.4% to 32%, 1 g to 1,000 mg)."""
    unit, factor = _CONVERSIONS.get(number.unit or "", (number.unit, 1))
    for other in source:
        other_unit, other_factor = _CONVERSIONS.get(other.unit or "", (other.unit, 1))
        if unit == other_unit:
            value = other.value * other_factor / factor
        elif _units_agree(number, other):
            value = other.value
        elif number.unit == "%" and other.unit is None and abs(other.value) < 1:
            value = other.value * 100
        else:
            continue
        if _rounds_to(abs(value), abs(number.value)):
            return True
    return False


def _rounds_to(value: Decimal, stated: Decimal) -> bool:
    half_of_last_place = Decimal("0.5").scaleb(int(stated.as_tuple().exponent))
    # Rounding must keep the size: a ratio of 1.4 is not "1".
    return abs(value - stated) <= min(half_of_last_place, value / 10)


def _units_agree(number: Number, other: Number) -> bool:
    """A source often gives its unit elsewhere ("age in years: 34"), but a percentage must be one there too."""
    return number.unit in (None, other.unit) or (other.unit is None and number.unit != "%")


def _read(text: str, found: re.Match[str]) -> Number | None:
    start, end = found.span()
    if found["figure"]:
        for forms, (rough, rough_unit) in _FIGURES_OF_SPEECH.items():
            if re.compile(forms, re.IGNORECASE).match(text, start):
                return Number(found[0], start, end, Decimal(rough), rough_unit, figurative=True)
    unit = None
    if (written := _UNIT.match(text, end)) and written.lastindex:
        unit = list(_UNITS)[written.lastindex - 1]
        end = written.end()
    value = _value(found)
    if (unit is None and found[0].lower() == "one") or (found[0].isdigit() and _is_in_name(text, found, unit)):
        return None
    return Number(text[start:end], start, end, value, unit)


def _is_in_name(text: str, found: re.Match[str], unit: str | None) -> bool:
    if _NAME_BEFORE.fullmatch(text, max(found.start() - 2, 0), found.start()):
        return unit in (None, "people")  # "COVID-19 patients"
    return unit is None and _NAME_AFTER.match(text, found.end()) is not None


def _value(found: re.Match[str]) -> Decimal:
    if found["fraction"]:
        return round(Decimal(unicodedata.numeric(found["fraction"])), 2)
    if found["words"]:
        return Decimal(_spelled(found["words"]))
    digits = found["digits"].replace("," if found["comma"] else "·", ".")
    value = Decimal(re.sub(r"[,\s]", "", digits))
    if found["scale"]:
        value *= Decimal(_spelled(found["scale"])).normalize()
    return -value if found["minus"] else value


def _spelled(words: str) -> int:
    total = group = 0
    for word in re.split(r"[\s-]", words.casefold()):
        if (scale := _SCALES.get(word)) is None:
            group += NUMBER_VALUES.get(word, 0)
        elif scale <= 100:
            group = (group or 1) * scale
        else:
            total = total + (group or 1) * scale
            group = 0
    return total + group
