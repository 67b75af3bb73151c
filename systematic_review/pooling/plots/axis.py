"""The effect axis. Ratios are placed by their logarithms and labelled as ratios."""

import math

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from systematic_review.checks import Measure
from systematic_review.pooling.plots.canvas import typeset

_MOST_TICKS = 7
_LARGEST_DECADE = 300


def effect_axis(axes: Axes, measure: Measure, low: float, high: float) -> None:
    axes.set_xlim(low, high)
    if measure.is_ratio:
        ratios = _ratio_ticks(low, high)
        axes.set_xticks([math.log(ratio) for ratio in ratios], [f"{ratio:g}" for ratio in ratios])
    else:
        ticks = [tick for tick in _round_ticks(low, high) if low <= tick <= high]
        axes.set_xticks(ticks, [typeset(f"{tick:zg}") for tick in ticks])
    axes.set_xlabel(measure.label + (" (log scale)" if measure.is_ratio else ""))


def _round_ticks(low: float, high: float) -> list[float]:
    return [float(tick) for tick in MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(low, high)]


def _ratio_ticks(low: float, high: float) -> list[float]:
    """The densest usual series that fits, or evenly spaced ratios where the range is narrow."""
    first, last = (max(-_LARGEST_DECADE, min(_LARGEST_DECADE, limit / math.log(10))) for limit in (low, high))
    decades = range(math.floor(first), math.ceil(last) + 1)
    if high - low < math.log(4):
        series = [_round_ticks(10**first, 10**last)]
    else:
        steps = ((1, 1.5, 2, 3, 5, 7), (1, 2, 5), (1, 3), (1,))
        series = [[step * 10.0**decade for decade in decades for step in multiples] for multiples in steps]
    series.append([10.0**decade for decade in decades if decade % math.ceil(len(decades) / 5) == 0])
    within = ([ratio for ratio in ratios if ratio > 0 and low <= math.log(ratio) <= high] for ratios in series)
    return next(ratios for ratios in within if len(ratios) <= _MOST_TICKS)
