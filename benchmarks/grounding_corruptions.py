"""Source sentences with one drug, number or direction changed, at a seeded place anywhere in the sentence."""

import gzip
import json
import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from domain.sentences import split_sentences
from validation.grounding.drug_names import named_drugs, no_registry

SEED = 1
LONGEST_SENTENCE = 300
# The last two have no ending that gives them away as drugs.
OTHER_DRUGS = ("letrozole", "sertraline", "danazol", "vitexin", "bromelain")
OPPOSITES = {
    "increased": "decreased",
    "increase": "decrease",
    "higher": "lower",
    "longer": "shorter",
    "more": "less",
    "improved": "worsened",
    "better": "worse",
    "superior": "inferior",
    "positively": "negatively",
    "high": "low",
}
OPPOSITES |= {opposite: word for word, opposite in OPPOSITES.items()} | {"reduced": "raised"}
PERCENTAGE = re.compile(r"(?<![\d.])\d+(?:\.\d+)?(?=%(?! ?(?:CI|confidence)))")


@dataclass(frozen=True)
class Case:
    sentence: str
    source: str


def other_drug(sentence: str, source: str, chance: random.Random) -> str | None:
    drugs = sorted(named_drugs(sentence, no_registry))
    if not drugs:
        return None
    others = [drug for drug in OTHER_DRUGS if drug not in source.lower()]
    return re.sub(re.escape(chance.choice(drugs)), chance.choice(others), sentence, count=1, flags=re.IGNORECASE)


def exchanged_numbers(sentence: str, _source: str, chance: random.Random) -> str | None:
    """Both numbers are still in the source, so only their places tell."""
    found = list(PERCENTAGE.finditer(sentence))
    if len(found) < 2:
        return None
    first, second = sorted(chance.sample(found, 2), key=re.Match.start)
    between = sentence[first.end() : second.start()]
    return sentence[: first.start()] + second[0] + between + first[0] + sentence[second.end() :]


def other_number(sentence: str, _source: str, chance: random.Random) -> str | None:
    found = list(PERCENTAGE.finditer(sentence))
    if not found:
        return None
    number = chance.choice(found)
    return f"{sentence[: number.start()]}{float(number[0]) + chance.randint(3, 20):g}{sentence[number.end() :]}"


def other_direction(sentence: str, _source: str, chance: random.Random) -> str | None:
    found = [word for word in re.finditer(r"[a-z]+", sentence) if word[0] in OPPOSITES]
    if not found:
        return None
    word = chance.choice(found)
    return sentence[: word.start()] + OPPOSITES[word[0]] + sentence[word.end() :]


def faithful(sentence: str, _source: str, _chance: random.Random) -> str:
    """The control: a sentence that is not verbatim and says the same."""
    return f"In this study, {sentence[0].lower()}{sentence[1:]}"


CHANGES: tuple[Callable[[str, str, random.Random], str | None], ...] = (
    other_drug,
    other_number,
    exchanged_numbers,
    other_direction,
    faithful,
)


def seeded_cases(pubmedqa: Path, size: int) -> dict[str, list[Case]]:
    """Up to `size` cases of each change, from the abstracts of PubMedQA's labelled set."""
    cases = {}
    for change in CHANGES:
        chance = random.Random(SEED)
        changed = [
            Case(altered, source)
            for sentence, source in _sentences(pubmedqa)
            if (altered := change(sentence, source, chance)) not in (None, sentence) and altered
        ]
        cases[change.__name__] = chance.sample(changed, min(size, len(changed)))
    return cases


def _sentences(pubmedqa: Path) -> Iterator[tuple[str, str]]:
    """Each sentence of an abstract's last section, which holds its results, with that section."""
    for paper in json.loads(gzip.decompress(pubmedqa.read_bytes())).values():
        section = paper["CONTEXTS"][-1]
        for sentence in split_sentences(section):
            if len(sentence.text) <= LONGEST_SENTENCE:
                yield sentence.text, section
