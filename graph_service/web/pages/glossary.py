"""What the words mean."""

from fastapi import Request, Response

from graph_service.web.rendering import page_router, render
from scoring.tiers import MULTIPLIER_PERCENT

router = page_router()


@router.get("/glossary")
def glossary(request: Request) -> Response:
    return render(request, "glossary.html", multipliers=MULTIPLIER_PERCENT)
