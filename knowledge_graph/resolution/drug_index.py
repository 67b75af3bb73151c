"""The registry by id and by name, and the checks that a match must pass to be believed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from domain.drugs import Drug, NameKind
from domain.identifiers import local_id, parse_drug_id
from domain.resolution import Candidate, Resolution, ReviewReason
from knowledge_graph.resolution.data_files import Synonyms
from knowledge_graph.resolution.near import NearKeys
from knowledge_graph.resolution.outcomes import ambiguous, is_resolved, one_drug, several_meanings, to_review
from knowledge_graph.resolution.salts import MINERALS, SALT_FORMERS, is_ester, mineral_stem, names_a_form, parent_name
from knowledge_graph.resolution.spelling import name_key, name_keys, uninverted
from knowledge_graph.resolution.twins import main_records

_LONG_WORD = re.compile("[a-z]{5,}")
_PRODUCT_OF_SEVERAL = re.compile(
    r"\b(?:plus|hct|comp|compound|complete|duo|duet|dual|combi|conti|sequi|extra|pm|dm|cold|flu|sinus)\b"
    r"|^co-"  # co-codamol
    # A brand and the initial of what was added (Claritin-D, Canesten HC), but not mitomycin C or vitamin D.
    r"|^[a-z]{4,}(?<!mycin)(?<!vitamin)(?<!vitamins)(?<!sporin)[ -](?:d|hc|co|vc|c|n)\b"
)
_SHORTEST_SYNONYM = 5
# The kinds of name that are looked up, each with the `method` that it gives.
_METHODS = {NameKind.PREFERRED: "name", NameKind.SALT: "salt", NameKind.SYNONYM: "synonym"}


class _Entry(NamedTuple):
    """One name of one record."""

    drug: Drug
    kind: NameKind
    text: str


class DrugIndex:
    """Every drug that it gives is a main record, never one of its `twins`."""

    def __init__(self, drugs: Sequence[Drug], synonyms: Synonyms) -> None:
        self.drugs = drugs
        self.synonyms = synonyms

    def main_record(self, drug: Drug) -> Drug:
        return self._main_records.get(drug.id, drug)

    def parent(self, curie: str) -> Drug | None:
        """The drug that has this id, or whose salt, twin or DrugBank entry has it."""
        drugs = self._distinct(self._by_id.get(curie, ()))
        return drugs[0] if len(drugs) == 1 else None

    def by_id(self, curie: str) -> Resolution:
        if drug := self.parent(curie):
            return one_drug(drug, "id", None if drug.id == curie else f"{curie} belongs to the parent {drug.name}.")
        if drugs := self._distinct(self._by_id.get(curie, ())):
            return ambiguous(f"The registry gives {curie} to several drugs.", _candidates(drugs))
        return to_review(ReviewReason.NO_MATCH, f"The registry has no {curie}.")

    def by_name(self, text: str) -> Resolution | None:
        """What the registry makes of exactly this name; None if it does not know it."""
        if curie := parse_drug_id(text):
            return self.by_id(curie)
        key = name_key(text)
        if key in self.synonyms.doubtful:
            meanings = [drug for meaning in self.synonyms.doubtful[key] for drug in self._drugs_called(meaning)]
            return several_meanings(f"{text!r} has more than one meaning.", _candidates(meanings))
        entries = self._most_trusted(key)
        if self._is_listed(text, key) and (not entries or entries[0].kind is NameKind.SYNONYM):
            listed = self._drugs_called(self.synonyms.generic_keys[key])
            if len(listed) == 1:
                return one_drug(listed[0], "synonym")
        return self._judged(text, entries) if entries else self._unlisted_salt(text)

    def named(self, text: str) -> Drug | None:
        """The one drug that a name in a data file means."""
        found = self.by_name(text)
        return self.parent(found.ids[0]) if found and is_resolved(found) else None

    def is_generic(self, key: str) -> bool:
        return key in self._generic_names

    def names_like(self, key: str) -> list[tuple[str, float]]:
        """The known names that look like this one, each with its similarity."""
        return [
            (self.synonyms.spellings.get(near_key) or self._most_trusted(near_key)[0].text, similarity)
            for near_key, similarity in self._near.like(key)
        ]

    def _is_listed(self, text: str, key: str) -> bool:
        """An abbreviation has no other spellings: "act" has the key of ACTH, and "TC" that of THC."""
        spelling = self.synonyms.spellings.get(key)
        return spelling is not None and (len(key) >= _SHORTEST_SYNONYM or _letters(text) == _letters(spelling))

    def _judged(self, text: str, entries: Sequence[_Entry]) -> Resolution:
        drugs = self._distinct(entry.drug for entry in entries)
        if len(drugs) > 1:
            return several_meanings(f"The registry has several drugs called {text!r}.", _candidates(drugs))
        drug = drugs[0]
        kind = entries[0].kind
        if kind is NameKind.SYNONYM and len(_letters(text)) < _SHORTEST_SYNONYM:
            return several_meanings(f"So short a name as {text!r} may stand for something else.", _candidates(drugs))
        if doubt := _doubt(text, drug, kind):
            return ambiguous(f"The registry files {text!r} under {drug.name}, but {doubt}.", _candidates(drugs))
        if kind is NameKind.SYNONYM and (other := self._other_drug_in(text, drug)):
            return ambiguous(f"The registry files {text!r} under {drug.name}, but it also names {other.name}.")
        respelled = all(_letters(entry.text) != _letters(text) for entry in entries)
        return one_drug(drug, "synonym" if respelled and kind is NameKind.PREFERRED else _METHODS[kind])

    def _other_drug_in(self, synonym: str, drug: Drug) -> Drug | None:
        words = _LONG_WORD.findall(synonym.lower())
        if len(words) < 2:
            return None
        for word in words:
            for entry in self._generic_names.get(name_key(word), ()):
                other = self.main_record(entry.drug)
                is_a_drug = entry.kind is NameKind.PREFERRED and other.mechanisms and word not in SALT_FORMERS
                if is_a_drug and other.name.lower() not in drug.name.lower():
                    return other
        return None

    def _unlisted_salt(self, text: str) -> Resolution | None:
        """A salt that the registry lacks is its parent: "sodium naproxen", "magnesium glycinate"."""
        if names_a_form(text):
            return None  # the form is set aside first, and so is kept as a qualifier
        first_word, _, rest = text.lower().partition(" ")
        if first_word == "sodium" and rest not in MINERALS:
            parent = rest
        elif mineral_stem(text) and " " not in rest:
            parent = first_word
        else:
            parent = parent_name(text) or ""
        key = name_key(parent)
        key = key if self.is_generic(key) else self.synonyms.generic_keys.get(key, key)
        drugs = self._drugs_called(key) if self.is_generic(key) else []
        return one_drug(drugs[0], "salt") if len(drugs) == 1 else None

    def _drugs_called(self, key: str) -> list[Drug]:
        return self._distinct(entry.drug for entry in self._most_trusted(key))

    def _most_trusted(self, key: str) -> list[_Entry]:
        """A generic name outranks a salt's name, and that a synonym."""
        if not key:
            return []
        generic = self._generic_names.get(key, [])
        preferred = [entry for entry in generic if entry.kind is NameKind.PREFERRED]
        return preferred or generic or self._other_names.get(key, [])

    def _distinct(self, records: Iterable[Drug]) -> list[Drug]:
        drugs = {drug.id: drug for drug in map(self.main_record, records)}
        return [drugs[drug_id] for drug_id in sorted(drugs)]

    @cached_property
    def _main_records(self) -> dict[str, Drug]:
        return main_records(self.drugs, self._record_keys, self.synonyms.generic_keys)

    @cached_property
    def _record_keys(self) -> list[str]:
        return name_keys(drug.name for drug in self.drugs)

    @cached_property
    def _by_id(self) -> dict[str, list[Drug]]:
        found: dict[str, list[Drug]] = defaultdict(list)
        for drug in self.drugs:
            for other_id in drug.other_ids:
                found[other_id].append(drug)
        return dict(found) | {drug.id: [drug] for drug in self.drugs}

    @cached_property
    def _generic_names(self) -> dict[str, list[_Entry]]:
        """The names of drugs and of their salts."""
        own_names = [_Entry(drug, NameKind.PREFERRED, drug.name) for drug in self.drugs]
        keyed = [
            (key, entry)
            for key, entry in zip(self._record_keys, own_names, strict=True)
            if entry.text != local_id(entry.drug.id)
        ]
        others = [entry for entry in self._entries(NameKind.PREFERRED) if entry.text != entry.drug.name]
        others += self._entries(NameKind.SALT)
        inverted = [entry for entry in (*own_names, *others) if "," in entry.text]
        others += [entry._replace(text=uninverted(entry.text) or entry.text) for entry in inverted]
        return _grouped([*keyed, *_keyed(others)])

    @cached_property
    def _other_names(self) -> dict[str, list[_Entry]]:
        """Most names are these. They are indexed apart, so that a question about a generic name need not wait."""
        return _grouped(_keyed(self._entries(NameKind.SYNONYM)))

    def _entries(self, kind: NameKind) -> list[_Entry]:
        return [_Entry(drug, kind, name.text) for drug in self.drugs for name in drug.names if name.kind is kind]

    @cached_property
    def _near(self) -> NearKeys:
        return NearKeys({*self._generic_names, *self._other_names, *self.synonyms.spellings})


def _keyed(entries: Sequence[_Entry]) -> Iterable[tuple[str, _Entry]]:
    return zip(name_keys(entry.text for entry in entries), entries, strict=True)


def _grouped(keyed: Iterable[tuple[str, _Entry]]) -> dict[str, list[_Entry]]:
    found: dict[str, list[_Entry]] = defaultdict(list)
    for key, entry in keyed:
        found[key].append(entry)
    return dict(found)


def _doubt(text: str, drug: Drug, kind: NameKind) -> str | None:
    """Why the registry should not be believed about this name, if there is a reason."""
    if kind is NameKind.PREFERRED:
        return None
    mineral = mineral_stem(text)
    if mineral and mineral not in drug.name.lower():
        return "that leaves out the mineral, which is what acts"
    if kind is NameKind.SALT:
        return None
    if is_ester(text) and not is_ester(drug.name) and name_key(text).startswith(name_key(drug.name)):
        return "an ester is a different drug"
    if _PRODUCT_OF_SEVERAL.search(text.lower()):
        return "it reads like a product with several ingredients"
    return None


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _candidates(drugs: Iterable[Drug]) -> list[Candidate]:
    return [Candidate(drug.id, drug.name) for drug in drugs]
