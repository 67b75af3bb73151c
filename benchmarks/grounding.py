"""Choose grounding's thresholds, and measure what each of its rules contributes.

    python -m benchmarks.grounding thresholds FOLDER
    python -m benchmarks.grounding rules FOLDER

FOLDER holds the gold sets. The entailment model's judgements are kept in the workspace, so a second run is quick.
"""

import sys
from collections.abc import Sequence
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.grounding_corruptions import seeded_cases
from graph_service.cli.output import print_table, progress
from knowledge_graph.service import Service
from validation.grounding.evaluation.agreement import accuracy
from validation.grounding.evaluation.gold_sets import Label, read_gold_sets
from validation.grounding.evaluation.measuring import check_gold
from validation.grounding.grounder import Grounder, Source, Summary
from validation.grounding.models import GroundingSettings, open_models, remembered_entailment
from validation.grounding.results import SentenceCheck, Thresholds
from validation.grounding.rules import RULES, Rule

CALIBRATION_PAIRS = 500
CASES_OF_EACH_CHANGE = 30
# Under 0.002 the figure is noise: sentences pass on outcomes that the source never mentions.
ENTAILMENTS = (0.002, 0.003, 0.005, 0.01, 0.02, 0.1, 0.5)
ODDS = (1, 2, 4, 8)
MOST_WRONGLY_PASSED = 0.2
SHOWN = 10


def choose_thresholds(folder: Path) -> None:
    """The best balanced accuracy on both parts of HealthVer that passes few refuted or neutral pairs."""
    pairs = read_gold_sets(folder, held_out=False, sample=CALIBRATION_PAIRS)["HealthVer"]
    pairs += read_gold_sets(folder, held_out=True)["HealthVer"]
    claims = check_gold(Service(), pairs, progress)
    rows = []
    for entailment, odds in product(ENTAILMENTS, ODDS):
        thresholds = Thresholds(entailment=entailment, odds=odds)
        answers = [all(_is_supported(sentence, thresholds) for sentence in claim) for claim in claims]
        result = accuracy(answers, [pair.label for pair in pairs])
        wrongly_passed = [result.passed[label].value or 0 for label in (Label.REFUTES, Label.NEUTRAL)]
        if max(wrongly_passed) <= MOST_WRONGLY_PASSED:
            rows.append((result.balanced_accuracy, entailment, odds, *wrongly_passed))
    headers = ("balanced accuracy", "entailment", "odds", "refuted passed", "neutral passed")
    print_table(headers, sorted(rows, reverse=True)[:SHOWN], "The best settings, from the top")


def measure_rules(folder: Path) -> None:
    gold = read_gold_sets(folder, held_out=True)
    seeded = seeded_cases(folder / "pubmedqa_labelled.json.gz", CASES_OF_EACH_CHANGE)
    variants: dict[str, Sequence[Rule]] = {"all rules": RULES, "no rules": ()}
    for left_out in RULES:
        variants[f"without {left_out.__name__}"] = [rule for rule in RULES if rule is not left_out]
    rows = []
    for name, rules in variants.items():
        progress(name)
        row: list[object] = [name]
        for pairs in (gold["SciFact"], gold["HealthVer"]):
            answers = _passed([(pair.claim, pair.source) for pair in pairs], rules)
            row.append(accuracy(answers, [pair.label for pair in pairs]).balanced_accuracy)
        for cases in seeded.values():
            answers = _passed([(case.sentence, case.source) for case in cases], rules)
            row.append(f"{sum(answers)}/{len(answers)}")
        rows.append(row)
    print_table(("", "SciFact", "HealthVer", *(f"{change} passed" for change in seeded)), rows)


def _is_supported(check: SentenceCheck, thresholds: Thresholds) -> bool:
    if check.entailment is None or check.contradiction is None:
        return check.supported
    reason, _ = thresholds.weigh(
        entailment=check.entailment,
        contradiction=check.contradiction,
        must_follow=check.word_overlap is None,
    )
    return reason.supports


class _RememberedVectors:
    """Each variant of the rules embeds the same texts."""

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return _embedded(tuple(texts))


@cache
def _embedded(texts: tuple[str, ...]) -> NDArray[np.float32]:
    encoder, _ = open_models(GroundingSettings.load())
    return encoder.embed(texts)


def _passed(texts: Sequence[tuple[str, str]], rules: Sequence[Rule]) -> list[bool]:
    grounder = Grounder(_RememberedVectors(), remembered_entailment(Service()), Thresholds(), rules=rules)
    claims = grounder.check([(Summary(claim), Source(source)) for claim, source in texts])
    return [all(sentence.supported for sentence in claim) for claim in claims]


if __name__ == "__main__":
    {"thresholds": choose_thresholds, "rules": measure_rules}[sys.argv[1]](Path(sys.argv[2]))
