"""Signals checked against outside graphs and score tables."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Response

from domain.outside_checks import Check
from domain.outside_graphs import Outcome, Source
from domain.paging import Page
from graph_service.api.dependencies import ServiceDep
from graph_service.api.listing import TSV_RESPONSE, ListingDep
from validation.outside_graphs.report import ValidationReport, list_checks, signal_validation, validation_report

router = APIRouter(prefix="/v1", tags=["Outside graphs"])

_COLUMNS = (
    *("signal_id", "drug", "condition", "source", "contraindicated", "outcome", "reason"),
    *("summary", "complete", "tag", "tier", "notices", "direction"),
)


@router.get("/validation", summary="Report on the outside graphs")
def report(service: ServiceDep) -> ValidationReport:
    """Contraindications, agreement with our tag and tiers, coverage, and why the checks are not independent."""
    return validation_report(service)


@router.get(
    "/validation/signals",
    summary="Every signal as each outside source sees it",
    response_model=Page[Check],
    responses=TSV_RESPONSE,
)
def checks(
    service: ServiceDep,
    listing: ListingDep,
    source: Source | None = None,
    condition: Annotated[str | None, Query(description="A slug, name or id.", examples=["pcos"])] = None,
    outcome: Annotated[Outcome | None, Query(description="Matches any finding of an answer.")] = None,
) -> Page[Check] | Response:
    """An item for each signal and loaded source, contraindications first."""
    return listing.answer(list_checks(service, source, condition, outcome), _COLUMNS, _row)


@router.get(
    "/signals/{id}/validation",
    summary="One signal as each outside source sees it",
    response_model=Page[Check],
    responses=TSV_RESPONSE,
)
def of_signal(
    service: ServiceDep,
    listing: ListingDep,
    id: Annotated[str, Path(description="A signal's id or alias.", examples=["WHEL-C-001"])],
) -> Page[Check] | Response:
    """An item for each loaded source: what it says with the path and mappings, or why it says nothing."""
    return listing.answer(signal_validation(service, service.graph().signal(id)), _COLUMNS, _row)


def _row(check: Check) -> list[object]:
    return ["; ".join(check.notices) if name == "notices" else getattr(check, name) for name in _COLUMNS]
