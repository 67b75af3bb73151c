"""The words that the rules share, and the plain form of a sentence that they are matched against."""

import re

_FEMALE_WORDS = (
    *("women", "woman", "females", "female", "girls", "girl", "ladies", "mothers", "parturients"),
    *(parity + word for parity in ("nulli", "primi", "multi") for word in ("paras", "parae", "gravidas", "gravidae")),
)
_MALE_WORDS = ("men", "man", "males", "male", "boys", "boy")
FEMALE = f"(?:{'|'.join(_FEMALE_WORDS)})"
MALE = f"(?:{'|'.join(_MALE_WORDS)})"
SEX = rf"(?:{FEMALE}|{MALE})"
PEOPLE = (
    r"(?:(?:in|out)?patients|participants|subjects|volunteers|adults|individuals|persons|people|children|adolescents"
    r"|infants|neonates|newborns|students|undergraduates|controls|cases|respondents|residents|survivors|smokers|users"
    r"|athletes|players|workers|employees|nurses|physicians|veterans|twins|donors|recipients|sufferers|migraineurs"
    r"|speakers|teenagers|youths|seniors|elders|pts)"
)
ANIMALS = (
    r"(?:rats?|mice|mouse|murine|rodents?|rabbits?|dogs?|beagles?|canines|cats|pigs?|piglets|minipigs|swine|porcine"
    r"|sheep|ewes|lambs|goats|cows|cattle|calves|horses|mares|monkeys?|macaques?|baboons?|marmosets?|primates|hamsters?"
    r"|gerbils|ferrets|zebrafish|fish|drosophila|flies|mosquito(?:e?s)?|chickens|birds|animals|pups|dams|wistar"
    r"|alpacas|llamas|camels|sprague|c57bl\S{0,6}|balb)"
)
# What cannot stand between a number and the people it counts: in "12 weeks in women" the 12 counts weeks.
BREAKS = (
    r"(?:of|in|on|at|to|for|from|with|without|by|and|or|the|a|an|per|than|vs|versus|among|between|were|was|are|is|had"
    r"|who|that|which|when|as|all|both|more|fewer|included|including|involving|enrolled|recruited|showed|found"
    r"|years?|yrs?|y|months?|mo|weeks?|wks?|days?|hours?|h|min|mg|g|kg|ml|cm|mm|times|fold|percent|million|groups?"
    r"|pairs|studies|trials|cent(?:er|re)s|sites|hospitals|clinics|countries|times?|old)"
)
MODIFIERS = rf"(?:(?!{BREAKS}\b(?!-)|{SEX}\b|{PEOPLE}\b)(?:[a-z][a-z0-9+/'-]{{0,30}},?|\([a-z-]{{1,8}}\)) ){{0,6}}"
NUMBER = r"\d(?<![\w.:<>=~±+$-]\d)(?<![<>~±] \d)\d{0,7}(?![\w%]|[.,]\d| ?%)"

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_VALUES = {word: value for value, word in enumerate(f"zero {_UNITS} eighteen nineteen".split())} | {
    word: 10 * tens
    for tens, word in enumerate(("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"), 2)
}
_SMALL = f"(?:{'|'.join(_VALUES)})"
_SPELLED = re.compile(
    rf"[^a-z0-9](?:{_SMALL}|a(?= hundred| thousand)|hundred)\b"
    rf"(?:(?:[ -]|(?:(?<=hundred)|(?<=thousand))(?:,| and|-and)[ -])(?:{_SMALL}|hundred|thousand)\b){{0,8}}"
)
_THOUSANDS = re.compile(
    r"[1-9](?<![\w.,].)(?<!group .)(?<!day .)(?<!week .)(?<!phase .)\d{0,2}(?:[, ]\d{3}){1,2}(?!\d)"
)
_FOLD = str.maketrans("‐‑‒–—−’≥≤·", "------'><.")
_SPELLINGS = (("[", "("), ("]", ")"), ("( ", "("), (" per cent", "%"), (" percent ", "% "), (" %", "%"))
_DECIMAL_COMMA = re.compile(r",(?<=\d,)(?=\d\d?%)")
_RESTATED = re.compile(r"(\d(?<!\w.)\d{0,8}) \(\1\)")
_ONLY_LETTERS = bytes(code if chr(code).islower() and code < 128 else 32 for code in range(256))
_NUMBER_WORDS = frozenset((*_VALUES, "hundred"))
_SEX_WORDS = frozenset((*_FEMALE_WORDS, *_MALE_WORDS, "sex", "sexes", "gender", "genders", "f"))
_ACRONYM = re.compile(r"\bMEN(?=[ -]?(?:[12I]|type|syndrome))|\bMALEs?\b(?=\)| [a-z])")
_NOT_PARTICIPANTS = re.compile(
    r"\b(?:wo)?men's (?:health|hospital|college|clinic|cent(?:er|re)|university|medical)\b|\bin man\b|\bman-\w+"
    r"|\b(?:(?:fe)?male )?(?:sex|gender) of (?:the )?(?:infant|baby|child|f(?:o)?etus"
    r"|newborn)\b|\b(?:infant|f(?:o)?etal) (?:sex|gender)\b"
    r"|\b(?:infants|children) and (?:their )?mothers\b|\bmothers and (?:their )?(?:infants|children)\b"
    # These words give a gender identity, and the opposite of the sex that the bands are about.
    r"|\btrans(?:gender|sexual)?[ -](?:(?:wo)?m[ae]n|(?:fe)?males?|boys|girls)\b"
    r"|\b(?:fe)?male-to-(?:fe)?male(?= trans)"
    r"|\bstiff[ -]man\b|\b(?:fe)?male[ -](?:sex )?(?:hormones?|steroids?|factor|pattern|condoms?|partners?)\b"
    r"|\b(?:sons|daughters|infants|children|offspring|babies|newborns|neonates) (?:of"
    r"|born to) (?:\S+ ){0,2}(?:(?:wo)?men|mothers)\b"
    r"|\bwom[ae]n[ -]years\b|\bsex[ -](?:hormone|steroid|partner|work|chromosome|life|toy|education)\w*"
    r"|\b(?:unsafe|safe|safer|unprotected|anal|oral|vaginal|have|had|having|during) sex\b(?: with (?:wo)?men)?"
)
_SEXED_ANIMALS = re.compile(rf"\b(?:fe)?male(?: (?:and|or) (?:fe)?male)?,? (?:\S{{1,25}} ){{0,4}}?(?={ANIMALS}\b)")
_HUMAN = re.compile(rf"\b(?:{PEOPLE}|(?:wo)?men|and|with|in|of)\b")


