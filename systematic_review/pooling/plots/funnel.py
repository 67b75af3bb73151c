"""The funnel plot: each effect against its standard error."""

from matplotlib.figure import Figure

from systematic_review.pooling.inference import Z
from systematic_review.pooling.plots.axis import effect_axis
from systematic_review.pooling.plots.canvas import ACCENT, FONT_POINTS, MUTED, label, typeset
from systematic_review.pooling.results import MetaAnalysis
from systematic_review.pooling.wording import small_study_test


def figure(result: MetaAnalysis) -> Figure:
    page = Figure(figsize=(5.2, 4.4), layout="constrained")
    axes = page.add_subplot()
    effects = [study.estimate for study in result.studies]
    errors = [study.se for study in result.studies]
    centre = result.estimate
    depth = 1.08 * max(errors)
    half_width = 1.06 * max(Z * depth, *(abs(effect - centre) for effect in effects))
    effect_axis(axes, result.measure, centre - half_width, centre + half_width)
    axes.set_ylim(depth, -0.02 * depth)
    axes.set_ylabel(
        "Standard error" + (f" of the log {result.measure.label.lower()}" if result.measure.is_ratio else "")
    )
    axes.scatter(effects, errors, s=24, color=ACCENT, edgecolor="white", linewidth=0.5, zorder=3, label="Study")
    axes.plot([centre] * 2, [0, depth], color=ACCENT, linewidth=0.8, linestyle=(0, (3, 3)), label="Pooled effect")
    if abs(centre) < half_width:
        axes.axvline(0, color=MUTED, linewidth=0.7, label="No effect")
    base = [centre - Z * depth, centre, centre + Z * depth]
    axes.fill(
        base, [depth, 0, depth], facecolor="#e9eff5", edgecolor="#8fadc9", linewidth=0.7, label="Pseudo 95% limits"
    )
    page.legend(loc="outside lower center", ncols=4, frameon=False, fontsize=FONT_POINTS - 0.5, columnspacing=1.2)
    axes.set_title(typeset(small_study_test(result) or ""), loc="left", size=FONT_POINTS)
    if result.outcome:
        page.suptitle(label(result.outcome), x=0.01, ha="left", size=FONT_POINTS, weight="bold")
    return page
