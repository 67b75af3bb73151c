"""Choose grounding's thresholds on the calibration parts of HealthVer and Citation-Integrity.

    python -m benchmarks.calibrate_grounding FOLDER [PAIRS_OF_EACH_SET]

The choice is the highest mean balanced accuracy among settings that pass at most 10% of the pairs labelled neutral:
those are on the subject and unsupported, as an invented sentence is. SciFact has no calibration part.
"""

import sys
from itertools import product
from pathlib import Path
from statistics import fmean

from graph_service.cli.output import print_table, progress
from knowledge_graph.service import Service
from validation.grounding.evaluation.agreement import accuracy
from validation.grounding.evaluation.gold_sets import Label, read_gold_sets
from validation.grounding.evaluation.measuring import check_gold
from validation.grounding.results import SentenceCheck, Thresholds

# Below 0.02 the odds are noise: they pass sentences on an outcome that the source never mentions.
ENTAILMENTS = (0.02, 0.05, 0.1, 0.2, 0.5)
ODDS = (1, 2, 4)
OVERLAPS = (0, 0.2, 0.3, 0.4, 0.5, 0.6)
MOST_NEUTRAL_PASSED = 0.10
SHOWN = 10


def supported(check: SentenceCheck, thresholds: Thresholds) -> bool:
    if check.entailment is None or check.contradiction is None or check.word_overlap is None:
        return check.supported
    return thresholds.weigh(check.entailment, check.contradiction, check.word_overlap)[0].supports


def main() -> None:
    sets = read_gold_sets(Path(sys.argv[1]), held_out=False, sample=int(sys.argv[2]) if sys.argv[2:] else None)
    checks = {name: check_gold(Service(), pairs, progress) for name, pairs in sets.items()}
    rows = []
    for entailment, odds, overlap in product(ENTAILMENTS, ODDS, OVERLAPS):
        thresholds = Thresholds(entailment=entailment, odds=odds, word_overlap=overlap)
        answers = {name: [all(supported(one, thresholds) for one in claim) for claim in checks[name]] for name in sets}
        results = [accuracy(answers[name], [pair.label for pair in pairs]) for name, pairs in sets.items()]
        neutral = [result.passed[Label.NEUTRAL] for result in results]
        neutral_passed = sum(rate.hits for rate in neutral) / sum(rate.total for rate in neutral)
        scores = [result.balanced_accuracy or 0 for result in results]
        if neutral_passed <= MOST_NEUTRAL_PASSED:
            rows.append((fmean(scores), neutral_passed, entailment, odds, overlap, *scores))
    headers = ("mean", "neutral passed", "entailment", "odds", "word overlap", *sets)
    print_table(headers, sorted(rows, reverse=True)[:SHOWN], "The best settings, from the top")


if __name__ == "__main__":
    main()
