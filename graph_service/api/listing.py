"""Paging and `format=tsv`, for every route that answers a list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar

from fastapi import Depends, Query, Response

from adapters.tables import write_tsv
from domain.paging import DEFAULT_LIMIT, MAX_LIMIT, Page, page_of

T = TypeVar("T")

_TSV = "text/tab-separated-values"
TSV_RESPONSE: dict[int | str, dict[str, Any]] = {200: {"content": {_TSV: {"schema": {"type": "string"}}}}}


def tsv_response(table: str | bytes, total: int | None = None) -> Response:
    """`total` is the length of the whole list, where the table is one page of it."""
    return Response(table, media_type=_TSV, headers=None if total is None else {"X-Total-Count": str(total)})


@dataclass(frozen=True)
class Listing:
    limit: Annotated[int, Query(ge=1, le=MAX_LIMIT)] = DEFAULT_LIMIT
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0
    format: Literal["json", "tsv"] = "json"

    def answer(
        self, items: Sequence[T], columns: Sequence[str], row: Callable[[T], Sequence[object]]
    ) -> Page[T] | Response:
        """A page of the items. Declare the route with `response_model=Page[...]` and `responses=TSV_RESPONSE`."""
        page = page_of(items, self.limit, self.offset)
        if self.format == "json":
            return page
        return tsv_response(write_tsv(columns, map(row, page.items)), total=page.total)


ListingDep = Annotated[Listing, Depends()]
