"""How often the comparison catches a corruption, and how often it raises a false alarm."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from random import Random

from domain.identifiers import content_id
from domain.metrics import Proportion
from domain.publications import Publication
from validation.citations.evaluation.alterations import Case, corruptions, harmless_differences
from validation.citations.evaluation.gold_records import real_records, whel_references
from validation.citations.papers import compare_paper
from validation.citations.results import Outcome
from validation.citations.titles import CALIBRATED, TitleThresholds

# The strictest first, which so wins a tie.
_GRID = [TitleThresholds(*values) for values in product((1.0, 0.95, 0.9, 0.8), (4, 3, 2, 1))]


@dataclass(frozen=True, slots=True)
class CitationEvaluation:
    """`chosen` is what the calibration half prefers. The figures are for `in_use`, on the held-out half."""

    whel: Proportion
    whel_failures: tuple[str, ...]
    seed: int
    calibration_records: int
    held_out_records: int
    chosen: TitleThresholds
    in_use: TitleThresholds
    caught: Proportion
    false_alarms: Proportion
    caught_by_kind: dict[str, Proportion]
    false_alarms_by_kind: dict[str, Proportion]


def evaluate_comparison(data: Path, seed: int) -> CitationEvaluation:
    whel = whel_references(data)
    failures = tuple(cited.key for cited, record in whel if not record or _flagged(Case("", cited, record), CALIBRATED))
    calibration, held_out = _halves(real_records(data))
    wrong, harmless = _cases(held_out, seed)
    caught, caught_by_kind = _rates(wrong)
    false_alarms, false_alarms_by_kind = _rates(harmless)
    return CitationEvaluation(
        whel=Proportion.of(len(whel) - len(failures), len(whel)),
        whel_failures=failures,
        seed=seed,
        calibration_records=len(calibration),
        held_out_records=len(held_out),
        chosen=_calibrated(*_cases(calibration, seed)),
        in_use=CALIBRATED,
        caught=caught,
        false_alarms=false_alarms,
        caught_by_kind=caught_by_kind,
        false_alarms_by_kind=false_alarms_by_kind,
    )


def _halves(records: Sequence[Publication]) -> tuple[list[Publication], list[Publication]]:
    halves: tuple[list[Publication], list[Publication]] = ([], [])
    for record in records:
        halves[int(content_id(record.title.lower()), 16) % 2].append(record)
    return halves


def _cases(records: Sequence[Publication], seed: int) -> tuple[list[Case], list[Case]]:
    rng = Random(seed)
    wrong = [case for record in records for case in corruptions(record, records, rng)]
    return wrong, [case for record in records for case in harmless_differences(record, rng)]


def _flagged(case: Case, thresholds: TitleThresholds) -> bool:
    return any(check.outcome is not Outcome.MATCH for check in compare_paper(case.reference, [case.record], thresholds))


def _calibrated(wrong: Sequence[Case], harmless: Sequence[Case]) -> TitleThresholds:
    """The least sum of the miss rate and the false-alarm rate. Only cases whose titles differ can move it."""
    ours, theirs = ([c for c in cases if c.reference.title != c.record.title] for cases in (wrong, harmless))

    def errors(thresholds: TitleThresholds) -> float:
        missed = sum(not _flagged(case, thresholds) for case in ours)
        return missed / len(wrong) + sum(_flagged(case, thresholds) for case in theirs) / len(harmless)

    return min(_GRID, key=errors)


def _rates(cases: Iterable[Case]) -> tuple[Proportion, dict[str, Proportion]]:
    flags = defaultdict(list)
    for case in cases:
        flags[case.kind].append(_flagged(case, CALIBRATED))
    by_kind = {kind: Proportion.of(sum(flags[kind]), len(flags[kind])) for kind in sorted(flags)}
    overall = Proportion.of(sum(rate.hits for rate in by_kind.values()), sum(rate.total for rate in by_kind.values()))
    return overall, by_kind
