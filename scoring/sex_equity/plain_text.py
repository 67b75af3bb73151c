"""The plain form of a sentence, which all the rules are matched against."""

import re

from scoring.sex_equity.spelled_numbers import NUMBER_WORDS, with_digits
from scoring.sex_equity.wording import ANIMALS, FEMALE_WORDS, MALE_WORDS, PEOPLE, either

_TO_ASCII = str.maketrans("‐‑‒–—−’≥≤·", "------'><.")
_SPELLINGS = (("[", "("), ("]", ")"), ("( ", "("), (" per cent", "%"), (" percent ", "% "), (" %", "%"))
# A table for `bytes.translate` that keeps a to z and makes a space of all else.
_ONLY_LETTERS = bytes(code if ord("a") <= code <= ord("z") else ord(" ") for code in range(256))
_SEX_WORDS = frozenset((*FEMALE_WORDS, *MALE_WORDS, "sex", "sexes", "gender", "genders", "f"))

# In "group 1 200 women" the 1 is a label, and no part of the number after it.
_NOT_A_LABEL = r"(?<!group .)(?<!day .)(?<!week .)(?<!phase .)"
# "1,250" or "12 500".
_THOUSANDS = re.compile(rf"[1-9](?<![\w.,].){_NOT_A_LABEL}\d{{0,2}}(?:[, ]\d{{3}}){{1,2}}(?!\d)")
# The comma of "52,5%".
_DECIMAL_COMMA = re.compile(r",(?<=\d,)(?=\d\d?%)")
# Multiple endocrine neoplasia ("MEN 1") and major adverse limb events ("(MALE)"). Only their capitals tell.
_ACRONYM = re.compile(r"\bMEN(?=[ -]?(?:[12I]|type|syndrome))|\bMALEs?\b(?=\)| [a-z])")

# Sex words that say nothing of who took part.
_NOT_PARTICIPANTS = re.compile(
    either(
        # Institutions: "women's hospital".
        r"\b(?:wo)?men's (?:health|hospital|college|clinic|cent(?:er|re)|university|medical)\b",
        # Humankind: "in man", "man-made".
        r"\bin man\b|\bman-\w+",
        # The baby's sex in a study of mothers: "sex of the infant", "fetal sex".
        r"\b(?:(?:fe)?male )?(?:sex|gender) of (?:the )?(?:infant|baby|child|f(?:o)?etus|newborn)\b",
        r"\b(?:infant|f(?:o)?etal) (?:sex|gender)\b",
        # Families, whose children are of either sex: "mothers and their infants", "infants born to obese women".
        r"\b(?:infants|children) and (?:their )?mothers\b",
        r"\bmothers and (?:their )?(?:infants|children)\b",
        r"\b(?:sons|daughters|infants|children|offspring|babies|newborns|neonates) (?:of|born to) "
        r"(?:\S+ ){0,2}(?:(?:wo)?men|mothers)\b",
        # A gender identity, whose word is the opposite of the sex that the bands are about: "transgender men".
        r"\btrans(?:gender|sexual)?[ -](?:(?:wo)?m[ae]n|(?:fe)?males?|boys|girls)\b",
        r"\b(?:fe)?male-to-(?:fe)?male(?= trans)",
        r"\bstiff[ -]man\b",
        # Terms that hold a sex word: "male factor", "woman-years", "sex hormones".
        r"\b(?:fe)?male[ -](?:sex )?(?:hormones?|steroids?|factor|pattern|condoms?|partners?)\b",
        r"\bwom[ae]n[ -]years\b",
        r"\bsex[ -](?:hormone|steroid|partner|work|chromosome|life|toy|education)\w*",
        # Intercourse: "unprotected sex", "have sex with men".
        r"\b(?:unsafe|safe|safer|unprotected|anal|oral|vaginal|have|had|having|during) sex\b(?: with (?:wo)?men)?",
    )
)
# A sex and up to four more words before an animal: "male and female adult rats".
_SEXED_ANIMALS = re.compile(rf"\b(?:fe)?male(?: (?:and|or) (?:fe)?male)?,? (?:\S{{1,25}} ){{0,4}}?(?={ANIMALS}\b)")
# Among those words, a sign that the sex is not the animal's: "female patients allergic to cats".
_SEX_IS_NOT_THE_ANIMALS = re.compile(rf"\b(?:{PEOPLE}|(?:wo)?men|and|with|in|of)\b")


def plain(text: str) -> str:
    """Lower case, with numbers as bare digits, and without the sex words that are not about participants.

    This runs on every sentence, so a quick test stands before each slow pattern.
    """
    if "MEN" in text or "MALE" in text:
        text = _ACRONYM.sub("_", text)
    text = text.lower()
    if not text.isascii():
        text = text.translate(_TO_ASCII)
    text = " ".join(text.split())
    text = _THOUSANDS.sub(_without_separators, text)

    words = _words(text)
    if not NUMBER_WORDS.isdisjoint(words):
        text = with_digits(text)
    for written, meant in _SPELLINGS:
        text = text.replace(written, meant)
    if "%" in text:
        text = _DECIMAL_COMMA.sub(".", text)

    if _SEX_WORDS.isdisjoint(words):
        return text
    text = _NOT_PARTICIPANTS.sub("_", text)
    return _SEXED_ANIMALS.sub(_without_sex, text) if "male" in text else text


def may_name_sex(text: str) -> bool:
    """A quick test of plain text that spares most sentences the slower patterns."""
    return not _SEX_WORDS.isdisjoint(_words(text))


def _words(text: str) -> list[str]:
    return text.encode("ascii", "replace").translate(_ONLY_LETTERS).decode().split()


def _without_separators(found: re.Match[str]) -> str:
    return found[0].replace(",", "").replace(" ", "")


def _without_sex(found: re.Match[str]) -> str:
    after_sex = found[0].rpartition("male")[2]
    return found[0] if _SEX_IS_NOT_THE_ANIMALS.search(after_sex) else after_sex.lstrip(", ")
