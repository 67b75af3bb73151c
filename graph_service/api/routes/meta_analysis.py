"""Meta-analysis and its plots."""

from typing import Annotated

from fastapi import APIRouter, Body, Query, Response
from fastapi.openapi.models import Example

from systematic_review.pooling import MetaAnalysis
from systematic_review.pooling.plots import ImageFormat, Plot, draw
from systematic_review.pooling.requests import PoolRequest, meta_analysis

router = APIRouter(prefix="/v1/meta-analysis", tags=["Meta-analysis"])

_EXAMPLES = {
    "counts": Example(
        summary="Three invented trials, one of which reports percentages",
        value={
            "measure": "rr",
            "model": "reml",
            "studies": [
                {"study": "Trial A", "events_t": 12, "n_t": 80, "events_c": 24, "n_c": 78},
                {"study": "Trial B", "events_t": 30, "n_t": 151, "events_c": 36, "n_c": 149},
                {"study": "Trial C", "percent_t": 12.5, "n_t": 40, "percent_c": 35.7, "n_c": 42},
            ],
        },
    ),
    "ratios": Example(
        summary="Two invented hazard ratios",
        value={
            "measure": "hr",
            "model": "fixed",
            "studies": [
                {"study": "Trial A", "ratio": 0.72, "ci_low": 0.58, "ci_high": 0.89},
                {"study": "Trial B", "ratio": 0.91, "ci_low": 0.66, "ci_high": 1.25},
            ],
        },
    ),
}
RequestBody = Annotated[PoolRequest, Body(openapi_examples=_EXAMPLES)]


@router.post("", summary="Check studies and pool their effects")
def pool(request: RequestBody) -> MetaAnalysis:
    """Ratios are natural logarithms, except in `ratio`. Records that fail the checks are listed in `excluded`."""
    return meta_analysis(request)


@router.post(
    "/plots/{plot}",
    summary="Draw a forest, funnel or Baujat plot",
    response_class=Response,
    responses={200: {"content": {image_format.media_type: {} for image_format in ImageFormat}}},
)
def draw_plot(
    plot: Plot, request: RequestBody, image_format: Annotated[ImageFormat, Query(alias="format")] = ImageFormat.SVG
) -> Response:
    """Takes the same body as the analysis."""
    return Response(draw(meta_analysis(request), plot, image_format), media_type=image_format.media_type)
