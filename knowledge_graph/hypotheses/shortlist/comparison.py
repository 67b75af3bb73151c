"""Mechanisms against all the conditions: where one condition's evidence could serve another."""

from collections.abc import Mapping

from knowledge_graph.hypotheses.index import hypothesis_index
from knowledge_graph.hypotheses.ranking.facts import MechanismKey
from knowledge_graph.hypotheses.shortlist.filters import ShortlistFilter
from knowledge_graph.hypotheses.shortlist.results import MechanismAcrossConditions, MechanismInCondition
from knowledge_graph.hypotheses.shortlist.selection import Selection
from knowledge_graph.served import ServedGraph

DEFAULT_TOP = 10


def compare_conditions(
    graph: ServedGraph, wanted: ShortlistFilter | None = None, top: int = DEFAULT_TOP
) -> list[MechanismAcrossConditions]:
    """Every mechanism in the `top` of some shortlist. Those that work in one and lead in others come first."""
    index = hypothesis_index(graph)
    applied = (wanted or ShortlistFilter()).applied()
    selections = {condition.slug: Selection(index, condition, applied) for condition in graph.conditions}
    ranks = {slug: {row.key: row.rank for row in selection.rows} for slug, selection in selections.items()}
    leading = {row.key: row.drug_ids for selection in selections.values() for row in selection.rows[:top]}

    found = []
    for key, drug_ids in leading.items():
        cells = {slug: _cell(key, selection, ranks[slug]) for slug, selection in selections.items()}
        name = index.mechanisms.name(key, drug_ids)
        across = MechanismAcrossConditions(
            id=name.id,
            mechanism=name.name,
            genes=name.symbols,
            action=name.effect,
            works_in=tuple(slug for slug, cell in cells.items() if cell.works_here),
            lead_in=tuple(
                slug for slug, cell in cells.items() if cell.rank and cell.rank <= top and not cell.works_here
            ),
            conditions=cells,
        )
        found.append(across)
    return sorted(found, key=_place)


def _cell(key: MechanismKey, selection: Selection, ranks: Mapping[MechanismKey, int]) -> MechanismInCondition:
    return MechanismInCondition(
        rank=ranks.get(key),
        left_out=selection.mechanisms_left_out.get(key),
        standard_care=key in selection.standard_care,
        works_here=key in selection.working,
    )


def _place(across: MechanismAcrossConditions) -> tuple[bool, int, int, str]:
    could_transfer = bool(across.works_in and across.lead_in)
    best_rank = min(cell.rank for cell in across.conditions.values() if cell.rank)
    return not could_transfer, -len(across.works_in) - len(across.lead_in), best_rank, across.id
