"""The rubric's rules, applied to the served signals."""

from collections import Counter
from dataclasses import dataclass

from domain.paging import Page
from domain.signals import Arm
from knowledge_graph.service import Service
from scoring.audit import ScoreDisagreement, checkable, disagreements


@dataclass(frozen=True)
class ScoreAudit(Page[ScoreDisagreement]):
    """A reading is unchecked where the claims and documents under it were not imported."""

    by_rule: dict[str, int]
    readings_checked: int
    readings_unchecked: int
    published_caps: int


def audit_scores(service: Service, condition: str | None = None) -> ScoreAudit:
    """Published caps come first, then the Direct arm, the highest scores first."""
    graph = service.graph()
    slug = graph.conditions.find(condition).slug if condition else None
    signals = [graded for graded in graph.signals if slug in (None, graded.condition.slug)]
    items = sorted((item for graded in signals for item in disagreements(graded, graph.documents)), key=_rank)
    checked = [
        bool(checkable(graded, reading, graph.documents)) for graded in signals for reading in graded.signal.readings
    ]
    return ScoreAudit(
        items=items,
        total=len(items),
        limit=len(items),
        offset=0,
        by_rule=dict(Counter(str(item.rule) for item in items).most_common()),
        readings_checked=sum(checked),
        readings_unchecked=checked.count(False),
        published_caps=sum(graded.signal.published_cap is not None for graded in signals),
    )


def _rank(item: ScoreDisagreement) -> tuple[int, float, str, str]:
    return [None, *Arm].index(item.arm), -(item.score or 0), item.signal_id, item.aspect or ""
