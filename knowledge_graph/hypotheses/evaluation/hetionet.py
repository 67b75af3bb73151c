"""Hetionet's files (Himmelstein and others, 2017; CC0), read as matrices."""

import csv
import io
import json
import lzma
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from adapters.tables import decode, read_bytes, read_table, read_text
from domain.errors import InputError, TooLargeError
from knowledge_graph.hypotheses.dwpc import Matrix, Step, adjacency, degree_weighted

_MAX_BYTES = 256 * 2**20
_COLUMNS = ["source", "metaedge", "target"]
_KINDS = {"Compound": "C", "Disease": "D", "Gene": "G", "Pathway": "PW"}
_METAEDGE = re.compile(r"[A-Z]+[a-z]+>?[A-Z]+")
_METAPATH = re.compile(r"[A-Z]+([a-z]+[A-Z]+){1,10}")


@dataclass(frozen=True, slots=True)
class Hetnet:
    """`nodes` numbers the ids of each kind, such as `C`. `edges` is by metaedge, such as `CbG`."""

    nodes: Mapping[str, Mapping[str, int]]
    edges: Mapping[str, Sequence[tuple[str, str]]]

    def adjacency(self, start: str, relation: str, end: str) -> Matrix:
        """In the direction asked for, whichever way the edges are stored."""
        forward, backward = self.edges.get(start + relation + end, ()), self.edges.get(end + relation + start, ())
        if not forward and not backward:
            raise InputError(f"The graph has no {start}{relation}{end} edges. Give a graph that holds them.")
        rows, columns = self.nodes[start], self.nodes[end]
        pairs = chain(forward, ((target, source) for source, target in backward))
        return adjacency(((rows[a], columns[b]) for a, b in pairs if start != end or a != b), (len(rows), len(columns)))

    def metapath(self, abbreviation: str, damping: float) -> list[Step]:
        if not _METAPATH.fullmatch(abbreviation):
            raise InputError(f"{abbreviation[:50]!r} is no metapath. Write one of up to ten steps, such as CbGaD.")
        parts = re.findall(r"[A-Z]+|[a-z]+", abbreviation)
        return [
            Step(start, end, degree_weighted(self.adjacency(start, relation, end), damping))
            for start, relation, end in zip(parts[::2], parts[1::2], parts[2::2], strict=False)
        ]


def read_hetionet(folder: Path, metaedges: Collection[str]) -> Hetnet:
    """The compounds, diseases, genes and pathways of the folder's node table, and the edges of these types."""
    nodes: dict[str, dict[str, int]] = {kind: {} for kind in _KINDS.values()}
    for row in read_table(_only(folder, "nodes"), ["id", "kind"]):
        if kind := _KINDS.get(row.text("kind")):
            nodes[kind].setdefault(row.text("id"), len(nodes[kind]))
    edges = _read_edges(path := _only(folder, "edges"), metaedges)
    for metaedge, pairs in edges.items():
        if not pairs:
            raise InputError(f"{path} has no {metaedge} edges. Give Hetionet's edge table with {', '.join(metaedges)}.")
        start, end = re.split("[a-z]+", metaedge)
        if stray := next((pair for pair in pairs if pair[0] not in nodes[start] or pair[1] not in nodes[end]), None):
            said = " to ".join(node[:80] for node in stray)
            raise InputError(f"{path}: the node table lacks an end of {metaedge} {said}. Give tables of one release.")
    return Hetnet(nodes, edges)


def read_graph_json(path: Path) -> Hetnet:
    """A graph as hetnetpy saves it, perhaps packed with xz."""
    data = read_bytes(path, _MAX_BYTES)
    try:
        if data.startswith(b"\xfd7zXZ"):
            data = lzma.LZMADecompressor().decompress(data, _MAX_BYTES + 1)
        if len(data) <= _MAX_BYTES:
            return _from_json(decode(data, str(path)))
    except (lzma.LZMAError, json.JSONDecodeError, LookupError, TypeError, RecursionError):
        raise InputError(f"{path} is damaged, or is not a graph in hetnetpy's JSON format. Copy it again.") from None
    raise TooLargeError(f"{path} unpacks to over {_MAX_BYTES >> 20} MB. Give a smaller graph.")


def _from_json(text: str) -> Hetnet:
    graph = json.loads(text)
    short = graph["kind_to_abbrev"]
    nodes: dict[str, dict[str, int]] = {}
    for node in graph["nodes"]:
        numbers = nodes.setdefault(short[node["kind"]], {})
        numbers.setdefault(str(node["identifier"]), len(numbers))
    edges: dict[str, list[tuple[str, str]]] = {}
    for edge in graph["edges"]:
        (start, source), (end, target) = ((short[edge[k][0]], str(edge[k][1])) for k in ("source_id", "target_id"))
        if source not in nodes[start] or target not in nodes[end]:
            raise LookupError(source, target)
        edges.setdefault(start + short[edge["kind"]] + end, []).append((source, target))
    return Hetnet(nodes, edges)


def _only(folder: Path, part: str) -> Path:
    found = [path for path in folder.glob("[!.~]*") if part in re.split(r"[\W_]+", path.name.lower())]
    if len(found) != 1:
        raise InputError(
            f"{folder} has {len(found)} files with `{part}` in their name. "
            "Give a folder with one hetionet-v1.0-nodes.tsv and one hetionet-v1.0-edges.sif.gz."
        )
    return found[0]


def _read_edges(path: Path, metaedges: Collection[str]) -> dict[str, list[tuple[str, str]]]:
    """The published table has 2.25 million rows, more than `read_table` takes, so its own layout is streamed."""
    edges: dict[str, list[tuple[str, str]]] = {metaedge: [] for metaedge in metaedges}
    header = "\t".join(_COLUMNS).encode() + b"\n"
    if read_bytes(path, _MAX_BYTES).startswith(header):
        lines = io.StringIO(read_text(path, _MAX_BYTES), newline=None)
        rows = ([cell.strip() for cell in cells] for cells in csv.reader(lines, delimiter="\t"))
    else:
        rows = ([row.text(name) for name in _COLUMNS] for row in read_table(path, _COLUMNS))
    try:
        for source, metaedge, target in filter(any, rows):
            if metaedge in edges:
                edges[metaedge].append((source, target))
            elif metaedge != "metaedge" and not _METAEDGE.fullmatch(metaedge):
                raise InputError(f"{path}: {metaedge[:50]!r} is no metaedge. Write it as Hetionet does, such as CbG.")
    except InputError:
        raise
    except (ValueError, csv.Error):
        raise InputError(f"{path} has a row that is not a source, a metaedge and a target. Copy it again.") from None
    return edges
