"""The drugs that a text names."""

import re
from collections.abc import Callable, Mapping

from domain.identifiers import fold

DrugFinder = Callable[[str], Mapping[str, frozenset[str]]]
"""The drug names in a text, each with the ids it stands for, so that a brand and its generic name are one drug."""

# Endings that international non-proprietary names share within a class. They need no registry.
_STEM = re.compile(
    r"\b[a-z]{2,}(?:formin|gliptin|gliflozin|glitazone|glutide|vastatin|sartan|pril|olol|dipine|oxetine|faxine|traline"
    r"|alopram|triptyline|pramine|azepam|azolam|apentin|gabalin|triptan|profen|proxen|fenac|coxib|caine|rozole|prazole"
    r"|conazole|idazole|golix|relix|relin|rolide|gestrel|gest|gestin|pristone|pristal|xifene?|miphene|mifene|lactone"
    r"|asteride|lutamide|ergoline|criptine|trexone|methasone|nisolone|nisone|fylline|afil|netant|dronate|parin|xaban"
    r"|mycin|cycline|cillin|floxacin|mectin|oquine|avir|ivir|ovir|tinib|mab)\b(?<!digest)(?<!suggest)(?<!ingest)"
    r"(?<!largest)(?<!biggest)(?<!ongest)(?<!ungest)(?<!progestin)(?<!ghrelin)(?<!april)",
    re.IGNORECASE,
)
# Medicines and supplements that are common in women's health, and whose names have no such ending.
_UNMARKED = re.compile(
    r"\b(?:acetaminophen|acetylcysteine|aspirin|berberine|bupropion|clonidine|cohosh|curcumin|danazol|"
    r"drospirenone|fluvoxamine|gestrinone|inositol|lamotrigine|medroxyprogesterone|melatonin|methotrexate"
    r"|mirtazapine|norethindrone|norethisterone|orlistat|oxybutynin|paracetamol|resveratrol|tibolone|topiramate"
    r"|tranexamic|warfarin)\b",
    re.IGNORECASE,
)
_INTERNATIONAL_NAMES = {"acetaminophen": "paracetamol", "clomiphene": "clomifene", "norethindrone": "norethisterone"}
# These can stand for a drug, and so can a plural: the name of its class.
_STAND_IN = re.compile(
    r"\w*(?:s|ment|therapy|tion|ing|ly)|agent|compound|control|dose|drug|medicine|regimen|\w*(?:inhibitor|agonist|blocker)"
)
_SHORTEST_NAME = 6


def no_registry(_: str) -> Mapping[str, frozenset[str]]:
    return {}


def named_drugs(text: str, find_drugs: DrugFinder) -> dict[str, frozenset[str]]:
    """The registry's drugs in a text, and the words that are known for drugs without a registry."""
    names = [fold(name) for name in _STEM.findall(text) + _UNMARKED.findall(text)]
    by_form = {name: frozenset({_INTERNATIONAL_NAMES.get(name, name)}) for name in names}
    return by_form | {fold(name): ids for name, ids in find_drugs(text).items()}


def could_name_a_drug(word: str) -> bool:
    """For a word that no registry knows. A short one may be an abbreviation, and some only stand in for a name."""
    return len(word) >= _SHORTEST_NAME and word.isalpha() and not _STAND_IN.fullmatch(word)


def drugs_missing_from(
    text: str, *, named_there: Mapping[str, frozenset[str]], wanted: Mapping[str, frozenset[str]]
) -> list[str]:
    """Those of the wanted drugs that the text names in no way."""
    ids_there = frozenset[str]().union(*named_there.values())
    folded = fold(text)
    return [name for name, ids in wanted.items() if not ids & ids_there and name not in folded]
