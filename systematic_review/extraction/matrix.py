"""The trials-by-outcomes matrix, and the quality of all that it holds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from statistics import fmean

from systematic_review.extraction.cells import Cell, Status
from systematic_review.extraction.outcomes import Outcome
from systematic_review.extraction.quality import Quality


@dataclass(frozen=True, slots=True)
class MatrixRow:
    """`cells` follow the outcomes. `may_pool` is false if a person took the trial out of pooling."""

    trial: str
    label: str
    may_pool: bool
    cells: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Matrix:
    """`quality` and `confidence` are means over the cells that have an extraction standing or proposed."""

    outcomes: tuple[Outcome, ...]
    rows: tuple[MatrixRow, ...]
    statuses: dict[Status, int]
    quality: Quality | None
    confidence: float | None

    @property
    def cells(self) -> list[tuple[MatrixRow, Cell]]:
        return [(row, cell) for row in self.rows for cell in row.cells]


def matrix_of(outcomes: Sequence[Outcome], rows: Sequence[MatrixRow]) -> Matrix:
    cells = [cell for row in rows for cell in row.cells]
    counts = Counter(cell.status for cell in cells)
    chosen = [cell.chosen for cell in cells if cell.chosen]
    scores = zip(*(astuple(candidate.quality) for candidate in chosen), strict=True)
    return Matrix(
        outcomes=tuple(outcomes),
        rows=tuple(rows),
        statuses={status: counts[status] for status in Status},
        quality=Quality(*map(fmean, scores)) if chosen else None,
        confidence=fmean(candidate.confidence for candidate in chosen) if chosen else None,
    )
