"""Catch a sentence that names another drug than its source does."""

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
_WORD = re.compile(r"[^\W_]+")
# These can stand for a drug, and so can a plural: the name of its class.
_STAND_IN = re.compile(
    r"\w*(?:s|ment|therapy|tion|ing|ly)|agent|compound|dose|drug|medicine|regimen|\w*(?:inhibitor|agonist|blocker)"
)
_SHORTEST_NAME = 6


def no_registry(_: str) -> Mapping[str, frozenset[str]]:
    return {}


def named_drugs(text: str, find_drugs: DrugFinder) -> dict[str, frozenset[str]]:
    """The registry's drugs in a text, and the words that are known for drugs without a registry."""
    by_form = {fold(name): frozenset({fold(name)}) for name in _STEM.findall(text) + _UNMARKED.findall(text)}
    return by_form | {fold(name): ids for name, ids in find_drugs(text).items()}


def swapped_drugs(
    sentence: str, said: Mapping[str, frozenset[str]], source: str, in_source: Mapping[str, frozenset[str]]
) -> tuple[list[str], list[str]] | None:
    """The drugs that only the sentence names and those that only the source names, if there are both.

    A source that names no other drug may be using an abbreviation, so that case is left to the entailment model.
    """
    said_ids, source_ids = frozenset[str]().union(*said.values()), frozenset[str]().union(*in_source.values())
    added = [name for name, ids in said.items() if not ids & source_ids and name not in fold(source)]
    others = [name for name, ids in in_source.items() if not ids & said_ids]
    added = added or [word for word in _in_place_of(others, sentence, source) if word not in said]
    return (added, others) if added and others else None


def _in_place_of(drugs: list[str], sentence: str, source: str) -> list[str]:
    """An unknown name that opens the sentence, before the same two words as follow one of the drugs in the source.

    Entailment models overlook such a swap, since all the rest agrees.
    """
    ours, theirs = _WORD.findall(fold(sentence)), _WORD.findall(fold(source))
    if len(ours) < 3 or len(name := ours[0]) < _SHORTEST_NAME or name in theirs or _STAND_IN.fullmatch(name):
        return []
    return (
        [name] if any(word in drugs and theirs[at + 1 : at + 3] == ours[1:3] for at, word in enumerate(theirs)) else []
    )
