"""Forest, funnel and Baujat plots as bytes. Matplotlib is imported only when one is drawn."""

from enum import StrEnum
from importlib.util import find_spec

from domain.errors import UnavailableError
from systematic_review.pooling.results import MetaAnalysis

MAX_FOREST_STUDIES = 200
NO_PLOTS = "Plots need matplotlib. In Whel Graph's clone, run: pip install '.[plots]'"


class Plot(StrEnum):
    FOREST = "forest"
    FUNNEL = "funnel"
    BAUJAT = "baujat"


class ImageFormat(StrEnum):
    SVG = "svg"
    PNG = "png"
    PDF = "pdf"

    @property
    def media_type(self) -> str:
        return {"svg": "image/svg+xml", "png": "image/png", "pdf": "application/pdf"}[self]


def can_draw() -> bool:
    return find_spec("matplotlib") is not None


def require_plots() -> None:
    if not can_draw():
        raise UnavailableError(NO_PLOTS)


def draw(result: MetaAnalysis, plot: Plot, image_format: ImageFormat) -> bytes:
    """Equal results give equal bytes. Text stays text in SVG and PDF; PNG has 300 dots an inch."""
    require_plots()
    from systematic_review.pooling.plots import baujat, canvas, forest, funnel

    figure = {Plot.FOREST: forest.figure, Plot.FUNNEL: funnel.figure, Plot.BAUJAT: baujat.figure}[plot]
    return canvas.render(lambda: figure(result), image_format)
