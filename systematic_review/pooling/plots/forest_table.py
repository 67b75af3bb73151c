"""The text beside a forest plot."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from systematic_review.checks import CheckedRecord
from systematic_review.pooling.plots.canvas import label, typeset, width_inches
from systematic_review.pooling.results import Exclusion, MetaAnalysis
from systematic_review.pooling.wording import EffectFormat, heterogeneity, model_name, overall_test

_CONVERTED = ("events", "mean", "sd")


@dataclass(frozen=True)
class Column:
    """A header of one or two lines, a cell for each study, and cells for the pooled and prediction rows."""

    header: str
    cells: list[str]
    pooled: str = ""
    prediction: str = ""

    @cached_property
    def width_inches(self) -> float:
        bold = [width_inches(text, bold=True) for text in (*self.header.split("\n"), self.pooled)]
        return max(*bold, *map(width_inches, (*self.cells, self.prediction)))


def left_columns(result: MetaAnalysis) -> list[Column]:
    records = [result.records[study.record] for study in result.studies]
    names = [label(record.study) + "*" * _is_converted(record) + "†" * (not record.valid) for record in records]
    studies = Column("Study", names, "Pooled", "Prediction interval" if result.prediction else "")
    arms = (_arm_columns(result, records, name, suffix) for name, suffix in (("Treatment", "_t"), ("Control", "_c")))
    return [studies, *(column for columns in arms for column in columns if any(column.cells))]


def right_columns(result: MetaAnalysis) -> list[Column]:
    show = EffectFormat.of(result)
    prediction = result.prediction
    effects = Column(
        f"{result.measure.abbreviation} [95% CI]",
        [typeset(show.effect(study.estimate, study.ci_low, study.ci_high)) for study in result.studies],
        typeset(show.effect(result.estimate, result.ci_low, result.ci_high)),
        typeset(show.interval(prediction.low, prediction.high)) if prediction else "",
    )
    return [effects, Column("Weight", [f"{study.weight_percent:.1f}%" for study in result.studies], "100%")]


def footnotes(result: MetaAnalysis) -> Iterator[str]:
    records = [result.records[study.record] for study in result.studies]
    yield f"{model_name(result)}. {typeset(overall_test(result))}"
    yield heterogeneity(result)
    left_out = sum(record.reason is not Exclusion.OTHER_OUTCOME for record in result.excluded)
    if left_out:
        yield f"Records left out: {left_out} of {left_out + result.k}."
    if any(map(_is_converted, records)):
        yield "* Events, a mean or an SD derived from other statistics."
    if not all(record.valid for record in records):
        yield "† Failed the math checks; pooled on request."


def _is_converted(record: CheckedRecord) -> bool:
    return any(derivation.field[:-2] in _CONVERTED for derivation in record.derivations)


def _arm_columns(result: MetaAnalysis, records: list[CheckedRecord], name: str, suffix: str) -> list[Column]:
    def column(header: str, fields: tuple[str, ...], write: Callable[..., str], add_up: bool = True) -> Column:
        rows = [
            [record.values[field + suffix] for field in fields if field + suffix in record.values] for record in records
        ]
        cells = [write(*row) if len(row) == len(fields) else "" for row in rows]
        return Column(header, cells, write(*map(sum, zip(*rows, strict=True))) if add_up and all(cells) else "")

    if not result.measure.from_means:
        return [column(f"{name}\nevents/N", ("events", "n"), lambda events, n: f"{events:.12g}/{n:.12g}")]
    means = column(f"{name}\nmean (SD)", ("mean", "sd"), lambda m, sd: f"{_short(m)} ({_short(sd)})", add_up=False)
    return [means, column("N", ("n",), lambda n: f"{n:.12g}")]


def _short(value: float) -> str:
    return typeset(f"{value:.0f}" if abs(value) >= 1000 else f"{value:.4g}")
