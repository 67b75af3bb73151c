"""PrimeKG's kg.csv.

Its ids are bare numbers that collide across types, so a node is its type and its id. Every edge is there twice, once
each way: both rows are turned the same way round, and then are one.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from functools import lru_cache, reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from adapters.outside_graphs.files import InputFile
from adapters.outside_graphs.graph import HEAD_SHIFT, MAX_NODES, GraphBuilder, Relation, Release, points_backwards
from domain.identifiers import fold
from domain.outside_graphs import Contents, Meaning, Node, NodeKind, Source, curie

RELEASE = Release(rows=8_100_498, edges=4_050_249)

_COLUMNS = ("relation", "display_relation", "x_type", "x_id", "x_name", "y_type", "y_id", "y_name")
_REQUIRED = ("relation", "x_type", "x_id", "y_type", "y_id")
_JOINT = "\x1f"
_KINDS = {"drug": NodeKind.DRUG, "gene/protein": NodeKind.GENE, "disease": NodeKind.DISEASE}
_MEANINGS = {
    ("indication", NodeKind.DRUG, NodeKind.DISEASE): Meaning.INDICATION,
    ("contraindication", NodeKind.DRUG, NodeKind.DISEASE): Meaning.CONTRAINDICATION,
    ("off-label use", NodeKind.DRUG, NodeKind.DISEASE): Meaning.OFF_LABEL,
    ("disease_protein", NodeKind.GENE, NodeKind.DISEASE): Meaning.ASSOCIATED_WITH,
}
_OFF_LABEL = re.compile("off.?label(?:.use)?")
_MONDO_NUMBERS = re.compile(r"[0-9]{1,7}(?:_[0-9]{1,7})*")


def bare_id(text: str) -> str:
    """TxGNN and spreadsheets pass ids through floats: 5133 comes back as 5133.0."""
    return text.strip().removesuffix(".0")


def disease_curies(node_id: str) -> tuple[str, ...]:
    """The Mondo ids of a disease node: one, or those of a group's members.

    >>> disease_curies("10079_17831")
    ('MONDO:0010079', 'MONDO:0017831')
    """
    if _MONDO_NUMBERS.fullmatch(node_id):
        return tuple(dict.fromkeys(f"MONDO:{number:0>7}" for number in node_id.split("_")))
    found = curie(node_id)
    return (found,) if found else ()


def read_primekg(files: Iterable[InputFile]) -> Contents:
    reader = _Reader()
    for file in files:
        reader.read(file)
    return reader.graph.finish()


class _Turn(IntEnum):
    """Whether a row points backwards. Between two nodes of one type, the order in which they were met decides."""

    NO = 0
    YES = 1
    BY_NUMBER = 2


class _Reader:
    def __init__(self) -> None:
        self.graph = GraphBuilder(Source.PRIMEKG, RELEASE)
        self._nodes: dict[tuple[str, str], int] = {}
        self._node_number = _cached(self._node)
        self._relation_number = _cached(self._relation)

    def read(self, file: InputFile) -> None:
        rows = 0
        for table in file.text_tables(_COLUMNS):
            rows += len(table)
            usable = reduce(pc.and_, (pc.not_equal(pc.utf8_trim_whitespace(table[name]), "") for name in _REQUIRED))
            for row in table.filter(pc.invert(usable)).to_pylist():
                example = f"{row['relation']} {row['x_id']} {row['y_id']}"
                self.graph.rejections.add(file.path.name, "empty relation, type or id", example)
            table = table.filter(usable)
            if len(table):
                self._add(table)
        self.graph.files.append(file.record(rows))

    def _add(self, table: pa.Table) -> None:
        relation, turn = _mapped(table, ("relation", "display_relation", "x_type", "y_type"), self._relation_number).T
        x = _mapped(table, ("x_type", "x_id", "x_name"), self._node_number)
        y = _mapped(table, ("y_type", "y_id", "y_name"), self._node_number)
        backwards = (turn == _Turn.YES) | ((turn == _Turn.BY_NUMBER) & (x > y))
        edges = relation | np.where(backwards, y, x) << HEAD_SHIFT | np.where(backwards, x, y)
        self.graph.edges.frombytes(edges.tobytes())
        self.graph.check_size()

    def _relation(self, cells: list[str]) -> tuple[int, _Turn]:
        label, display, x_type, y_type = map(_term, cells)
        head = _KINDS.get(x_type, NodeKind.OTHER)
        tail = _KINDS.get(y_type, NodeKind.OTHER)
        backwards = x_type > y_type if head is tail else points_backwards(head, tail)
        if backwards:
            head, tail = tail, head
        meaning = _MEANINGS.get((label, head, tail), Meaning.RELATED)
        if (label, head, tail) == ("drug_protein", NodeKind.DRUG, NodeKind.GENE):
            # The others are the enzymes, transporters and carriers that handle the drug.
            meaning = {"target": Meaning.TARGETS, "": Meaning.UNLABELLED}.get(display, Meaning.RELATED)
        number = self.graph.add_relation(Relation(meaning, head, tail, label, display or label))
        return number, _Turn.BY_NUMBER if x_type == y_type else _Turn(backwards)

    def _node(self, cells: list[str]) -> int:
        node_type = _term(cells[0])
        node_id = bare_id(cells[1])
        key = (node_type, node_id)
        if key not in self._nodes:
            kind = _KINDS.get(node_type, NodeKind.OTHER)
            unique_id = f"{node_type}:{node_id}" if kind is NodeKind.OTHER else node_id
            node = Node(kind, unique_id, node_type, cells[2].strip() or None, _curies(kind, node_id))
            self._nodes[key] = self.graph.add_node(node)
        return self._nodes[key]


def _cached(number_of: Callable[[list[str]], object]) -> Callable[[str], object]:
    return lru_cache(MAX_NODES)(lambda joined: number_of(joined.split(_JOINT)))


def _mapped(table: pa.Table, columns: Sequence[str], number_of: Callable[[str], object]) -> np.ndarray:
    """Each row's number. Python sees a combination of cells once a batch, however often it comes."""
    cells = (pc.replace_substring(table[name], _JOINT, " ") for name in columns)
    joined = pc.binary_join_element_wise(*cells, _JOINT).combine_chunks().dictionary_encode()
    numbers = np.array(list(map(number_of, joined.dictionary.to_pylist())), np.int64)
    return np.asarray(numbers[joined.indices.to_numpy()])


def _term(cell: str) -> str:
    """A retyped "Contraindication." must not be filed among the relations that say nothing."""
    term = fold(cell).strip(". ")
    return "off-label use" if _OFF_LABEL.fullmatch(term) else term


def _curies(kind: NodeKind, node_id: str) -> tuple[str, ...]:
    if kind is NodeKind.DISEASE:
        return disease_curies(node_id)
    found = {NodeKind.GENE: curie(f"NCBIGene:{node_id}"), NodeKind.DRUG: curie(node_id)}.get(kind)
    return (found,) if found else ()
