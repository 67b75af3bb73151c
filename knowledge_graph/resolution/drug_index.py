"""The registry by id and by name, and the checks that a match must pass to be believed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from domain.drugs import Drug, NameKind
from domain.identifiers import local_id, parse_drug_id
from domain.resolution import Candidate, Resolution, ReviewReason
from knowledge_graph.resolution.known_names import doubtful, equivalents
from knowledge_graph.resolution.near import NearKeys
from knowledge_graph.resolution.outcomes import ambiguous, is_resolved, one_drug, several_meanings, to_review
from knowledge_graph.resolution.spelling import name_key, uninverted
from knowledge_graph.resolution.tokens import word_set

MINERALS = word_set(
    """aluminum barium bismuth calcium carbon chromium cobalt copper ferric ferrous gallium gold iodine iron lithium
    magnesium manganese potassium radium selenium silver sodium strontium yttrium zinc"""
)
SALT_FORMERS = MINERALS | word_set("arginine betaine choline glycine lysine meglumine protamine tromethamine")
_WORD = re.compile("[a-z]{5,}")
# These only ever form salts. Acetate, succinate, sulfate and phosphate form esters too, which are other drugs.
_COUNTER_IONS = "hydrochloride dihydrochloride hydrobromide mesylate besylate tosylate maleate tartrate citrate sodium"
_ION_KEYS = "|".join(map(name_key, _COUNTER_IONS.split()))
_SALT = re.compile(rf"(.{{5,}}?)(?:{_ION_KEYS})|sodium(.{{5,}})")
_ID_OR_SALT = re.compile(rf"^(?:chembl|drugbank|db\d|sodium)|(?:{_ION_KEYS})$")
_CARRIER = re.compile(
    r"(calci|chromi|copper|ferr|iron|lithi|magnesi|potassi|stronti|zinc)\w* (?:sul[fp]h?|citr|glucon|fumar|pidol|"
    r"aspart|orot|lact|carbon|picolin|(?:bis)?glycin|mal|threon|succin|acet|phosph|(?:tri)?silic|taur)ate\b"
)
_ESTER = re.compile(
    r"(?:valerate|propionate|c[iy]pionate|enanth?ate|decanoate|caproate|furoate|palmitate|butyrate|acetonide)\b"
    r"|(?:estr|gest|sterone|olone|sone)\w* (?:acetate|benzoate|succinate|phosphate|sul[fp]h?ate)\b"
)
_PRODUCT_OF_SEVERAL = re.compile(
    r"\b(?:plus|hct|comp|compound|complete|duo|duet|dual|combi|conti|sequi|extra|pm|dm|cold|flu|sinus)\b|^co-"
    r"|^[a-z]{4,}(?<!mycin)(?<!vitamin)(?<!vitamins)(?<!sporin)[ -](?:d|hc|co|vc|c|n)\b"  # Claritin-D, Canesten HC
)
_SHORTEST_SYNONYM = 5
_METHODS = {NameKind.PREFERRED: "name", NameKind.SALT: "salt", NameKind.SYNONYM: "synonym"}
_RANKS = {kind: rank for rank, kind in enumerate(_METHODS)}


class _Entry(NamedTuple):
    drug: Drug
    kind: NameKind
    text: str


class DrugIndex:
    def __init__(self, drugs: Sequence[Drug]) -> None:
        self.drugs = drugs

    @cached_property
    def _by_id(self) -> dict[str, list[Drug]]:
        found: dict[str, list[Drug]] = defaultdict(list)
        for drug in self.drugs:
            for other_id in drug.other_ids:
                found[other_id].append(drug)
        return dict(found) | {drug.id: [drug] for drug in self.drugs}

    @cached_property
    def _by_key(self) -> dict[str, list[_Entry]]:
        found: dict[str, list[_Entry]] = defaultdict(list)
        for drug in self.drugs:
            names: dict[str, NameKind] = {n.text: n.kind for n in reversed(drug.names) if n.kind is NameKind.SYNONYM}
            names |= {name.text: name.kind for name in drug.names if name.kind in (NameKind.SALT, NameKind.PREFERRED)}
            if drug.name != local_id(drug.id):
                names[drug.name] = NameKind.PREFERRED
            for text, kind in names.items():
                found[name_key(text)].append(_Entry(drug, kind, text))
                if kind is not NameKind.SYNONYM and (spoken := uninverted(text)):
                    found[name_key(spoken)].append(_Entry(drug, kind, spoken))
        return dict(found)

    @cached_property
    def _near(self) -> NearKeys:
        return NearKeys(self._by_key)

    def parent(self, curie: str) -> Drug | None:
        """The drug that has this id, or whose salt or DrugBank entry has it."""
        drugs = self._by_id.get(curie, [])
        return drugs[0] if len(drugs) == 1 else None

    def by_id(self, curie: str) -> Resolution:
        if drug := self.parent(curie):
            return one_drug(drug, "id", None if drug.id == curie else f"{curie} belongs to the parent {drug.name}.")
        if drugs := self._by_id.get(curie):
            return ambiguous(f"The registry gives {curie} to several drugs.", _candidates(drugs))
        return to_review(ReviewReason.NO_MATCH, f"The registry has no {curie}.")

    def may_know(self, key: str) -> bool:
        """A quick test that rules out most of the keys that `by_name` would find nothing for."""
        return key in self._by_key or key in equivalents() or key in doubtful() or bool(_ID_OR_SALT.search(key))

    def by_name(self, text: str) -> Resolution | None:
        """What the registry makes of exactly this name; None if it does not know it."""
        if curie := parse_drug_id(text):
            return self.by_id(curie)
        key = name_key(text)
        if key in doubtful():
            drugs = [entry.drug for other in doubtful()[key] for entry in self._best(other)]
            return several_meanings(f"{text!r} has more than one meaning.", _candidates(drugs))
        entries = self._best(key)
        if not entries or entries[0].kind is NameKind.SYNONYM:
            known = self._best(equivalents().get(key, ""))
            if drug := _sole(known) if known else None:
                return one_drug(drug, "synonym")
        if not entries:
            return self._unlisted_salt(key)
        found = _judge(text, key, entries)
        if found.method == "synonym" and (other := self._other_drug_in(text, entries[0].drug)):
            return ambiguous(f"The registry files {text!r} under {found.name}, but it also names {other.name}.")
        return found

    def named(self, text: str) -> Drug | None:
        """The one drug that a name in a data file means."""
        found = self.by_name(text)
        return self.parent(found.ids[0]) if found and is_resolved(found) else None

    def is_generic(self, key: str) -> bool:
        return any(entry.kind is not NameKind.SYNONYM for entry in self._by_key.get(key, ()))

    def like(self, text: str) -> list[Candidate]:
        return [
            Candidate(
                entry.drug.id, entry.drug.name, similarity, entry.text if entry.kind is NameKind.SYNONYM else None
            )
            for key, similarity in self._near.like(name_key(text))
            for entry in self._best(key)
        ]

    def _best(self, key: str) -> list[_Entry]:
        entries = self._by_key.get(key, []) if key else []
        if len(entries) < 2:
            return entries
        best = min(_RANKS[entry.kind] for entry in entries)
        return sorted((entry for entry in entries if _RANKS[entry.kind] == best), key=lambda entry: entry.drug.id)

    def _other_drug_in(self, synonym: str, drug: Drug) -> Drug | None:
        words = _WORD.findall(synonym.lower())
        named = (e for word in words if len(words) > 1 for e in self._by_key.get(name_key(word), ()))
        others = (e.drug for e in named if e.kind is NameKind.PREFERRED and e.text.lower() not in SALT_FORMERS)
        return next(
            (other for other in others if other.mechanisms and other.name.lower() not in drug.name.lower()), None
        )

    def _unlisted_salt(self, key: str) -> Resolution | None:
        match = _SALT.fullmatch(key)
        entries = self._best(match[1] or match[2]) if match else []
        if not entries or entries[0].kind is NameKind.SYNONYM or entries[0].text.lower() in MINERALS:
            return None
        drug = _sole(entries)
        return one_drug(drug, "salt") if drug else None


def _judge(text: str, key: str, entries: Sequence[_Entry]) -> Resolution:
    drug, kind = _sole(entries), entries[0].kind
    if drug is None:
        return several_meanings(
            f"The registry has several drugs called {text!r}.", _candidates(e.drug for e in entries)
        )
    if kind is NameKind.SYNONYM and len(_letters(text)) < _SHORTEST_SYNONYM:
        return several_meanings(f"So short a name as {text!r} may stand for something else.", _candidates([drug]))
    if doubt := _doubt(text, key, drug, kind):
        return ambiguous(f"The registry files {text!r} under {drug.name}, but {doubt}.", _candidates([drug]))
    respelled = all(_letters(entry.text) != _letters(text) for entry in entries)
    return one_drug(drug, "synonym" if respelled and kind is NameKind.PREFERRED else _METHODS[kind])


def _sole(entries: Sequence[_Entry]) -> Drug | None:
    """The drug of these entries. Of two records under one generic name, the one that is annotated is the drug."""
    drugs = list({entry.drug.id: entry.drug for entry in entries}.values())
    if len(drugs) > 1 and entries[0].kind is NameKind.PREFERRED:
        drugs = [drug for drug in drugs if drug.mechanisms] or drugs
        drugs = [drug for drug in drugs if drug.atc_codes] or drugs
        drugs = [drug for drug in drugs if any(curie.startswith("DRUGBANK:") for curie in drug.other_ids)] or drugs
    return drugs[0] if len(drugs) == 1 else None


def _doubt(text: str, key: str, drug: Drug, kind: NameKind) -> str | None:
    text, generic = text.lower(), drug.name.lower()
    if kind is NameKind.PREFERRED:
        return None
    if (salt := _CARRIER.match(text)) and salt[1] not in generic:
        return "that leaves out the mineral, which is what acts"
    if kind is NameKind.SALT:
        return None
    if _ESTER.search(text) and not _ESTER.search(generic) and key.startswith(name_key(generic)):
        return "an ester is a different drug"
    if _PRODUCT_OF_SEVERAL.search(text):
        return "it reads like a product with several ingredients"
    return None


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _candidates(drugs: Iterable[Drug]) -> list[Candidate]:
    return [Candidate(drug.id, drug.name) for drug in drugs]
