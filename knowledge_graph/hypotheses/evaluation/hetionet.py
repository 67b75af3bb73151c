"""Hetionet's files (Himmelstein and others, 2017; CC0), read as matrices."""

import io
import json
import lzma
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from adapters.tables import decode, read_bytes, read_table, read_text
from domain.errors import InputError, TooLargeError
from knowledge_graph.hypotheses.dwpc import Matrix, Step, adjacency, degree_weighted

MAX_BYTES = 256 * 2**20
_XZ_SIGNATURE = b"\xfd7zXZ"
_COLUMNS = ["source", "metaedge", "target"]
_KINDS = {"Compound": "C", "Disease": "D", "Gene": "G", "Pathway": "PW"}
# Hetionet writes node kinds in capitals and relations in lower case: CbG is compound-binds-gene. ">" marks a direction.
_METAEDGE = re.compile(r"[A-Z]+[a-z]+>?[A-Z]+")
_METAPATH = re.compile(r"[A-Z]+([a-z]+[A-Z]+){1,10}")


@dataclass(frozen=True, slots=True)
class Hetnet:
    """`nodes` numbers the ids of each kind, such as `C`. `edges` is by metaedge, and `gene_ids` by symbol."""

    nodes: Mapping[str, Mapping[str, int]]
    edges: Mapping[str, Sequence[tuple[str, str]]]
    gene_ids: Mapping[str, str] = field(default_factory=dict)

    def adjacency(self, start: str, relation: str, end: str) -> Matrix:
        """In the direction asked for, whichever way the edges are stored."""
        forward = self.edges.get(start + relation + end, ())
        backward = self.edges.get(end + relation + start, ())
        if not forward and not backward:
            raise InputError(f"The graph has no {start}{relation}{end} edges. Give a graph that holds them.")
        rows = self.nodes[start]
        columns = self.nodes[end]
        pairs = chain(forward, ((target, source) for source, target in backward))
        cells = ((rows[source], columns[target]) for source, target in pairs if start != end or source != target)
        return adjacency(cells, (len(rows), len(columns)))

    def metapath(self, abbreviation: str, damping: float) -> list[Step]:
        if not _METAPATH.fullmatch(abbreviation):
            raise InputError(f"{abbreviation[:50]!r} is no metapath. Write one of up to ten steps, such as CbGaD.")
        kinds = re.findall("[A-Z]+", abbreviation)
        relations = re.findall("[a-z]+", abbreviation)
        return [
            Step(start, end, degree_weighted(self.adjacency(start, relation, end), damping))
            for start, relation, end in zip(kinds, relations, kinds[1:], strict=False)
        ]


def read_hetionet(folder: Path, metaedges: Collection[str], optional: Collection[str] = ()) -> Hetnet:
    """The compounds, diseases, genes and pathways of the folder's node table, and the edges of these types."""
    nodes: dict[str, dict[str, int]] = {kind: {} for kind in _KINDS.values()}
    gene_ids = {}
    for row in read_table(_only_file(folder, "nodes"), ["id", "kind"], ["name"]):
        kind = _KINDS.get(row.text("kind"))
        if kind:
            nodes[kind].setdefault(row.text("id"), len(nodes[kind]))
        if kind == "G" and (symbol := row.optional_text("name")):
            gene_ids[symbol] = row.text("id")
    path = _only_file(folder, "edges")
    edges = _read_edges(path, [*metaedges, *optional])
    for metaedge, pairs in edges.items():
        if not pairs and metaedge in metaedges:
            raise InputError(f"{path} has no {metaedge} edges. Give Hetionet's edge table with {', '.join(metaedges)}.")
        start, end = re.split("[a-z]+", metaedge)
        for source, target in pairs:
            if source not in nodes[start] or target not in nodes[end]:
                edge = f"{metaedge} {source[:80]} to {target[:80]}"
                raise InputError(f"{path}: the node table lacks an end of {edge}. Give tables of one release.")
    return Hetnet(nodes, edges, gene_ids)


def read_graph_json(path: Path) -> Hetnet:
    """A graph as hetnetpy saves it, perhaps packed with xz."""
    data = read_bytes(path, MAX_BYTES)
    try:
        if data.startswith(_XZ_SIGNATURE):
            data = lzma.LZMADecompressor().decompress(data, MAX_BYTES + 1)
        if len(data) <= MAX_BYTES:
            return _from_json(decode(data, str(path)))
    except (lzma.LZMAError, json.JSONDecodeError, LookupError, TypeError, RecursionError):
        raise InputError(f"{path} is damaged, or is not a graph in hetnetpy's JSON format. Copy it again.") from None
    raise TooLargeError(f"{path} unpacks to over {MAX_BYTES >> 20} MB. Give a smaller graph.")


def _from_json(text: str) -> Hetnet:
    graph = json.loads(text)
    abbreviations = graph["kind_to_abbrev"]
    nodes: dict[str, dict[str, int]] = {}
    for node in graph["nodes"]:
        numbers = nodes.setdefault(abbreviations[node["kind"]], {})
        numbers.setdefault(str(node["identifier"]), len(numbers))
    edges: dict[str, list[tuple[str, str]]] = {}
    for edge in graph["edges"]:
        start = abbreviations[edge["source_id"][0]]
        end = abbreviations[edge["target_id"][0]]
        source = str(edge["source_id"][1])
        target = str(edge["target_id"][1])
        if source not in nodes[start] or target not in nodes[end]:
            raise LookupError(source, target)
        edges.setdefault(start + abbreviations[edge["kind"]] + end, []).append((source, target))
    return Hetnet(nodes, edges)


def _only_file(folder: Path, word: str) -> Path:
    visible = folder.glob("[!.~]*")  # not hidden files, nor an office program's lock files
    found = [path for path in visible if word in re.split(r"[\W_]+", path.name.lower())]
    if len(found) != 1:
        raise InputError(
            f"{folder} has {len(found)} files with `{word}` in their name. "
            "Give a folder with one hetionet-v1.0-nodes.tsv and one hetionet-v1.0-edges.sif.gz."
        )
    return found[0]


def _read_edges(path: Path, metaedges: Collection[str]) -> dict[str, list[tuple[str, str]]]:
    """The published table has 2.25 million rows, more than `read_table` takes, so its own layout is streamed."""
    edges: dict[str, list[tuple[str, str]]] = {metaedge: [] for metaedge in metaedges}
    header = "\t".join(_COLUMNS).encode() + b"\n"
    if read_bytes(path, MAX_BYTES).startswith(header):
        lines = io.StringIO(read_text(path, MAX_BYTES), newline=None)
        rows = ([cell.strip() for cell in line.split("\t")] for line in lines)
    else:
        rows = ([row.text(name) for name in _COLUMNS] for row in read_table(path, _COLUMNS))
    for cells in filter(any, rows):
        if len(cells) != len(_COLUMNS):
            raise InputError(f"{path} has a row that is not a source, a metaedge and a target. Copy it again.")
        source, metaedge, target = cells
        if metaedge in edges:
            edges[metaedge].append((source, target))
        elif metaedge != "metaedge" and not _METAEDGE.fullmatch(metaedge):
            raise InputError(f"{path}: {metaedge[:50]!r} is no metaedge. Write it as Hetionet does, such as CbG.")
    return edges
