"""ChEMBL's REST API: the drugs, with their mechanisms, targets, indications and warnings."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import AliasChoices, AliasPath, BaseModel, Field

from adapters.fetch.pages import KeptPages, shaped
from adapters.http import HttpClient, OutageError, RemoteNotFoundError, TransientError
from domain.identifiers import content_id

PAGE_SIZE = 1000
# Ids go in the URL, and the service refuses one of over about 4,000 characters.
IDS_PER_REQUEST = 100
# The longest list that is wanted has some 60,000 rows; the molecules, unfiltered, are millions.
MAX_ROWS = 500_000


class _Record(BaseModel):
    """A field that a build needs has no default: if the service stops sending it, that must be an error."""

    resource: ClassVar[str]
    key: ClassVar[str]


class Mechanism(_Record):
    resource = "mechanism"
    key = "mec_id"

    mec_id: int
    molecule_chembl_id: str | None
    target_chembl_id: str | None
    mechanism_of_action: str | None
    action_type: str | None


class Indication(_Record):
    resource = "drug_indication"
    key = "drugind_id"

    drugind_id: int
    molecule_chembl_id: str | None
    max_phase_for_ind: float | None
    efo_id: str | None
    efo_term: str | None
    mesh_id: str | None = None


class DrugWarning(_Record):
    resource = "drug_warning"
    key = "warning_id"

    warning_id: int
    molecule_chembl_id: str | None
    warning_type: str | None
    warning_class: str | None
    warning_description: str | None
    warning_country: str | None
    warning_year: int | None


class _Hierarchy(BaseModel):
    parent_chembl_id: str | None
    active_chembl_id: str | None = None


class _Synonym(BaseModel):
    molecule_synonym: str | None
    syn_type: str | None


class Molecule(_Record):
    resource = "molecule"
    key = "molecule_chembl_id"

    molecule_chembl_id: str
    pref_name: str | None
    max_phase: float | None
    molecule_hierarchy: _Hierarchy | None
    molecule_synonyms: list[_Synonym] | None
    atc_classifications: list[str] | None
    oral: int | None = None
    parenteral: int | None = None
    topical: int | None = None
    prodrug: int | None = None
    withdrawn_flag: int | None = None
    black_box_warning: int | None = None

    @property
    def active_id(self) -> str | None:
        return self.molecule_hierarchy.active_chembl_id if self.molecule_hierarchy else None

    @property
    def parent_id(self) -> str | None:
        return self.molecule_hierarchy.parent_chembl_id if self.molecule_hierarchy else None


class _Component(BaseModel):
    accession: str | None


class Target(_Record):
    resource = "target"
    key = "target_chembl_id"

    target_chembl_id: str
    pref_name: str | None
    target_type: str | None
    target_components: list[_Component] | None


Record = TypeVar("Record", bound=_Record)


class _Page(BaseModel, Generic[Record]):
    total: int = Field(validation_alias=AliasPath("page_meta", "total_count"))
    rows: list[Record] = Field(
        validation_alias=AliasChoices("mechanisms", "drug_indications", "drug_warnings", "molecules", "targets")
    )


class _Status(BaseModel):
    chembl_db_version: str = Field(pattern=r"^(?i:chembl)_[0-9]{1,3}$")


@dataclass(frozen=True, slots=True)
class ChemblRecords:
    molecules: list[Molecule]
    mechanisms: list[Mechanism]
    indications: list[Indication]
    targets: list[Target]
    warnings: list[DrugWarning] = field(default_factory=list)


def referred_to(*lists: Sequence[Mechanism | Indication | DrugWarning]) -> set[str | None]:
    return {row.molecule_chembl_id for rows in lists for row in rows}


def relatives_of(molecules: Sequence[Molecule]) -> set[str | None]:
    return {relative for molecule in molecules for relative in (molecule.parent_id, molecule.active_id)}


class ChemblApi:
    def __init__(self, http: HttpClient) -> None:
        self._http = http

    def release(self) -> str:
        status = self._http.request("GET", "status.json", lambda reply: shaped(_Status, reply.json()))
        return status.chembl_db_version.partition("_")[2]

    def probe(self) -> str:
        """One row of each list, checked as a fetch would check it."""
        for shape in (Mechanism, Indication, DrugWarning, Molecule, Target):
            self._page(shape, {"order_by": shape.key, "limit": 1}, offset=0)
        return f"Release {self.release()}."

    def records(self, cache: Path) -> ChemblRecords:
        """Molecules with a name, a mechanism or an indication, and their parents: not the millions of assay hits."""
        mechanisms = self._all(Mechanism, {}, cache)
        indications = self._all(Indication, {}, cache)
        molecules = self._all(Molecule, {"pref_name__isnull": "false"}, cache)
        asked: set[str | None] = {molecule.molecule_chembl_id for molecule in molecules}
        warnings = self._warnings(cache)
        used = referred_to(mechanisms, indications, warnings)
        while wanted := (used | relatives_of(molecules)) - asked:
            molecules += self._by_id(Molecule, wanted, cache)
            asked |= wanted
        targets = self._by_id(Target, {mechanism.target_chembl_id for mechanism in mechanisms}, cache)
        return ChemblRecords(
            molecules=molecules, mechanisms=mechanisms, indications=indications, targets=targets, warnings=warnings
        )

    def _warnings(self, cache: Path) -> list[DrugWarning]:
        """A mirror may lack this list. The fetch then reports that it has no rows."""
        try:
            return self._all(DrugWarning, {}, cache)
        except RemoteNotFoundError:
            return []

    def _page(self, shape: type[Record], query: Mapping[str, str | int], offset: int) -> Any:
        page_shape: Any = _Page[shape]  # type: ignore[valid-type]
        params = {**query, "offset": offset}
        return self._http.request(
            "GET", f"{shape.resource}.json", lambda reply: shaped(page_shape, reply.json()), params=params
        )

    def _by_id(self, shape: type[Record], ids: Collection[str | None], cache: Path) -> list[Record]:
        ordered = sorted(filter(None, ids))
        found = []
        for start in range(0, len(ordered), IDS_PER_REQUEST):
            batch = ordered[start : start + IDS_PER_REQUEST]
            found += self._all(shape, {f"{shape.key}__in": ",".join(batch)}, cache, most=len(batch))
            self._http.policy.notify(f"ChEMBL: {shape.resource} by id, {start + len(batch):,} of {len(ordered):,}")
        return found

    def _all(
        self, shape: type[Record], filters: Mapping[str, str], cache: Path, most: int | None = None
    ) -> list[Record]:
        """Every row of a list, checked against its `total_count`. A list that comes out short is read again."""
        pages = KeptPages(cache / content_id(shape.resource, *filters.values(), *shape.model_fields))
        page_shape: Any = _Page[shape]  # type: ignore[valid-type]
        query: dict[str, str | int] = {**filters, "order_by": shape.key, "limit": PAGE_SIZE}
        if shape is Molecule:
            query["only"] = ",".join(shape.model_fields)  # a whole record is mostly its structure

        def attempt() -> list[Record]:
            # Offsets are counted here because `next` is relative to the host, which would escape a mirror's prefix.
            found: dict[object, Record] = {}
            offset = 0
            while True:
                page = pages.get(str(offset), page_shape, partial(self._page, shape, query, offset))
                if page.total > (most or MAX_ROWS):
                    pages.discard()
                    raise OutageError(f"ChEMBL ignored the filter on its {shape.resource} list. Check WHEL_CHEMBL_URL.")
                found |= {getattr(row, shape.key): row for row in page.rows}
                offset += len(page.rows)
                if most is None:
                    self._http.policy.notify(f"ChEMBL: {shape.resource}, {offset:,} of {page.total:,}")
                if not page.rows or offset >= page.total:
                    break
            if len(found) != page.total or not (found or most):
                pages.discard()
                raise TransientError(f"it counts {page.total:,} rows of {shape.resource} and gave {len(found):,}")
            return list(found.values())

        return self._http.retry(attempt)
