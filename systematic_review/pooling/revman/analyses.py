"""From a review's analyses to the records of the one that is asked for."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from domain.errors import InputError
from systematic_review.checks import EffectRecord, Measure
from systematic_review.checks.records import MAX_LABEL_CHARACTERS, label_key

_LISTED = 30
_COUNTS = ("events_t", "n_t", "events_c", "n_c")
_MEANS = ("mean_t", "sd_t", "n_t", "mean_c", "sd_c", "n_c")
_NAMED_MEASURES = {
    "or": "OR", "odds ratio": "OR", "peto_or": "OR", "rr": "RR", "risk ratio": "RR", "hr": "HR", "hazard ratio": "HR",
    "rd": "RD", "risk difference": "RD", "md": "MD", "mean difference": "MD",
    "smd": "SMD", "std. mean difference": "SMD",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class StudyRow:
    """RevMan writes 0 in the cells that do not apply, so a 0 in `numbers` may be no number at all.

    Beside `EffectRecord`'s names it has `o_minus_e` and `o_e_variance`, and `shown`: the effect as the plot prints it.
    """

    study: str
    numbers: dict[str, float]
    subgroup: str = ""
    in_total: bool = True
    in_subgroup: bool = True


@dataclass(slots=True)
class Analysis:
    """`number` is the review's own, such as 1.2. `measure` is the one that the review used, if the file says."""

    number: str
    name: str
    measure: str = ""
    has_total: bool = True
    rows: list[StudyRow] = field(default_factory=list)

    def subgroups(self) -> list["Analysis"]:
        groups: dict[str, Analysis] = {}
        for row in self.rows:
            if row.subgroup and row.in_subgroup:
                number = f"{self.number}.{len(groups) + 1}"
                groups.setdefault(row.subgroup, Analysis(number, f"{self.name}: {row.subgroup}", self.measure))
                groups[row.subgroup].rows.append(StudyRow(row.study, row.numbers))
        return list(groups.values())


def records_of(analyses: Sequence[Analysis], measure: Measure, wanted: str | None, source: str) -> list[EffectRecord]:
    """The studies of the analysis or subgroup that `wanted` names or numbers. Analyses are never pooled together."""
    analysis = _chosen([analysis for analysis in analyses if analysis.rows], wanted, source)
    rows = [row for row in analysis.rows if row.in_total]
    _refuse_total(analysis, rows)
    arm_columns = _arm_columns(rows)
    outcome = " ".join(analysis.name.split())[:MAX_LABEL_CHARACTERS].strip() or None
    return [
        EffectRecord.model_validate(
            {"study": " ".join(row.study.split())[:MAX_LABEL_CHARACTERS], "outcome": outcome}
            | _numbers(row.numbers, analysis, measure, arm_columns)
        )
        for row in rows
    ]


def _chosen(analyses: Sequence[Analysis], wanted: str | None, source: str) -> Analysis:
    if not analyses:
        raise InputError(f"{source} holds no study's data. Export the analyses with their study rows.")
    if wanted is None:
        if len(analyses) > 1:
            raise InputError(f"{source} has {len(analyses):,} outcomes. {_choose_from(analyses)}")
        return analyses[0]
    choices = [choice for analysis in analyses for choice in (analysis, *analysis.subgroups())]
    named = [choice for choice in choices if label_key(wanted) in _names(choice)]
    if len(named) == 1:
        return named[0]
    if named:
        raise InputError(f"{len(named):,} analyses are named {wanted!r}. {_choose_from(named)}")
    raise InputError(f"No analysis has the name or number {wanted!r}. {_choose_from(analyses)}")


def _names(analysis: Analysis) -> set[str]:
    return set(map(label_key, (analysis.number, analysis.name, f"{analysis.number} {analysis.name}")))


