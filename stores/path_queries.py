"""Cypher that returns an answer's paths, in their order. It takes no parameters, so that it can be pasted anywhere."""

from collections.abc import Sequence
from decimal import Decimal

from domain.graph import OWNER, OWNER_PROPERTY
from domain.support import Level, Thresholds

_DRUG = "d.name AS drug, t.action_type AS action_type, t.mechanism AS mechanism, g.name AS target"


def path_query(level: Level, drug_ids: Sequence[str], condition_id: str, thresholds: Thresholds, limit: int) -> str:
    ends = f"WHERE d.id IN [{', '.join(map(_text, drug_ids))}] AND c.id = {_text(condition_id)}"
    if level is Level.TARGET:
        # An association from a knowledge table may have no score, and then counts at this level only.
        return (
            "MATCH (d:Drug)-[t:TARGETS]->(g:Gene)-[a:ASSOCIATED_WITH]->(c:Condition)\n"
            f"{ends} AND (a.score >= {_number(thresholds.min_score)} OR a.score IS NULL)\n"
            f"  AND {_ours('t', 'a')}\n"
            f"RETURN {_DRUG}, a.score AS score\n"
            f"ORDER BY coalesce(a.score, 0.0) DESC, t.id, a.id LIMIT {limit}"
        )
    if level is Level.INTERACTION:
        most = thresholds.max_partners
        return (
            "MATCH (d:Drug)-[t:TARGETS]->(g:Gene)-[i:INTERACTS_WITH]-(h:Gene)-[a:ASSOCIATED_WITH]->(c:Condition)\n"
            f"{ends} AND a.score >= {_number(thresholds.interaction_min_score)}\n"
            f"  AND g.interaction_count <= {most} AND h.interaction_count <= {most} AND g.id <> h.id\n"
            f"  AND {_ours('t', 'i', 'a')}\n"
            f"RETURN {_DRUG}, h.name AS gene, a.score AS score\n"
            f"ORDER BY a.score DESC, t.id, h.id, a.id LIMIT {limit}"
        )
    return (
        "MATCH (d:Drug)-[t:TARGETS]->(g:Gene)-[i:IN_PATHWAY]->(p:Pathway)<-[j:IN_PATHWAY]-(h:Gene)"
        "-[a:ASSOCIATED_WITH]->(c:Condition)\n"
        f"{ends} AND a.score >= {_number(thresholds.pathway_min_score)}\n"
        f"  AND p.gene_count <= {thresholds.max_pathway_size} AND g.id <> h.id\n"
        f"  AND {_ours('t', 'i', 'j', 'a')}\n"
        f"RETURN {_DRUG}, p.name AS pathway, h.name AS gene, a.score AS score\n"
        f"ORDER BY a.score DESC, p.gene_count, t.id, p.id, h.id, a.id LIMIT {limit}"
    )


def _ours(*relationships: str) -> str:
    """A shared Neo4j may hold other people's relationships of the same types."""
    return " AND ".join(f"{relationship}.{OWNER_PROPERTY} = '{OWNER}'" for relationship in relationships)


def _text(value: str) -> str:
    return "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'"


def _number(value: float) -> str:
    return format(Decimal(repr(value)), "f")
