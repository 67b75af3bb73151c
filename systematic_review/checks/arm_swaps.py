"""Signs that treatment and control have changed places.

Only a contradiction within a record is an error. What a study found is never a reason to leave it out.
"""

import math
import re
from collections.abc import Iterator, Sequence

import numpy as np

from systematic_review.checks.measures import Measure
from systematic_review.checks.records import EffectRecord
from systematic_review.checks.results import CheckedRecord, Effect, Finding, Problem, Severity
from systematic_review.checks.sheet import Sheet

_CONTROL = re.compile(
    r"(?:(?:matching|matched|oral|inactive) )?"
    r"(?:placebo|sham|control|vehicle|usual care|standard care|standard of care"
    r"|no treatment|untreated|wait(?:ing)?[ -]?list)s?"
    r"(?: (?:arm|group|control|controls|only|alone|tablets?|capsules?))?",
    re.IGNORECASE,
)
_MIRROR_TOLERANCE = 0.02
_FEWEST_OTHERS = 4


def check_arm_names(sheet: Sheet, record: EffectRecord) -> None:
    if _CONTROL.fullmatch(record.arm_t or "") and not _CONTROL.fullmatch(record.arm_c or ""):
        sheet.error(Problem.SUSPECTED_ARM_SWAP, f"The treatment arm is named {record.arm_t!r}. Swap the arms back.")


def compare_with_reported(sheet: Sheet, measure: Measure, effect: Effect, reported: float, slack: float) -> None:
    """Set the effect that the arms give beside the one that the study prints, which may be adjusted."""
    tolerance = slack + _MIRROR_TOLERANCE * abs(effect.estimate)
    both = f"The arms give {measure.natural(effect.estimate):.3g} and the study reports {measure.natural(reported):.3g}"
    if abs(reported + effect.estimate) <= tolerance < abs(effect.estimate):
        sheet.error(Problem.SUSPECTED_ARM_SWAP, f"{both}, which is what the arms give when swapped.")
    elif abs(reported - effect.estimate) > tolerance + math.sqrt(effect.variance) / 2:
        sheet.warn(Problem.INCONSISTENT_VALUES, f"{both}. The arms are used.")


def compare_with_events(sheet: Sheet, effect: Effect) -> None:
    """Counts cannot give a hazard ratio, but they seldom point clearly the other way."""
    if not sheet.has("events_t", "n_t", "events_c", "n_c"):
        return
    risks = [(arm["events"] / arm["n"], arm["n"]) for arm in sheet.arms()]
    difference = risks[0][0] - risks[1][0]
    variance = sum(risk * (1 - risk) / n for risk, n in risks)
    if difference * effect.estimate < 0 and difference**2 > variance and effect.estimate**2 > effect.variance:
        sheet.warn(Problem.SUSPECTED_ARM_SWAP, "The ratio and the event counts point in opposite directions.")


def mirrored_sizes(study: Sequence[CheckedRecord]) -> Iterator[tuple[int, Finding]]:
    """Among one study's outcomes, those whose arm sizes are the reverse of at least as many others'."""
    outcomes: dict[tuple[float, float], list[int]] = {}
    for index, record in enumerate(study):
        if "n_t" in record.values and "n_c" in record.values:
            outcomes.setdefault((record.values["n_t"], record.values["n_c"]), []).append(index)
    for (n_t, n_c), indices in outcomes.items():
        if n_t != n_c and len(reversed_in := outcomes.get((n_c, n_t), [])) >= len(indices):
            other = study[reversed_in[0]].outcome or "another row"
            message = f"The arms have {n_t:g} and {n_c:g} participants here, and {n_c:g} and {n_t:g} for {other}."
            yield from ((index, Finding(Problem.SUSPECTED_ARM_SWAP, Severity.WARNING, message)) for index in indices)


def mirrored_effects(outcome: Sequence[CheckedRecord]) -> Iterator[tuple[int, Finding]]:
    """Among one outcome's studies, a lone one that clearly opposes the rest and would agree with them if reversed."""
    effects = {index: record.effect for index, record in enumerate(outcome) if record.valid and record.effect}
    if len(effects) <= _FEWEST_OTHERS:
        return
    y, se = np.array([(effect.estimate, math.sqrt(effect.variance)) for effect in effects.values()]).T
    centre = np.median(y)
    along = np.sign(centre) * y / se
    if np.sum(along < -2) != 1 or np.sum(along > 2) < _FEWEST_OTHERS - 1:
        return
    lone = int(np.argmin(along))
    scatter = math.hypot(se[lone], 1.4826 * np.median(np.abs(y - centre)))
    if abs(y[lone] - centre) > 3 * scatter and abs(y[lone] + centre) < 2 * scatter:
        message = "This study alone clearly opposes the others, and agrees with them if its arms are swapped."
        yield list(effects)[lone], Finding(Problem.SUSPECTED_ARM_SWAP, Severity.WARNING, message)
