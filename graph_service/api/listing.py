"""Paging and `format=tsv`, for every route that answers a list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar

from fastapi import Depends, Query, Request, Response

from adapters.tables import write_tsv
from domain.paging import DEFAULT_LIMIT, MAX_LIMIT, Page, page_of

T = TypeVar("T")

TSV = "text/tab-separated-values"
TSV_RESPONSE: dict[int | str, dict[str, Any]] = {200: {"content": {TSV: {"schema": {"type": "string"}}}}}

_Limit = Annotated[int, Query(ge=1, le=MAX_LIMIT)]
_Offset = Annotated[int, Query(ge=0, le=10**9)]
_Format = Annotated[
    Literal["json", "tsv"], Query(description="A TSV holds the whole list unless you give `limit` or `offset`.")
]


def tsv_response(table: str | bytes, total: int | None = None, rows: int | None = None) -> Response:
    """Where the table may be one page of a list, `total` is the list's length and `rows` is the page's."""
    headers = {}
    if total is not None:
        headers["X-Total-Count"] = str(total)
        if rows is not None and rows < total:
            headers["X-Truncated"] = "true"
    return Response(table, media_type=TSV, headers=headers)


@dataclass(frozen=True)
class Paging:
    limit: _Limit = DEFAULT_LIMIT
    offset: _Offset = 0


@dataclass(frozen=True)
class Listing:
    """`whole` is set for a download that asks for no particular page."""

    limit: int
    offset: int
    format: Literal["json", "tsv"]
    whole: bool

    def answer(
        self, items: Sequence[T], columns: Sequence[str], row: Callable[[T], Sequence[object]]
    ) -> Page[T] | Response:
        """A page of the items. Declare the route with `response_model=Page[...]` and `responses=TSV_RESPONSE`."""
        page = page_of(items, None if self.whole else self.limit, self.offset)
        if self.format == "json":
            return page
        return tsv_response(write_tsv(columns, map(row, page.items)), total=page.total, rows=len(page.items))


async def _listing(
    request: Request, limit: _Limit = DEFAULT_LIMIT, offset: _Offset = 0, format: _Format = "json"
) -> Listing:
    is_paged = "limit" in request.query_params or "offset" in request.query_params
    return Listing(limit=limit, offset=offset, format=format, whole=format == "tsv" and not is_paged)


ListingDep = Annotated[Listing, Depends(_listing)]
PagingDep = Annotated[Paging, Depends()]
