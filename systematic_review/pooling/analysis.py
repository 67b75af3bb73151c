"""From records to a pooled result."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtrc

from domain.errors import InputError, TooLargeError
from systematic_review.checks import CheckedRecord, Effect, EffectRecord, check_records
from systematic_review.pooling.fitting import Fit, fit_inverse_variance
from systematic_review.pooling.inference import (
    KnappHartung,
    NormalTest,
    egger,
    knapp_hartung,
    normal_test,
    prediction_intervals,
)
from systematic_review.pooling.mantel_haenszel import cells, fit_mantel_haenszel
from systematic_review.pooling.notes import MAX_LEAVE_ONE_OUT, notes
from systematic_review.pooling.options import Model, PoolingOptions
from systematic_review.pooling.results import Baujat, Heterogeneity, LeaveOneOut, MetaAnalysis, PooledStudy, Ratio
from systematic_review.pooling.selection import choose_outcome, select
from systematic_review.pooling.tau2 import Vector

MAX_RECORDS = 10_000

Refit = Callable[[NDArray[np.bool_]], Fit | None]


def pool(records: Sequence[EffectRecord], options: PoolingOptions) -> MetaAnalysis:
    """Check every record and pool one outcome's. Raises InputError, with the reasons, if none can be pooled."""
    _refuse_unfit(records, options)
    checked = check_records(records, options.measure, options)
    outcome = choose_outcome(checked, options.outcome)
    effects, excluded = select(checked, outcome, options)
    y, v = np.array([(effect.estimate, effect.variance) for effect in effects.values()]).T
    refit = _fitter(effects, y, v, options)
    k = len(effects)
    measure = options.measure
    if (fit := refit(np.ones(k, dtype=bool))) is None:
        raise InputError(
            "Mantel-Haenszel has no estimate, because the same cell is zero in every study. "
            "Turn on the Mantel-Haenszel correction, or choose another model."
        )
    test = _test(fit, options)
    result = MetaAnalysis(
        measure=measure,
        model=options.model,
        outcome=outcome,
        scale="log" if measure.is_ratio else "identity",
        test="normal" if isinstance(test, NormalTest) else "knapp_hartung",
        k=k,
        participants=_participants([checked[index] for index in effects]),
        estimate=fit.estimate,
        se=test.se,
        ci_low=test.ci_low,
        ci_high=test.ci_high,
        z=test.z if isinstance(test, NormalTest) else None,
        p=test.p,
        ratio=Ratio(*map(measure.natural, (fit.estimate, test.ci_low, test.ci_high))) if measure.is_ratio else None,
        tau2=fit.tau2,
        i2=fit.i2_percent,
        h2=fit.h2,
        q=fit.q,
        q_df=k - 1,
        q_p=float(chdtrc(k - 1, fit.q)) if k > 1 else 1.0,
        heterogeneity=_band(fit.i2_percent) if k > 1 else None,
        knapp_hartung=knapp_hartung(fit),
        knapp_hartung_floored=knapp_hartung(fit, floor=1),
        prediction_interval=prediction_intervals(fit),
        egger=egger(y, v),
        notes=(),
        studies=tuple(_studies(checked, effects, fit, refit, options)),
        excluded=tuple(excluded),
        records=tuple(checked),
    )
    return replace(result, notes=notes(result, options))


def _refuse_unfit(records: Sequence[EffectRecord], options: PoolingOptions) -> None:
    if not records:
        raise InputError("There are no studies to pool. Give one row for each study.")
    if len(records) > MAX_RECORDS:
        raise TooLargeError(f"There are {len(records):,} records, and the limit is {MAX_RECORDS:,}.")
    if options.model is Model.MH and not options.measure.from_counts:
        raise InputError(
            f"Mantel-Haenszel pools RR, OR or RD. For {options.measure.abbreviation}, use the model fixed."
        )
    if options.knapp_hartung and not options.model.is_random:
        raise InputError("Knapp-Hartung needs a random-effects model: dl, reml or pm.")
    if options.mh_correction and options.model is not Model.MH:
        raise InputError("The Mantel-Haenszel correction needs the model mh. The others always correct zero cells.")


def _fitter(effects: Mapping[int, Effect], y: Vector, v: Vector, options: PoolingOptions) -> Refit:
    """A function that fits the model to the studies that a mask keeps."""
    if options.model is not Model.MH:
        return lambda kept: fit_inverse_variance(y[kept], v[kept], options.model)
    tables = cells([effect.counts for effect in effects.values() if effect.counts], options.mh_correction)
    return lambda kept: fit_mantel_haenszel(tables[kept], y[kept], v[kept], options.measure)


def _test(fit: Fit, options: PoolingOptions) -> NormalTest | KnappHartung:
    return (knapp_hartung(fit) if options.knapp_hartung else None) or normal_test(fit.estimate, fit.se)


def _studies(
    records: Sequence[CheckedRecord], effects: Mapping[int, Effect], fit: Fit, refit: Refit, options: PoolingOptions
) -> Iterator[PooledStudy]:
    k = len(effects)
    for position, (index, effect) in enumerate(effects.items()):
        without = baujat = None
        if 1 < k <= MAX_LEAVE_ONE_OUT and (rest := refit(np.arange(k) != position)):
            test = _test(rest, options)
            without = LeaveOneOut(
                estimate=rest.estimate,
                se=test.se,
                ci_low=test.ci_low,
                ci_high=test.ci_high,
                tau2=rest.tau2,
                i2=rest.i2_percent,
                q=rest.q,
            )
            residual = (effect.estimate - fit.estimate) ** 2 / (effect.variance + fit.tau2)
            baujat = Baujat(residual, ((fit.estimate - rest.estimate) / test.se) ** 2)
        own = normal_test(effect.estimate, math.sqrt(effect.variance))
        weight = 100 * float(fit.weights[position])
        label = records[index].study
        yield PooledStudy(
            record=index,
            study=label,
            estimate=effect.estimate,
            se=own.se,
            ci_low=own.ci_low,
            ci_high=own.ci_high,
            weight_percent=weight,
            leave_one_out=without,
            baujat=baujat,
        )


def _participants(records: Sequence[CheckedRecord]) -> int | None:
    """Unknown unless every study gives both arms' sizes."""
    sizes = [record.values.get(name, math.nan) for record in records for name in ("n_t", "n_c")]
    return None if math.isnan(total := sum(sizes)) else round(total)


def _band(i2_percent: float) -> Heterogeneity:
    if i2_percent < 25:
        return Heterogeneity.LOW
    return Heterogeneity.MODERATE if i2_percent < 75 else Heterogeneity.HIGH
