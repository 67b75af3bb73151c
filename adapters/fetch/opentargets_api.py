"""Open Targets' GraphQL API, the present one and the next: its release, and every association of one disease."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Self

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic import AliasPath, BaseModel, Field, model_validator

from adapters.fetch.datatype_scores import DATATYPE_OF, datatype_scores
from adapters.fetch.pages import KeptPages, Model, shaped
from adapters.http import HttpClient, OutageError
from adapters.http.graphql import Dialect, GraphQl
from domain.identifiers import content_id

META = "query Meta { meta { apiVersion { x y z } dataVersion { year month } } }"
NEXT_META = META.replace("x y z", "year month revision")

# Indirect scores are the default of both APIs. The next one drops `enableIndirect`, so the query does not name it.
ASSOCIATIONS = """
query Associations($id: String!, $index: Int!, $size: Int!) {
  disease(efoId: $id) {
    associatedTargets(page: {index: $index, size: $size}) {
      count
      rows { score target { id } datatypeScores { id score } }
    }
  }
}
"""
NEXT_ASSOCIATIONS = ASSOCIATIONS.replace("datatypeScores", "datasourceScores")
DATASOURCES = "query Datasources { associationDatasources { datasource datatype } }"

# Tied rows may change places between requests and so slip between two pages. Another size moves the page breaks.
PAGE_SIZES = (500, 3000, 1300, 2100)

_ENDOMETRIOSIS = "MONDO_0005133"
_VERSION_PARTS = ("x", "y", "z", "year", "month", "revision")
_TwoDigits = Annotated[str, Field(pattern=r"^[0-9]{1,2}$", coerce_numbers_to_str=True)]


class Meta(BaseModel):
    year: _TwoDigits = Field(validation_alias=AliasPath("meta", "dataVersion", "year"))
    month: _TwoDigits = Field(validation_alias=AliasPath("meta", "dataVersion", "month"))
    api: dict[str, str | int | None] = Field(validation_alias=AliasPath("meta", "apiVersion"))

    @property
    def release(self) -> str:
        return f"{self.year}.{self.month.zfill(2)}"

    @property
    def api_version(self) -> str:
        return ".".join(str(self.api[part]) for part in _VERSION_PARTS if self.api.get(part) is not None)


class _Score(BaseModel):
    id: str
    score: float


class Association(BaseModel):
    target_id: str
    score: float
    datatypes: list[_Score]


class _Row(BaseModel):
    """The present API scores by datatype. The next scores by datasource, and may give a row without its target."""

    target_id: str | None = Field(None, validation_alias=AliasPath("target", "id"))
    score: float
    datatypes: list[_Score] | None = Field(None, validation_alias="datatypeScores")
    datasources: list[_Score] | None = Field(None, validation_alias="datasourceScores")

    @model_validator(mode="after")
    def _has_scores(self) -> Self:
        if self.datatypes is None and self.datasources is None:
            raise ValueError("a row has no scores")
        return self


class _Targets(BaseModel):
    count: int = Field(validation_alias=AliasPath("associatedTargets", "count"))
    rows: list[_Row] = Field(validation_alias=AliasPath("associatedTargets", "rows"))


class _Page(BaseModel):
    disease: _Targets | None


class _PageOfListedDisease(_Page):
    """A null here is the service's failure, and must not be recorded as "no associations"."""

    disease: _Targets


class _Datasource(BaseModel):
    datasource: str
    datatype: str


class _Datasources(BaseModel):
    listed: list[_Datasource] = Field(validation_alias="associationDatasources")


