"""KGX TSV: the part of the graph that has identifiers which Biolink knows, with signals as drug-condition edges."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

from domain.grades import GradedSignal
from domain.graph import Label
from domain.identifiers import signal_curie
from domain.resolution import EntityKind
from domain.support import CAVEAT
from knowledge_graph.exports import records
from knowledge_graph.exports.kgx_provenance import NOT_PROVIDED, WHEL_GRAPH, provenance
from knowledge_graph.exports.kgx_qualifiers import QUALIFIER_COLUMNS, qualifiers
from knowledge_graph.exports.records import Properties
from knowledge_graph.served import ServedGraph
from knowledge_graph.signals.rows import support_cells

NODES_FILE = "nodes.tsv"
EDGES_FILE = "edges.tsv"

_NODE_COLUMNS = ("id", "category", "name", "provided_by", "synonym", "xref", "full_name", "license")
_EDGE_COLUMNS = (
    "id",
    "subject",
    "predicate",
    "object",
    "category",
    "knowledge_level",
    "agent_type",
    "primary_knowledge_source",
    "aggregator_knowledge_source",
    "description",
    "license",
)
_SUPPORT_COLUMNS = ("tag", "level", "basis", "circular", "direction", "direction_reasons", "supplied_by", "warnings")
_SIGNAL_COLUMNS = ("tier", "score", "notices", "validation_status", "headline_aspect", *_SUPPORT_COLUMNS)
_ASSOCIATION = "biolink:Association"
# Our own properties have this prefix, since Biolink gives other meanings to `source`, `score` and `stage`.
_OURS = "whel_"
_UNPREFIXED = frozenset({"id", "licence", "managed_by"})
_BIOLOGY = frozenset({Label.DRUG, Label.GENE, Label.CONDITION, Label.PATHWAY})
# KGX has no quoting, so a cell cannot hold what would end it.
_BREAKS = re.compile(r"[\x00-\x1f\x7f\x85\u2028\u2029]+")


def write_kgx(graph: ServedGraph, folder: Path) -> dict[str, int]:
    """Returns how many of each thing were left out."""
    exported_ids: dict[str, str] = {}
    left_out: Counter[str] = Counter()
    _write(folder / NODES_FILE, _NODE_COLUMNS, _nodes(graph, exported_ids, left_out))
    declared = {name for kind in graph.snapshot.manifest.schema.edges for name in kind.properties}
    own_columns = ["type", *sorted((declared | set(_SIGNAL_COLUMNS)) - _UNPREFIXED)]
    columns = [*_EDGE_COLUMNS, *(_OURS + name for name in own_columns), *QUALIFIER_COLUMNS]
    _write(folder / EDGES_FILE, columns, chain(_edges(graph, exported_ids, left_out), _signals(graph, left_out)))
    return dict(left_out)


def signals_left_out(graph: ServedGraph) -> dict[str, int]:
    """By reason. A class's signal is not exported for its members, since its evidence is not about each of them."""
    return dict(Counter(filter(None, map(_why_left_out, graph.signals))))


def _why_left_out(graded: GradedSignal) -> str | None:
    resolution = graded.resolution
    if resolution.kind is EntityKind.DRUG:
        return None
    return (resolution.kind or resolution.status).value


def _nodes(graph: ServedGraph, exported_ids: dict[str, str], left_out: Counter[str]) -> Iterator[Properties]:
    """Notes each node's id in the export in `exported_ids`."""
    written = set()
    for kind, row in records.nodes(graph.snapshot):
        curie = _curie(kind.name, row)
        if curie is None:
            if kind.name != Label.SIGNAL:  # a signal becomes an edge
                left_out[f"{kind.name} nodes"] += 1
            continue
        exported_ids[row["id"]] = curie
        if curie not in written:  # two spellings of an adverse event may share a code
            written.add(curie)
            yield row | {
                "id": curie,
                "category": kind.biolink,
                "provided_by": WHEL_GRAPH,
                "synonym": row.get("synonyms"),
                "xref": row.get("xrefs") or row.get("other_ids"),
                "license": row["licence"],
            }


def _curie(label: str, node: Properties) -> str | None:
    if label in _BIOLOGY:
        return str(node["id"])
    return f"MEDDRA:{node['meddra_code']}" if node.get("meddra_code") else None


def _edges(graph: ServedGraph, exported_ids: Mapping[str, str], left_out: Counter[str]) -> Iterator[Properties]:
    for kind, start, end, row in records.edges(graph.snapshot):
        if start in exported_ids and end in exported_ids:
            yield {
                "id": row["id"],
                "subject": exported_ids[start],
                "predicate": kind.biolink,
                "object": exported_ids[end],
                "category": _ASSOCIATION,
                "license": row["licence"],
                **provenance(kind, row),
                **qualifiers(graph, kind.name, start, row),
                **_prefixed(row | {"type": kind.name}),
            }
        elif kind.start != Label.SIGNAL:
            left_out[f"{kind.name} edges"] += 1


def _signals(graph: ServedGraph, left_out: Counter[str]) -> Iterator[Properties]:
    """A signal may be about harm or show no benefit, so its predicate says no more than `related_to`."""
    for graded in graph.signals:
        if _why_left_out(graded):
            left_out["signals that name no single drug"] += 1
            continue
        cells = support_cells(graph.support_of(graded))
        grade = {
            "type": Label.SIGNAL,
            "tier": graded.headline.tier,
            "score": graded.headline.score,
            "notices": graded.notices,
            "validation_status": graded.headline.validation_status,
            "headline_aspect": graded.headline_aspect,
        }
        yield {
            "id": signal_curie(graded.signal.id),
            "subject": graded.resolution.ids[0],
            "predicate": "biolink:related_to",
            "object": graded.condition.id,
            "category": _ASSOCIATION,
            "primary_knowledge_source": WHEL_GRAPH,
            "knowledge_level": NOT_PROVIDED,
            "agent_type": "text_mining_agent" if graded.claims else NOT_PROVIDED,
            "description": f"A repurposing signal, not a recommendation. {CAVEAT}",
            **_prefixed(grade | {name: cells[name] for name in _SUPPORT_COLUMNS}),
        }


def _prefixed(own: Mapping[str, object]) -> Properties:
    return {_OURS + name: value for name, value in own.items()}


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
