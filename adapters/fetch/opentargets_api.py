"""Open Targets' GraphQL API: its release, and every association of one disease."""

from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Annotated, Any

import pyarrow as pa
import pyarrow.parquet as pq
from gql import Client, GraphQLRequest
from gql.transport import Transport
from gql.transport.exceptions import TransportQueryError
from graphql import ExecutionResult
from pydantic import AliasPath, BaseModel, Field

from adapters.fetch.pages import KeptPages, Model, shaped
from adapters.http import HttpClient, OutageError, RefusedError, Reply, TransientError
from domain.identifiers import content_id

META = "query Meta { meta { apiVersion { x y z } dataVersion { year month } } }"

# Indirect scores are the default. The API's announced successor drops `enableIndirect` and renames the page's type,
# so the query names neither.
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

# Tied rows may change places between requests and so slip between two pages. Another size moves the page breaks.
PAGE_SIZES = (500, 3000, 1300, 2100)

_LASTING_ERRORS = ("query is too expensive", "pagination error")
_TwoDigits = Annotated[str, Field(pattern=r"^[0-9]{1,2}$", coerce_numbers_to_str=True)]


class Meta(BaseModel):
    year: _TwoDigits = Field(validation_alias=AliasPath("meta", "dataVersion", "year"))
    month: _TwoDigits = Field(validation_alias=AliasPath("meta", "dataVersion", "month"))
    api: dict[str, str | int] = Field(validation_alias=AliasPath("meta", "apiVersion"))

    @property
    def release(self) -> str:
        return f"{self.year}.{self.month.zfill(2)}"

    @property
    def api_version(self) -> str:
        return ".".join(str(part) for _, part in sorted(self.api.items()))


class _Score(BaseModel):
    id: str
    score: float


class Association(BaseModel):
    target_id: str = Field(validation_alias=AliasPath("target", "id"))
    score: float
    datatypes: list[_Score] = Field(validation_alias="datatypeScores")


class _Targets(BaseModel):
    count: int = Field(validation_alias=AliasPath("associatedTargets", "count"))
    rows: list[Association] = Field(validation_alias=AliasPath("associatedTargets", "rows"))


class _Page(BaseModel):
    disease: _Targets | None


class _PageOfListedDisease(_Page):
    """A null here is the service's failure, and must not be recorded as "no associations"."""

    disease: _Targets


class _Transport(Transport):
    """Sends gql's requests through the shared HTTP layer."""

    def __init__(self, http: HttpClient) -> None:
        self._http = http

    def execute(self, request: GraphQLRequest, *args: Any, **kwargs: Any) -> ExecutionResult:
        return self._http.request("POST", "", self._result, json=request.payload)

    @staticmethod
    def _result(reply: Reply) -> ExecutionResult:
        body = reply.json()
        if not isinstance(body, dict) or not (body.get("data") or body.get("errors")):
            raise TransientError("its answer has neither data nor errors")
        return ExecutionResult(body.get("data"), body.get("errors"))


class OpenTargetsApi:
    def __init__(self, http: HttpClient) -> None:
        self._http = http
        self._client = Client(transport=_Transport(http))

    def meta(self) -> Meta:
        return self._ask(Meta, META)

    def associations(self, disease_id: str, cache: Path, *, listed: bool) -> list[Association]:
        """All of them, checked against the API's own count. `listed` says that the release's index has this id."""
        pages = KeptPages(cache / content_id(disease_id))
        found: dict[str, Association] = {}
        for size in PAGE_SIZES:
            received = 0
            for index in count():
                page = self._page(pages, {"id": disease_id, "index": index, "size": size}, listed)
                if page is None and not found:
                    return []
                if page is None:
                    break
                found.update((row.target_id, row) for row in page.rows)
                expected = page.count
                received = received + len(page.rows)
                if len(found) == expected:
                    return [found[target_id] for target_id in sorted(found)]
                if not page.rows or received >= expected:
                    break
        pages.discard()
        raise OutageError(
            f"Open Targets counts {expected:,} targets for {disease_id} but gave {len(found):,}. Try again later."
        )

    def _page(self, pages: KeptPages, variables: dict[str, Any], listed: bool) -> _Targets | None:
        shape = _PageOfListedDisease if listed else _Page
        name = "{size}-{index}".format_map(variables)
        return pages.get(name, shape, lambda: self._ask(shape, ASSOCIATIONS, variables)).disease

    def _ask(self, shape: type[Model], query: str, variables: dict[str, Any] | None = None) -> Model:
        def attempt() -> Model:
            try:
                return shaped(shape, self._client.execute(GraphQLRequest(query, variable_values=variables)))
            except TransportQueryError as error:
                first = error.errors[0] if isinstance(error.errors, list) else error.errors
                message = self._http.redact(str(first.get("message") if isinstance(first, dict) else first))
                if any(words in message.lower() for words in _LASTING_ERRORS):
                    raise RefusedError(
                        f"Open Targets refused the query: {message} Its limits have changed; update Whel Graph."
                    ) from None
                raise TransientError(f"it reports: {message}") from None

        return self._http.retry(attempt)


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
