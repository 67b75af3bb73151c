"""KGX TSV: the part of the graph that has identifiers which Biolink knows, with signals as drug-condition edges."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

from domain.graph import Label
from domain.identifiers import signal_curie
from domain.resolution import EntityKind
from domain.support import CAVEAT
from knowledge_graph.exports import records
from knowledge_graph.exports.kgx_provenance import NOT_PROVIDED, WHEL_GRAPH, provenance
from knowledge_graph.exports.records import Properties
from knowledge_graph.served import ServedGraph

NODES_FILE, EDGES_FILE = "nodes.tsv", "edges.tsv"

_NODE_COLUMNS = ("id", "category", "name", "provided_by", "synonym", "xref", "full_name", "license")
_EDGE_COLUMNS = (
    *("id", "subject", "predicate", "object", "category", "knowledge_level", "agent_type"),
    *("primary_knowledge_source", "aggregator_knowledge_source", "description", "license"),
)
_SIGNAL_COLUMNS = (
    "tier",
    "score",
    "notices",
    "validation_status",
    "headline_aspect",
    "tag",
    "level",
    "basis",
    "circular",
)
# Our own properties have this prefix, since Biolink gives other meanings to `source`, `score` and `stage`.
_OURS = "whel_"
_UNPREFIXED = frozenset({"id", "licence", "managed_by"})
_BIOLOGY = frozenset({Label.DRUG, Label.GENE, Label.CONDITION, Label.PATHWAY})
# KGX has no quoting, so a cell cannot hold what would end it.
_BREAKS = re.compile(r"[\x00-\x1f\x7f\x85\u2028\u2029]+")


def write_kgx(graph: ServedGraph, folder: Path) -> dict[str, int]:
    """Returns how many of each thing were left out."""
    ids: dict[str, str] = {}
    left_out: Counter[str] = Counter()
    _write(folder / NODES_FILE, _NODE_COLUMNS, _nodes(graph, ids, left_out))
    declared = {name for kind in graph.snapshot.manifest.schema.edges for name in kind.properties}
    own = ["type", *sorted((declared | set(_SIGNAL_COLUMNS)) - _UNPREFIXED)]
    columns = [*_EDGE_COLUMNS, *(_OURS + name for name in own)]
    _write(folder / EDGES_FILE, columns, chain(_edges(graph, ids, left_out), _signals(graph, left_out)))
    return dict(left_out)


def _nodes(graph: ServedGraph, ids: dict[str, str], left_out: Counter[str]) -> Iterator[Properties]:
    """Notes each node's exported id in `ids`."""
    written = set()
    for kind, row in records.nodes(graph.snapshot):
        if kind.name in _BIOLOGY or row.get("meddra_code"):
            curie = ids[row["id"]] = row["id"] if kind.name in _BIOLOGY else f"MEDDRA:{row['meddra_code']}"
            if curie not in written:
                written.add(curie)
                yield row | {
                    "id": curie,
                    "category": kind.biolink,
                    "provided_by": WHEL_GRAPH,
                    "synonym": row.get("synonyms"),
                    "xref": row.get("xrefs") or row.get("other_ids"),
                    "license": row["licence"],
                }
        elif kind.name != Label.SIGNAL:
            left_out[f"{kind.name} nodes"] += 1


def _edges(graph: ServedGraph, ids: Mapping[str, str], left_out: Counter[str]) -> Iterator[Properties]:
    for kind, start, end, row in records.edges(graph.snapshot):
        if start in ids and end in ids:
            yield _association(row["id"], ids[start], kind.biolink, ids[end], row | {"type": kind.name}) | {
                **provenance(kind.name, row),
                "license": row["licence"],
            }
        elif kind.start != Label.SIGNAL:
            left_out[f"{kind.name} edges"] += 1


def _signals(graph: ServedGraph, left_out: Counter[str]) -> Iterator[Properties]:
    """A signal may be about harm or show no benefit, so its predicate says no more than `related_to`."""
    for graded in graph.signals:
        if graded.resolution.kind is not EntityKind.DRUG:
            left_out["signals that name no single drug"] += 1
            continue
        support, headline = graph.support_of(graded), graded.headline
        grade = headline.tier, headline.score, graded.notices, headline.validation_status, graded.headline_aspect
        ruling = support.tag, support.level, support.basis, support.circular
        own = dict(zip(_SIGNAL_COLUMNS, (*grade, *ruling), strict=True), type=Label.SIGNAL)
        ends = graded.resolution.ids[0], "biolink:related_to", graded.condition.id
        yield _association(signal_curie(graded.signal.id), *ends, own) | {
            "primary_knowledge_source": WHEL_GRAPH,
            "knowledge_level": NOT_PROVIDED,
            "agent_type": "text_mining_agent" if graded.claims else NOT_PROVIDED,
            "description": f"A repurposing signal, not a recommendation. {CAVEAT}",
        }


def _association(edge_id: str, subject: str, predicate: str, target: str, own: Properties) -> Properties:
    core = {"id": edge_id, "subject": subject, "predicate": predicate, "object": target}
    return core | {"category": "biolink:Association"} | {_OURS + name: value for name, value in own.items()}


def _write(path: Path, columns: Sequence[str], rows: Iterable[Properties]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write("\t".join(columns) + "\n")
        file.writelines("\t".join(_cell(row.get(name)) for name in columns) + "\n" for row in rows)


def _cell(value: object) -> str:
    if isinstance(value, list | tuple):
        return "|".join(map(_cell, value))
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else _BREAKS.sub(" ", str(value)).replace("|", "\N{BROKEN BAR}")
