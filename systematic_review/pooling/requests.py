"""Meta-analysis of a request's studies or of a spreadsheet. It needs no graph and stores nothing."""

from collections.abc import Mapping
from pathlib import Path

from pydantic import Field, ValidationError

from adapters.tables import read_bytes
from domain.errors import InputError
from systematic_review.checks import EffectRecord
from systematic_review.pooling import MetaAnalysis, PoolingOptions, pool
from systematic_review.pooling.analysis import MAX_RECORDS
from systematic_review.pooling.plots import ImageFormat, Plot, draw
from systematic_review.pooling.spreadsheet import MAX_FILE_BYTES, choose_records


class PoolRequest(PoolingOptions):
    studies: list[EffectRecord] = Field(max_length=MAX_RECORDS, description="One for each study and outcome.")


def read_request(path: Path, choices: Mapping[str, object]) -> PoolRequest:
    """A spreadsheet's studies, with options as a user typed them."""
    try:
        options = PoolingOptions.model_validate(choices)
    except ValidationError as error:
        wrong = [f"--{str(fault['loc'][0]).replace('_', '-')}: {fault['msg']}." for fault in error.errors()]
        raise InputError(" ".join(wrong)) from None
    studies, outcome = choose_records(read_bytes(path, MAX_FILE_BYTES), str(path), options.measure, options.outcome)
    return PoolRequest(studies=studies, **options.model_dump() | {"outcome": outcome})


def meta_analysis(request: PoolRequest) -> MetaAnalysis:
    return pool(request.studies, request)


def save_plots(result: MetaAnalysis, paths: Mapping[str, Path]) -> None:
    """Write each named plot in the format of its file's ending, once all have been drawn."""
    if len({path.resolve() for path in paths.values()}) < len(paths):
        raise InputError("Two plots have the same file name. Give each its own.")
    images = {path: draw(result, Plot(name), _format(path)) for name, path in paths.items()}
    for path, image in images.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(image)


def _format(path: Path) -> ImageFormat:
    try:
        return ImageFormat(path.suffix.lower().removeprefix("."))
    except ValueError:
        raise InputError(f"{path} has no image ending. End a plot's file name with .svg, .png or .pdf.") from None
