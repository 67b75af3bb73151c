"""Cypher that returns an answer's paths. It takes no parameters, so that it can be pasted into either store."""

from collections.abc import Sequence
from decimal import Decimal

from domain.graph import OWNER, OWNER_PROPERTY
from domain.support import Level, Thresholds

_DRUG = "d.name AS drug, t.action_type AS action_type, t.mechanism AS mechanism, g.name AS target"


def path_query(level: Level, drug_ids: Sequence[str], condition_id: str, thresholds: Thresholds, limit: int) -> str:
    ends = f"WHERE d.id IN [{', '.join(map(_text, drug_ids))}] AND c.id = {_text(condition_id)}"
    if level is Level.TARGET:
        return (
            "MATCH (d:Drug)-[t:TARGETS]->(g:Gene)-[a:ASSOCIATED_WITH]->(c:Condition)\n"
            f"{ends} AND a.score >= {_number(thresholds.min_score)}\n"
            f"  AND {_TARGET_EDGES}\n"
            f"RETURN {_DRUG}, a.score AS score\n"
            f"ORDER BY a.score DESC, t.id LIMIT {limit}"
        )
    return (
        "MATCH (d:Drug)-[t:TARGETS]->(g:Gene)-[i:IN_PATHWAY]->(p:Pathway)<-[j:IN_PATHWAY]-(h:Gene)"
        "-[a:ASSOCIATED_WITH]->(c:Condition)\n"
        f"{ends} AND a.score >= {_number(thresholds.pathway_min_score)}\n"
        f"  AND p.gene_count <= {thresholds.max_pathway_size} AND g.id <> h.id\n"
        f"  AND {_PATHWAY_EDGES}\n"
        f"RETURN {_DRUG}, p.name AS pathway, h.name AS gene, a.score AS score\n"
        f"ORDER BY a.score DESC, p.gene_count, t.id, p.id, h.id LIMIT {limit}"
    )


def _ours(variables: str) -> str:
    return " AND ".join(f"{variable}.{OWNER_PROPERTY} = '{OWNER}'" for variable in variables)


_TARGET_EDGES, _PATHWAY_EDGES = _ours("ta"), _ours("tija")


def _text(value: str) -> str:
    return "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'"


def _number(value: float) -> str:
    return format(Decimal(repr(value)), "f")