class OpenTargetsApi:
    def __init__(self, http: HttpClient) -> None:
        self._api = GraphQl(http)
        self._notify = http.policy.notify
        self._datatype_of = dict(DATATYPE_OF)

    def meta(self) -> Meta:
        return self._ask(Meta, (META, NEXT_META))

    def probe(self) -> str:
        """Ask each question once, for one row, and name the release."""
        release = self.meta().release
        self._ask(_Page, (ASSOCIATIONS, NEXT_ASSOCIATIONS), {"id": _ENDOMETRIOSIS, "index": 0, "size": 1})
        return f"Release {release}."

    def associations(self, disease_id: str, cache: Path, *, listed: bool) -> list[Association]:
        """All of them, checked against the API's own count. `listed` says that the release's index has this id."""
        pages = KeptPages(cache / content_id(disease_id))
        found: dict[str, _Row] = {}
        for size in PAGE_SIZES:
            received = 0
            without_target = 0
            for index in count():
                page = self._page(pages, {"id": disease_id, "index": index, "size": size}, listed)
                if page is None and not found:
                    return []
                if page is None:
                    break
                found.update((row.target_id, row) for row in page.rows if row.target_id)
                without_target += sum(not row.target_id for row in page.rows)
                received += len(page.rows)
                expected = page.count
                if len(found) + without_target == expected:
                    if without_target:
                        self._notify(f"Open Targets: left out {without_target:,} rows of {disease_id} with no target")
                    return [self._association(target_id, found[target_id]) for target_id in sorted(found)]
                if not page.rows or received >= expected:
                    break
        pages.discard()
        raise OutageError(
            f"Open Targets counts {expected:,} targets for {disease_id} but gave {len(found):,}. Try again later."
        )

    def _association(self, target_id: str, row: _Row) -> Association:
        datatypes = row.datatypes
        if datatypes is None:
            by_datasource = {datasource.id: datasource.score for datasource in row.datasources or ()}
            self._learn(set(by_datasource))
            scores = datatype_scores(by_datasource, self._datatype_of)
            datatypes = [_Score(id=datatype, score=score) for datatype, score in scores.items()]
        return Association(target_id=target_id, score=row.score, datatypes=datatypes)

    def _learn(self, datasources: set[str]) -> None:
        """A datasource that the API does not list either stands as a datatype of its own, so that its score is kept."""
        if datasources <= self._datatype_of.keys():
            return
        for source in self._ask(_Datasources, (DATASOURCES, DATASOURCES)).listed:
            self._datatype_of.setdefault(source.datasource, source.datatype)
        for datasource in sorted(datasources - self._datatype_of.keys()):
            self._notify(f"Open Targets: the datasource {datasource[:80]!r} belongs to no known datatype")
            self._datatype_of[datasource] = datasource

    def _page(self, pages: KeptPages, variables: dict[str, Any], listed: bool) -> _Targets | None:
        shape = _PageOfListedDisease if listed else _Page
        name = "{size}-{index}".format_map(variables)
        return pages.get(name, shape, lambda: self._ask(shape, (ASSOCIATIONS, NEXT_ASSOCIATIONS), variables)).disease

    def _ask(self, shape: type[Model], queries: tuple[str, str], variables: dict[str, Any] | None = None) -> Model:
        """`queries` word one question for the present API and for the next."""
        return self._api.ask([Dialect(query, partial(shaped, shape)) for query in queries], variables)


def write_associations(root: Path, by_disease: Mapping[str, Sequence[Association]]) -> dict[str, int]:
    """Write the two `_indirect` datasets as the downloads lay them out, and give the rows of each."""
    pairs = [(disease, row) for disease in sorted(by_disease) for row in by_disease[disease]]
    datasets = {
        "association_overall_indirect": [(disease, row.target_id, "overall", "", row.score) for disease, row in pairs],
        "association_by_datatype_indirect": [
            (disease, row.target_id, "datatypeId", datatype.id, datatype.score)
            for disease, row in pairs
            for datatype in sorted(row.datatypes, key=lambda datatype: datatype.id)
        ],
    }
    texts = ("diseaseId", "targetId", "aggregationType", "aggregationValue")
    schema = pa.schema([*((name, pa.string()) for name in texts), ("associationScore", pa.float64())])
    for name, rows in datasets.items():
        (root / name).mkdir(parents=True)
        table = pa.Table.from_pylist([dict(zip(schema.names, row, strict=True)) for row in rows], schema)
        pq.write_table(table, root / name / "00000000.parquet")
    return {name: len(rows) for name, rows in datasets.items()}
