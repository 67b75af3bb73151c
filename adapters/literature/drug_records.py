"""A cited drug in Open Targets, and in ChEMBL for the many molecules that Open Targets leaves out."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AliasChoices, AliasPath, BaseModel, Field

from adapters.http import HttpClient, HttpPolicy, Reply
from adapters.http.graphql import Dialect, GraphQl
from adapters.literature.replies import MISSING, checked

DRUG_BATCH = 25

# Open Targets is replacing its API at the same address. The next one pages `drugs`, and names entities by an enum.
_FRAGMENTS = """
fragment Family on Drug { ...Form parentMolecule { ...Form childMolecules { ...Form } } childMolecules { ...Form } }
fragment Form on Drug { id name mechanismsOfAction { rows { targets { approvedSymbol approvedName } } } }
"""
_DRUGS = "query Drugs($ids: [String!]!) { drugs(chemblIds: $ids) { ...Family } }" + _FRAGMENTS
_PAGED_DRUGS = (
    "query Drugs($ids: [String!]!, $size: Int!) "
    "{ drugs(chemblIds: $ids, page: {index: 0, size: $size}) { rows { ...Family } } }" + _FRAGMENTS
)
_NAMES = """
query Names($names: [String!]!) {
  mapIds(queryTerms: $names, entityNames: ["drug"]) { mappings { term hits { id } } }
}
"""
_NAMES_BY_ENUM = _NAMES.replace('["drug"]', "[drug]")


@dataclass(frozen=True, slots=True)
class DrugRecord:
    """`family` names the parent molecule and its salts by id, this one too; `targets` names their genes by symbol."""

    chembl_id: str
    name: str
    parent_id: str
    family: dict[str, str]
    targets: dict[str, str]


class _Target(BaseModel):
    symbol: str = Field(validation_alias="approvedSymbol")
    name: str = Field("", validation_alias="approvedName")


class _Mechanism(BaseModel):
    targets: list[_Target]


class _Form(BaseModel):
    id: str
    name: str
    mechanisms: Annotated[list[_Mechanism], Field(validation_alias=AliasPath("mechanismsOfAction", "rows"))] = []
    parent: "_Form | None" = Field(None, validation_alias="parentMolecule")
    children: "list[_Form]" = Field([], validation_alias="childMolecules")


class _Drugs(BaseModel):
    drugs: list[_Form] = Field(validation_alias=AliasChoices(AliasPath("drugs", "rows"), "drugs"))


class _Hit(BaseModel):
    id: str


class _Mapping(BaseModel):
    term: str
    hits: list[_Hit] | None


class _Mappings(BaseModel):
    mappings: list[_Mapping] = Field(validation_alias=AliasPath("mapIds", "mappings"))


class _Molecule(BaseModel):
    molecule_chembl_id: str
    pref_name: str | None


class _Molecules(BaseModel):
    molecules: list[_Molecule]


class OpenTargetsDrugs:
    """Each call takes up to `DRUG_BATCH` ids or names. What is unknown is left out; an outage raises."""

    def __init__(self, base_url: str, policy: HttpPolicy) -> None:
        self.http = HttpClient("Open Targets", base_url, policy)
        self._api = GraphQl(self.http)

    def fetch(self, chembl_ids: list[str]) -> dict[str, DrugRecord]:
        dialects = (Dialect(_DRUGS, _drugs), Dialect(_PAGED_DRUGS, _drugs, {"size": max(len(chembl_ids), 1)}))
        return self._api.ask(dialects, {"ids": chembl_ids})

    def ids_named(self, names: list[str]) -> dict[str, list[str]]:
        """By the name in lower case, which may be a synonym or a brand."""
        dialects = (Dialect(_NAMES, _ids_by_name), Dialect(_NAMES_BY_ENUM, _ids_by_name))
        return self._api.ask(dialects, {"names": names})


class ChemblNames:
    def __init__(self, base_url: str, policy: HttpPolicy) -> None:
        self.http = HttpClient("ChEMBL", base_url, policy)

    def fetch(self, chembl_ids: list[str]) -> dict[str, str]:
        """The preferred names of up to `DRUG_BATCH` molecules. One that has none goes by its id."""
        params = {
            "molecule_chembl_id__in": ",".join(chembl_ids),
            "only": "molecule_chembl_id,pref_name",
            "limit": str(DRUG_BATCH),
        }
        return self.http.request("GET", "molecule.json", checked(_names), params=params, accept=MISSING)


def _drugs(data: dict[str, Any]) -> dict[str, DrugRecord]:
    return {drug.id: _record(drug) for drug in _Drugs.model_validate(data).drugs}


def _record(drug: _Form) -> DrugRecord:
    parent = drug.parent or drug
    forms = (drug, *drug.children, parent, *parent.children)
    targets = {target.symbol: target.name for form in forms for row in form.mechanisms for target in row.targets}
    return DrugRecord(drug.id, drug.name, parent.id, {form.id: form.name for form in forms}, targets)


def _ids_by_name(data: dict[str, Any]) -> dict[str, list[str]]:
    mappings = _Mappings.model_validate(data).mappings
    return {mapping.term.lower(): [hit.id for hit in mapping.hits] for mapping in mappings if mapping.hits}


def _names(reply: Reply) -> dict[str, str]:
    molecules = _Molecules.model_validate_json(reply.content).molecules
    return {molecule.molecule_chembl_id: molecule.pref_name or molecule.molecule_chembl_id for molecule in molecules}
