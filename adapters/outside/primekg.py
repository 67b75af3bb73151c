"""PrimeKG's kg.csv.

Its ids are bare numbers that collide across types, so a node is its type and its id. Every edge is there twice, once
each way: both rows are turned the same way round, and then are one.
"""

import re
from collections.abc import Iterable

from adapters.outside.files import InputFile
from adapters.outside.graph import HEAD_SHIFT, GraphBuilder, Relation, Release, points_backwards
from domain.outside import Contents, Meaning, Node, NodeKind, Source, curie

RELEASE = Release(rows=8_100_498, edges=4_050_249)

_COLUMNS = ("relation", "display_relation", "x_type", "x_id", "x_name", "y_type", "y_id", "y_name")
_KINDS = {"drug": NodeKind.DRUG, "gene/protein": NodeKind.GENE, "disease": NodeKind.DISEASE}
_MEANINGS = {
    ("indication", NodeKind.DRUG, NodeKind.DISEASE): Meaning.INDICATION,
    ("contraindication", NodeKind.DRUG, NodeKind.DISEASE): Meaning.CONTRAINDICATION,
    ("off-label use", NodeKind.DRUG, NodeKind.DISEASE): Meaning.OFF_LABEL,
    ("disease_protein", NodeKind.GENE, NodeKind.DISEASE): Meaning.ASSOCIATED_WITH,
}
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
    return (found,) if (found := curie(node_id)) else ()


def read_primekg(files: Iterable[InputFile]) -> Contents:
    reader = _Reader()
    for file in files:
        reader.read(file)
    return reader.graph.finish()


class _Reader:
    def __init__(self) -> None:
        self.graph = GraphBuilder(Source.PRIMEKG, RELEASE)
        self._nodes: dict[tuple[str, str], int] = {}
        self._relations: dict[tuple[str, str, str, str], tuple[int, bool | None]] = {}

    def read(self, file: InputFile) -> None:
        nodes, relations, append = self._nodes, self._relations, self.graph.edges.append
        rows = 0
        for _, (label, display, x_type, x_id, x_name, y_type, y_id, y_name) in file.rows(_COLUMNS):
            rows += 1
            try:
                relation, backwards = relations[label, display, x_type, y_type]
                x, y = nodes[x_type, x_id], nodes[y_type, y_id]
            except KeyError:
                if not all(map(str.strip, (label, x_type, x_id, y_type, y_id))):
                    self.graph.rejections.add(file.path.name, "empty relation, type or id", f"{label} {x_id} {y_id}")
                    continue
                relation, backwards = self._relation(label, display, x_type, y_type)
                x, y = self._node(x_type, x_id, x_name), self._node(y_type, y_id, y_name)
            if backwards or (backwards is None and x > y):
                x, y = y, x
            append(relation | x << HEAD_SHIFT | y)
            if not rows & 0xFFFF:
                self.graph.check_size()
        self.graph.files.append(file.record(rows))

    def _relation(self, label: str, display: str, x_type: str, y_type: str) -> tuple[int, bool | None]:
        """The relation's number, and whether such a row points backwards: None between two nodes of one type."""
        key = label, display, x_type, y_type
        label, display, x_type, y_type = (text.strip().lower() for text in key)
        head, tail = _KINDS.get(x_type, NodeKind.OTHER), _KINDS.get(y_type, NodeKind.OTHER)
        backwards = None if x_type == y_type else x_type > y_type if head is tail else points_backwards(head, tail)
        if backwards:
            head, tail = tail, head
        meaning = _MEANINGS.get((label, head, tail), Meaning.RELATED)
        if (label, head, tail) == ("drug_protein", NodeKind.DRUG, NodeKind.GENE):
            # The others are the enzymes, transporters and carriers that handle the drug.
            meaning = {"target": Meaning.TARGETS, "": Meaning.UNLABELLED}.get(display, Meaning.RELATED)
        relation = Relation(meaning, head, tail, label, display or label)
        return self._relations.setdefault(key, (self.graph.add_relation(relation), backwards))

    def _node(self, written_type: str, written_id: str, name: str) -> int:
        node_type, node_id = key = written_type.strip().lower(), bare_id(written_id)
        if key not in self._nodes:
            kind = _KINDS.get(node_type, NodeKind.OTHER)
            unique_id = f"{node_type}:{node_id}" if kind is NodeKind.OTHER else node_id
            node = Node(kind, unique_id, node_type, name.strip() or None, _curies(kind, node_id))
            self._nodes[key] = self.graph.add_node(node)
        return self._nodes.setdefault((written_type, written_id), self._nodes[key])


def _curies(kind: NodeKind, node_id: str) -> tuple[str, ...]:
    if kind is NodeKind.DISEASE:
        return disease_curies(node_id)
    found = {NodeKind.GENE: curie(f"NCBIGene:{node_id}"), NodeKind.DRUG: curie(node_id)}.get(kind)
    return (found,) if found else ()
