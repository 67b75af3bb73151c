"""A meta-analysis as a terminal shows it."""

from collections.abc import Iterator

from graph_service.cli.output import print_table, say
from systematic_review.checks.records import NUMBER_FIELDS
from systematic_review.pooling import MetaAnalysis, wording
from systematic_review.pooling.results import Exclusion
from systematic_review.pooling.wording import EffectFormat


def print_report(result: MetaAnalysis, details: bool) -> None:
    """`details` adds leave-one-out, and the arithmetic of each effect beside that of the values filled in."""
    show = EffectFormat.of(result)
    heading = f"{result.measure.abbreviation} [95% CI]"
    print_table(
        ["study", heading, "weight"],
        [(s.study, show.effect(s.estimate, s.ci_low, s.ci_high), f"{s.weight_percent:.1f}%") for s in result.studies],
        result.outcome,
    )
    for line in _summary(result, show):
        say(line)
    if details and (refits := [(s.study, s.leave_one_out) for s in result.studies if s.leave_one_out]):
        rows = [(study, show.effect(r.estimate, r.ci_low, r.ci_high), r.tau2, f"{r.i2:.1f}%") for study, r in refits]
        print_table(["without", heading, "τ²", "I²"], rows, "\nLeave one out:")
    sections = {
        "Left out": _left_out(result),
        "To check": _findings(result),
        "Derived values": _derivations(result, details),
        "Notes": iter(result.notes),
    }
    for title, lines in sections.items():
        if body := "".join(f"\n  {line}" for line in lines):
            say(f"\n{title}:{body}")


def _summary(result: MetaAnalysis, show: EffectFormat) -> Iterator[str]:
    size = f"{result.k:,} {'study' if result.k == 1 else 'studies'}"
    size += f", {result.participants:,} participants" if result.participants else ""
    yield f"{result.measure.label}: {show.effect(result.estimate, result.ci_low, result.ci_high)}"
    yield f"{wording.model_name(result)}; {size}"
    yield wording.overall_test(result)
    yield wording.heterogeneity(result) + (f" ({result.heterogeneity})" if result.heterogeneity else "")
    if result.test == "normal" and (adjusted := result.knapp_hartung):
        interval = show.interval(adjusted.ci_low, adjusted.ci_high)
        yield f"Knapp-Hartung interval: {interval}, {wording.p_value(adjusted.p)}"
    if prediction := result.prediction:
        yield f"Prediction interval: {show.interval(prediction.low, prediction.high)}"
    if egger := wording.small_study_test(result):
        yield egger


def _left_out(result: MetaAnalysis) -> Iterator[str]:
    others = 0
    for record in result.excluded:
        if record.reason is Exclusion.OTHER_OUTCOME and result.records[record.record].outcome:
            others += 1
        else:
            yield f"{record.study}: {record.detail}"
    if others:
        yield f"Records of other outcomes: {others:,}."


def _findings(result: MetaAnalysis) -> Iterator[str]:
    for study in result.studies:
        for finding in result.records[study.record].findings:
            yield f"{study.study} ({finding.severity}): {finding.message}"


def _derivations(result: MetaAnalysis, details: bool) -> Iterator[str]:
    for study in result.studies:
        for step in result.records[study.record].derivations:
            if details or step.field in NUMBER_FIELDS:
                inputs = ", ".join(f"{name} = {value:.8g}" for name, value in step.inputs.items())
                yield f"{study.study}: {step.field} = {step.formula} = {step.value:.6g}, with {inputs} ({step.method})"