def _choose_from(analyses: Sequence[Analysis]) -> str:
    lines = [f"{analysis.number} {analysis.name[:100]}" for analysis in analyses[:_LISTED]]
    if len(analyses) > _LISTED:
        lines.append(f"and {len(analyses) - _LISTED:,} more.")
    return "\n  ".join(["Choose one with --outcome, by its name or its number:", *lines])


def _refuse_total(analysis: Analysis, rows: Sequence[StudyRow]) -> None:
    """Reviews also use subgroups for time points or kinds of event, whose participants are the same."""
    subgroups = analysis.subgroups()
    counted = Counter(study for study, _ in {(row.study, row.subgroup) for row in rows if row.subgroup})
    repeated = sorted(study for study, count in counted.items() if count > 1)
    if not rows or (len(subgroups) > 1 and not analysis.has_total):
        raise InputError(f"The review does not pool the subgroups of {analysis.name!r}. {_choose_from(subgroups)}")
    if repeated:
        raise InputError(
            f"{repeated[0]} stands in several subgroups of {analysis.name!r}, so a total could count its participants "
            f"twice. {_choose_from(subgroups)}"
        )


def _arm_columns(rows: Sequence[StudyRow]) -> Sequence[str]:
    """One row's zeros do not show whether nobody had the event or the outcome is no event. The other rows do."""

    def any_has(*names: str) -> bool:
        return any(row.numbers.get(name) for row in rows for name in names)

    if any_has("mean_t", "sd_t", "mean_c", "sd_c"):
        return _MEANS
    return _COUNTS if any_has("events_t", "events_c") or not any_has("se", "o_e_variance") else ()


def _numbers(
    given: dict[str, float], analysis: Analysis, measure: Measure, arm_columns: Sequence[str]
) -> dict[str, float]:
    """The numbers of the row's own kind. The rest are filling, or the review's results."""
    has_events = given.get("events_t") or given.get("events_c")
    arms_suffice = (measure.from_counts and has_events) or (measure.from_means and given.get("sd_t"))
    has_arms = has_events or given.get("sd_t")
    if given.get("o_e_variance", 0) > 0 and measure.is_ratio and not arms_suffice:
        _check_measure(analysis, measure, is_ratio=True)
        variance = given["o_e_variance"]
        return {"estimate": given.get("o_minus_e", 0) / variance, "variance": 1 / variance}
    if given.get("se") and not has_arms and (given.get("estimate") or not arm_columns):
        return _contrast(given, analysis, measure)
    if not (given.get("n_t") or given.get("n_c")):  # "not estimable"
        return {}
    return {name: given[name] for name in arm_columns if name in given}


def _contrast(given: dict[str, float], analysis: Analysis, measure: Measure) -> dict[str, float]:
    """Generic inverse variance: `estimate` is a difference or a logarithm, and `shown` tells which."""
    estimate = given.get("estimate")
    shown = given.get("shown")
    is_ratio = None
    if estimate is not None and shown:
        is_ratio = shown > 0 and abs(math.log(shown) - estimate) < abs(shown - estimate)
    _check_measure(analysis, measure, is_ratio=is_ratio)
    if estimate is None and shown is not None:
        return {"ratio" if measure.is_ratio else "estimate": shown, "se": given["se"]}
    return {name: given[name] for name in ("estimate", "se") if name in given}


def _check_measure(analysis: Analysis, measure: Measure, *, is_ratio: bool | None) -> None:
    """An effect that comes without its arms cannot be turned into another measure."""
    used = _NAMED_MEASURES.get(analysis.measure.lower())
    any_ratio = measure is Measure.RATIO and used in ("OR", "RR", "HR")
    if used and used != measure.abbreviation and not any_ratio:
        raise InputError(f"{analysis.name!r} gives each study's {used}, and not its arms. Pool it as {used}.")
    if is_ratio is not None and is_ratio != measure.is_ratio:
        kind = "a ratio" if is_ratio else "a difference"
        raise InputError(f"{analysis.name!r} gives {kind} for each study, and not its arms. Pool it as {kind}.")