class Phrases:
    """Whole words or phrases to look for in every sentence.

    A pattern that opens with a character class is searched several times faster than one that opens with a word
    boundary, so the text gets a space in front.
    """

    def __init__(self, alternatives: str) -> None:
        self._pattern = re.compile(rf"[^a-z0-9](?:{alternatives})\b")

    def search(self, text: str) -> bool:
        return self._pattern.search(f" {text}") is not None


def plain(text: str) -> str:
    """Lower case, with numbers as bare digits, and without the sex words that are not about participants."""
    folded = (_ACRONYM.sub("_", text) if "MEN" in text or "MALE" in text else text).lower()
    folded = " ".join((folded if folded.isascii() else folded.translate(_FOLD)).split())
    folded = _THOUSANDS.sub(lambda found: found[0].replace(",", "").replace(" ", ""), folded)
    words = _words(folded)
    if not _NUMBER_WORDS.isdisjoint(words):
        folded = _RESTATED.sub(r"\1", _SPELLED.sub(_digits, f" {folded}"))[1:]
    for written, meant in _SPELLINGS:
        folded = folded.replace(written, meant)
    if "%" in folded:
        folded = _DECIMAL_COMMA.sub(".", folded)
    if _SEX_WORDS.isdisjoint(words):
        return folded
    folded = _NOT_PARTICIPANTS.sub("_", folded)
    return _SEXED_ANIMALS.sub(_without_sex, folded) if "male" in folded else folded


def may_name_sex(text: str) -> bool:
    """A quick test of plain text that spares most sentences the slower patterns."""
    return not _SEX_WORDS.isdisjoint(_words(text))


def _words(text: str) -> list[str]:
    return text.encode("ascii", "replace").translate(_ONLY_LETTERS).decode().split()


def _without_sex(found: re.Match[str]) -> str:
    between = found[0].rpartition("male")[2]
    return found[0] if _HUMAN.search(between) else between.lstrip(", ")


def _digits(found: re.Match[str]) -> str:
    total = part = 0
    for word in re.findall(r"[a-z]+", found[0]):
        if word == "thousand":
            total, part = total + max(part, 1) * 1000, 0
        elif word == "hundred":
            part = max(part, 1) * 100
        elif value := _VALUES.get(word):
            if part % 10 or (part % 100 and (value >= 10 or part % 100 == 10)):
                return found[0]  # "ten twelve-year-olds" is two numbers
            part += value
    return f"{found[0][0]}{total + part}"
