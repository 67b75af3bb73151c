"""The files that users edit: combination brands, drug classes and synonyms."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, model_validator

from adapters.yaml_files import parse_yaml
from domain.errors import InputError
from knowledge_graph.editable_files import shipped_text
from knowledge_graph.resolution.spelling import name_key

BRANDS_FILE = "combination_brands.yaml"
CLASSES_FILE = "drug_classes.yaml"
SYNONYMS_FILE = "drug_synonyms.yaml"

T = TypeVar("T")

# Any of the five levels of an ATC code: N, N06, N06A, N06AB, N06AB03.
_ATC = re.compile(r"[A-Z](?:[0-9]{2}(?:[A-Z](?:[A-Z](?:[0-9]{2})?)?)?)?")
_ACTION = re.compile(r"(?:receptor)?(agonist|antagonist|blocker|modulator)(s?)$")
_ACTION_ENDINGS = ("ist", "ists", "ker", "kers", "tor", "tors")


def _has_letters(name: str) -> str:
    if not name_key(name):
        raise ValueError("a name needs letters or digits")
    return name


def _is_atc(code: str) -> str:
    if not _ATC.fullmatch(code):
        raise ValueError(f"{code!r} is not an ATC code or its beginning, such as N06AB")
    return code


Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200), AfterValidator(_has_letters)]
Code = Annotated[str, StringConstraints(strip_whitespace=True, to_upper=True, min_length=1, max_length=60)]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Product(_Entry):
    ingredients: list[Name] = Field(min_length=2)
    brands: list[Name] = Field(min_length=1)

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        if len(set(map(name_key, self.ingredients))) < len(self.ingredients):
            raise ValueError("an ingredient is listed twice")
        return self


class Action(_Entry):
    gene: Code
    action: Code


class Route(_Entry):
    words: list[Name] = Field(min_length=1)
    members: list[Name] = Field(min_length=1)


class DrugClass(_Entry):
    name: Name
    aliases: list[Name] = []
    atc: list[Annotated[Code, AfterValidator(_is_atc)]] = []
    mechanisms: list[Action] = []
    members: list[Name] = []
    exclude: list[Name] = []
    rarely_meant: list[Name] = []
    approved_only: bool = False
    routes: list[Route] = []
    regimen: bool = False
    components: list[Name] = ["estrogens", "progestogens"]

    @model_validator(mode="after")
    def _defined(self) -> Self:
        if not (self.atc or self.mechanisms or self.members):
            raise ValueError(f"{self.name!r} needs atc, mechanisms or members")
        return self


class _Brands(_Entry):
    combinations: list[Product]


class _Classes(_Entry):
    classes: list[DrugClass]


class _Synonyms(_Entry):
    synonyms: dict[Name, list[Name]] = {}
    described_by: dict[Name, list[Name]] = {}
    ambiguous: dict[Name, list[Name]] = {}
    vague: list[Name] = []
    misfiled: list[Name] = []
    ordinary_words: list[Name] = []


@dataclass(frozen=True, slots=True)
class Synonyms:
    """drug_synonyms.yaml, by the keys of its names."""

    generic_keys: Mapping[str, str]  # the key of the drug that a synonym means
    spellings: Mapping[str, str]  # each synonym as it is written
    described_by: Mapping[str, list[str]]
    doubtful: Mapping[str, list[str]]  # the keys of some possible meanings of a name that goes to review
    vague: frozenset[str]
    ordinary_words: Mapping[str, str]


def read_synonyms(files: Mapping[str, str]) -> Synonyms:
    """A snapshot that was built before this file existed gets the shipped one."""
    text = files[SYNONYMS_FILE] if SYNONYMS_FILE in files else shipped_text(SYNONYMS_FILE)
    listed = parse_yaml(text, SYNONYMS_FILE, _Synonyms)
    pairs = ((name, drug) for drug, names in listed.synonyms.items() for name in names)
    synonyms = _by_key(SYNONYMS_FILE, pairs, name_key)
    doubtful: dict[str, list[str]] = {name_key(name): [] for name in (*listed.vague, *listed.misfiled)}
    for name, meanings in listed.ambiguous.items():
        doubtful[name_key(name)] = [name_key(meaning) for meaning in meanings]
    return Synonyms(
        generic_keys={key: name_key(drug) for key, (_, drug) in synonyms.items()},
        spellings={key: name for key, (name, _) in synonyms.items()},
        described_by={name_key(drug): names for drug, names in listed.described_by.items()},
        doubtful=doubtful,
        vague=frozenset(map(name_key, listed.vague)),
        ordinary_words={name_key(word): word for word in listed.ordinary_words},
    )


def read_brands(files: Mapping[str, str]) -> dict[str, tuple[str, Product]]:
    """Each brand as written and its product, by the brand's key."""
    products = parse_yaml(files[BRANDS_FILE], BRANDS_FILE, _Brands).combinations
    return _by_key(BRANDS_FILE, ((name, product) for product in products for name in product.brands), name_key)


def read_classes(files: Mapping[str, str]) -> dict[str, DrugClass]:
    """The classes, by the `class_key` of each of their names."""
    classes = parse_yaml(files[CLASSES_FILE], CLASSES_FILE, _Classes).classes
    names = ((name, entry) for entry in classes for name in (entry.name, *entry.aliases))
    by_key = _by_key(CLASSES_FILE, names, lambda name: class_key(name_key(name)))
    return {key: entry for key, (_, entry) in by_key.items()}


def class_key(key: str) -> str:
    """A name's key, in which "GnRH receptor blockers" equals "GnRH antagonists"."""
    if not key.endswith(_ACTION_ENDINGS):
        return key
    return _ACTION.sub(lambda match: match[1].replace("blocker", "antagonist") + match[2], key)


def _by_key(file_name: str, names: Iterable[tuple[str, T]], key: Callable[[str], str]) -> dict[str, tuple[str, T]]:
    found: dict[str, tuple[str, T]] = {}
    for name, entry in names:
        earlier, owner = found.setdefault(key(name), (name, entry))
        if owner is not entry:
            raise InputError(f"{file_name} has {name!r} in two entries (first as {earlier!r}). Keep it in one.")
    return found
