"""Speed of the sex-equity rules on one core: `python -m benchmarks.sex_equity GOLD_FOLDER`.

Times are CPU times. The odd inputs are each as long as an abstract may be, and are built to make patterns backtrack.
The exit status is 1 if a target is missed.
"""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from domain.articles import Article, ArticleTable, Cell
from domain.publications import Trial
from scoring.sex_equity import Record, assess_record, assess_text
from scoring.sex_equity.evaluation.gold import tagged_abstracts
from scoring.sex_equity.studies import MAX_TEXT_CHARACTERS

ABSTRACTS_A_SECOND = 500
ODD_INPUT_SECONDS = 2.0
ROUNDS = 5

FRAGMENTS = (
    *("a", "1", " ", "\n", "(", ". ", "a-", "1,", "one ", "women ", "12 women, ", "12 women (", "5% women ", "sex "),
    *("male and ", "adjusted for ", "by age, ", "differences in a, b c, ", "not pregnant ", "pregnancy were excluded "),
    *("12 patients (6 men) and ", "women than ", "1 in women ", "METHODS: ", "12M/8F ", "sex was associated with a, "),
    *("mice were excluded from analysis ", "final sample of 12 women "),
)
OPENING = "We enrolled 20 women and men by sex "


def seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def odd_records() -> Iterator[tuple[str, Record]]:
    for fragment in FRAGMENTS:
        for length in (MAX_TEXT_CHARACTERS, 1400, 60):
            sentence = (OPENING + fragment * length)[: length - 2] + ". "
            text = sentence * (MAX_TEXT_CHARACTERS // length)
            yield f"{fragment!r} in sentences of {length:,}", Article(abstract=text)
        yield f"{fragment!r} as criteria", Trial("NCT0", eligibility=fragment * (MAX_TEXT_CHARACTERS // len(fragment)))
    for rows, columns in ((2, 10_000), (10_000, 2), (140, 140)):
        cells = [Cell(row, n, "12 (50)" if n else "Female") for row in range(rows) for n in range(columns)]
        yield f"a table of {rows:,} by {columns:,}", Article(tables=(ArticleTable("Baseline", tuple(cells)),))


def main(gold: Path) -> bool:
    abstracts = [(record.title or "", record.abstract) for record in tagged_abstracts(gold)]
    times = sorted(seconds(lambda: [assess_text(title, text) for title, text in abstracts]) for _ in range(ROUNDS))
    rate = len(abstracts) / times[ROUNDS // 2]
    print(f"{rate:,.0f} abstracts a second (median of {ROUNDS} rounds of {len(abstracts):,})")
    slowest = sorted(((seconds(partial(assess_record, record)), name) for name, record in odd_records()), reverse=True)
    print(f"The slowest of {len(slowest)} odd inputs:")
    for taken, name in slowest[:5]:
        print(f"  {taken:.2f} s  {name}")
    return rate >= ABSTRACTS_A_SECOND and slowest[0][0] <= ODD_INPUT_SECONDS


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(0 if main(Path(sys.argv[1])) else 1)
