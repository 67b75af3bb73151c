"""The words that the rules share, as parts of patterns.

Every pattern in this package is matched against a sentence's plain form (see `plain_text`), which is in lower case,
has single spaces, and writes numbers as bare digits. The examples in comments are in that form too.
"""

import re

from domain.english import STOP_WORDS, any_of


def either(*patterns: str) -> str:
    """A pattern that tries each of these in turn."""
    return f"(?:{'|'.join(patterns)})"


class Phrases:
    """Whole words or phrases to look for in every sentence.

    A pattern that opens with a character class is searched several times faster than one that opens with a word
    boundary, so the text gets a space in front.
    """

    def __init__(self, *patterns: str) -> None:
        self._pattern = re.compile(rf"[^a-z0-9]{either(*patterns)}\b")

    def search(self, text: str) -> bool:
        return self._pattern.search(f" {text}") is not None


# Obstetric papers name women by their births and pregnancies: "nulliparas", "primigravidae".
_BY_PARITY = [
    prefix + noun for prefix in ("nulli", "primi", "multi") for noun in ("paras", "parae", "gravidas", "gravidae")
]
FEMALE_WORDS = ("women", "woman", "females", "female", "girls", "girl", "ladies", "mothers", "parturients", *_BY_PARITY)
MALE_WORDS = ("men", "man", "males", "male", "boys", "boy")
FEMALE = either(*FEMALE_WORDS)
MALE = either(*MALE_WORDS)
SEX = either(FEMALE, MALE)

# Nouns for people that leave their sex open.
PEOPLE = (
    r"(?:(?:in|out)?patients|participants|subjects|volunteers|adults|individuals|persons|people|children|adolescents"
    r"|infants|neonates|newborns|students|undergraduates|controls|cases|respondents|residents|survivors|smokers|users"
    r"|athletes|players|workers|employees|nurses|physicians|veterans|twins|donors|recipients|sufferers|migraineurs"
    r"|speakers|teenagers|youths|seniors|elders|pts)"
)
# Species that are studied, and the common laboratory strains.
ANIMALS = (
    r"(?:rats?|mice|mouse|murine|rodents?|rabbits?|dogs?|beagles?|canines|cats|pigs?|piglets|minipigs|swine|porcine"
    r"|sheep|ewes|lambs|goats|cows|cattle|calves|horses|mares|monkeys?|macaques?|baboons?|marmosets?|primates|hamsters?"
    r"|gerbils|ferrets|zebrafish|fish|drosophila|flies|mosquito(?:e?s)?|chickens|birds|animals|pups|dams|wistar"
    r"|alpacas|llamas|camels|sprague|c57bl\S{0,6}|balb)"
)

_LINKING_WORDS = (
    "at|from|with|without|by|or|per|than|vs|versus|among|between|were|was|are|is|had"
    "|who|that|which|when|as|all|both|more|fewer|included|including|involving|enrolled|recruited|showed|found"
)
_UNITS = "years?|yrs?|y|months?|mo|weeks?|wks?|days?|hours?|h|min|mg|g|kg|ml|cm|mm|times?|fold|percent|million|old"
_OTHER_THINGS_COUNTED = "groups?|pairs|studies|trials|cent(?:er|re)s|sites|hospitals|clinics|countries"
# What cannot stand between a number and the people it counts: in "12 weeks in women" the 12 counts weeks.
BREAKS = either(any_of(STOP_WORDS), _LINKING_WORDS, _UNITS, _OTHER_THINGS_COUNTED)

# A word such as "healthy," or "her2+", or an abbreviation in brackets such as "(pcos)".
_DESCRIBING_WORD = r"(?:[a-z][a-z0-9+/'-]{0,30},?|\([a-z-]{1,8}\))"
# Up to six such words, each with its space. A hyphen makes a break part of a longer word, as in "in-hospital".
MODIFIERS = rf"(?:(?!{BREAKS}\b(?!-)|{SEX}\b|{PEOPLE}\b){_DESCRIBING_WORD} ){{0,6}}"

# A whole number that stands by itself: "120". The first digit comes before the look-behinds, which is much faster.
NUMBER = (
    r"\d"
    r"(?<![\w.:<>=~±+$-]\d)"  # not the end of a name, a decimal or a range: b12, 0.5, 18-45
    r"(?<![<>~±] \d)"  # not a bound or a spread: > 40, ± 12
    r"\d{0,7}"
    r"(?![\w%]|[.,]\d| ?%)"  # not the start of a dose, a decimal or a percentage: 50mg, 12.5, 30%
)
