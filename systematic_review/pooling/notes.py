"""What a reader should know before trusting a pooled result."""

from collections.abc import Iterator

from systematic_review.pooling.options import Model, PoolingOptions
from systematic_review.pooling.results import Exclusion, MetaAnalysis

MAX_LEAVE_ONE_OUT = 500
_FEW_FOR_TAU2 = 5
_FEW_FOR_EGGER = 10


def notes(result: MetaAnalysis, options: PoolingOptions) -> tuple[str, ...]:
    return (*_on_records(result, options), *_on_statistics(result, options))


def _on_records(result: MetaAnalysis, options: PoolingOptions) -> Iterator[str]:
    pooled = [result.records[study.record] for study in result.studies]
    if left_out := sum(record.reason is not Exclusion.OTHER_OUTCOME for record in result.excluded):
        yield f"Records of this outcome left out: {left_out} of {left_out + result.k}."
    if invalid := sum(not record.valid for record in pooled):
        yield f"Invalid records pooled on request: {invalid}. The result is exploratory."
    if doubtful := sum(record.valid and bool(record.findings) for record in pooled):
        yield f"Pooled records with a warning to check: {doubtful}."
    tables = [record.effect.counts for record in pooled if record.effect and record.effect.counts]
    if zeros := sum(table.has_zero_cell for table in tables):
        raw = " Mantel-Haenszel pools the raw counts." if result.model is Model.MH and not options.mh_correction else ""
        yield f"Studies with a zero cell, whose effects have 0.5 added to each cell: {zeros}.{raw}"
    if result.measure.is_ratio and (double := sum(table.is_double_zero for table in tables)):
        yield f"Studies kept in which nobody, or everybody, had the event: {double}. Cochrane reviews drop these."


def _on_statistics(result: MetaAnalysis, options: PoolingOptions) -> Iterator[str]:
    if result.k == 1:
        yield "There is one study, so this is its own result and heterogeneity is unknown."
        return
    if result.model.is_random and result.k < _FEW_FOR_TAU2:
        yield f"With {result.k} studies, tau2 and the prediction interval are very uncertain."
    if options.knapp_hartung and result.knapp_hartung is None:
        yield "The effects are identical, so Knapp-Hartung has no width and the normal interval is given."
    elif options.knapp_hartung and result.knapp_hartung != result.knapp_hartung_floored:
        yield "Knapp-Hartung made the standard error smaller here. Its floored form does not."
    if result.egger and result.k < _FEW_FOR_EGGER:
        yield f"Egger's test is not advised for fewer than {_FEW_FOR_EGGER} studies."
    if result.k > MAX_LEAVE_ONE_OUT:
        yield f"Leave-one-out and Baujat figures are given for up to {MAX_LEAVE_ONE_OUT} studies."
