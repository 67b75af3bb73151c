"""What the pages of a systematic review share."""

from typing import Any

from fastapi import Request, Response

from graph_service.web.rendering import render
from systematic_review.appraisal.risk_of_bias import BiasDomain, RiskOfBias
from systematic_review.contents.state import Review
from systematic_review.pooling.plots import can_draw
from systematic_review.reports.flow_diagram import reason_in_words
from systematic_review.screening.by_model import has_model

ITEMS_A_PAGE = 10
ROWS_A_PAGE = 50

_NO_PLOTS = "This server lacks the package that draws plots. Ask its admin to install Whel Graph's “plots” extra."


def plot_problem() -> str | None:
    return None if can_draw() else _NO_PLOTS


def render_step(request: Request, template: str, review: Review, /, **context: Any) -> Response:
    return render(
        request,
        f"studies/{template}.html",
        review=review,
        has_model=has_model,
        plot_problem=plot_problem(),
        in_words=reason_in_words,
        domains=list(BiasDomain),
        risks=list(RiskOfBias),
        **context,
    )
