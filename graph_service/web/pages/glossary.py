"""What the words mean."""

from fastapi import Request, Response

from domain.tiers import MULTIPLIER_PERCENT
from graph_service.web.rendering import page_router, render

router = page_router()


@router.get("/glossary")
def glossary(request: Request) -> Response:
    return render(request, "glossary.html", multipliers=MULTIPLIER_PERCENT)
