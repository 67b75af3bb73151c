"""ChEMBL ids, the shorthand that stands in for them, and the targets that are attributed to Open Targets."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from adapters.literature.drug_records import DrugRecord
from domain.cited_ids import Identifier, Scheme
from domain.errors import UnavailableError
from domain.references import Reference
from validation.citations.lookups import Lookup
from validation.citations.results import (
    CitedField,
    FieldCheck,
    Findings,
    Outcome,
    Work,
    compared,
    found,
    not_found,
    undecided,
)
from validation.citations.words import words

_SHOWN_TARGETS = 12
_SYMBOL = re.compile(r"[A-Z][A-Z0-9-]+")


@dataclass(frozen=True, slots=True)
class DrugChecker:
    """`local_id` gives a name's ChEMBL id without the network, or None."""

    drugs: Lookup[DrugRecord]
    ids_named: Lookup[list[str]]
    molecule_names: Lookup[str]
    local_id: Callable[[str], str | None]

    def load(self, references: Sequence[Reference]) -> None:
        self.drugs.load(cited.value for reference in references for cited in reference.ids(Scheme.CHEMBL))

    def check(self, reference: Reference, findings: Findings) -> None:
        for identifier in reference.ids(Scheme.CHEMBL, Scheme.SHORTHAND):
            try:
                is_shorthand = identifier.scheme is Scheme.SHORTHAND
                if canonical := self._expand(identifier, findings) if is_shorthand else identifier:
                    self._check_drug(canonical, reference, findings)
            except UnavailableError as error:
                findings.fields.append(undecided(CitedField.IDENTIFIER, identifier, str(error), outage=True))

    def _expand(self, shorthand: Identifier, findings: Findings) -> Identifier | None:
        name = re.sub(r"[_-]", " ", shorthand.value.removeprefix("OT-")).lower()
        ids = [local] if (local := self.local_id(name)) else self._parents_named(name)
        if not ids:
            note = f"{shorthand} is shorthand, and Open Targets has no drug named {name!r}."
            findings.fields.append(FieldCheck(CitedField.IDENTIFIER, Outcome.NOT_FOUND, str(shorthand), None, note))
            return None
        note = f"{shorthand} is shorthand, not an identifier. Store {' or '.join(ids)} in its place."
        findings.fields.append(compared(CitedField.IDENTIFIER, False, shorthand, ", ".join(ids), note))
        if len(ids) > 1:
            return None
        findings.canonical_id = ids[0]
        return Identifier(Scheme.CHEMBL, ids[0])

    def _parents_named(self, name: str) -> list[str]:
        ids = self.ids_named.get(name) or []
        self.drugs.load(ids)
        records = [record for record in map(self.drugs.get, ids) if record]
        exact = [record for record in records if words(record.name) == words(name)]
        return sorted({record.parent_id for record in exact or records})

    def _check_drug(self, identifier: Identifier, reference: Reference, findings: Findings) -> None:
        chembl_id = identifier.value
        if record := self.drugs.get(chembl_id):
            findings.fields.append(found(identifier))
        elif name := self.molecule_names.get(chembl_id):
            findings.fields.append(found(identifier, "It is in ChEMBL, but not in Open Targets."))
            record = DrugRecord(chembl_id, name, chembl_id, {chembl_id: name}, {})
        else:
            return findings.fields.append(not_found(identifier, "Open Targets or ChEMBL's molecules"))
        findings.record = findings.record or Work((chembl_id,), record.name)
        if reference.drug:
            agrees = self._is_named(record, reference.drug)
            findings.fields.append(compared(CitedField.DRUG, agrees, reference.drug, record.name))
        return findings.fields.extend(_compare_target(names, record) for names in reference.targets)

    def _is_named(self, record: DrugRecord, drug: str) -> bool:
        """Either name of "Triiodothyronine (liothyronine)" will do, and so will a salt's, a synonym or a brand."""
        names = [name for part in (drug, *re.split(r"[()]", drug)) if (name := part.strip().lower())]
        if {words(name) for name in names} & {words(name) for name in record.family.values()}:
            return True
        return any(
            self.local_id(name) in record.family or record.family.keys() & set(self.ids_named.get(name) or ())
            for name in dict.fromkeys(names)
        )


def _compare_target(names: tuple[str, ...], record: DrugRecord) -> FieldCheck:
    """Where a symbol is cited it decides, so that the right name cannot excuse a wrong symbol."""
    claimed = " / ".join(names)
    cited = {words(name) for name in [*filter(_SYMBOL.fullmatch, names)] or names} - {()}
    if same := [symbol for symbol, name in record.targets.items() if cited & {words(symbol), words(name)}]:
        return compared(CitedField.TARGET, True, claimed, ", ".join(same))
    symbols = sorted(record.targets)
    # A subunit family is cited by its stem: GABRA for GABRA1 to GABRA6.
    if len(members := [s for s in symbols if s.rstrip("0123456789") in names and s[:4].isalpha()]) > 1:
        return compared(CitedField.TARGET, True, claimed, ", ".join(members), "It names a family of genes.")
    listed = ", ".join(symbols[:_SHOWN_TARGETS]) + (" and others" if len(symbols) > _SHOWN_TARGETS else "") or "none"
    note = f"Open Targets does not list {claimed} as a target of {record.name}; it lists {listed}."
    return compared(CitedField.TARGET, False, claimed, listed, note)
