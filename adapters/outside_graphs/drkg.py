"""DRKG's triples, and lists of its compound-gene or disease-gene pairs that have lost their relation."""

import re
from collections.abc import Iterable

from adapters.outside_graphs.files import InputFile
from adapters.outside_graphs.graph import HEAD_SHIFT, GraphBuilder, Relation, Release, points_backwards
from domain.outside_graphs import Contents, Meaning, Node, NodeKind, Source, curie

RELEASE = Release(rows=5_874_261, edges=5_874_261)

_UNLABELLED = "unlabelled"
_KINDS = {"Compound": NodeKind.DRUG, "Gene": NodeKind.GENE, "Disease": NodeKind.DISEASE}
_ENTITY = r'[ "]*[A-Z][A-Za-z ]{1,30}::'
# Hetionet's own edge file has the same entities, but no "::" in its relations.
_ROWS = {
    mark: re.compile(rf'(?m)^{_ENTITY}[^{mark}\n]*{mark}(?:[^{mark}\n]*::[^{mark}\n]+{mark}{_ENTITY}|[ "]*Gene::)')
    for mark in "\t,;"
}

# By the first two parts of a relation's label. What is not listed is RELATED: enzymes, carriers, expression.
_DRUG_DISEASE = {
    "DRUGBANK::treats": (Meaning.INDICATION, "treats, by DrugBank"),
    "Hetionet::CtD": (Meaning.INDICATION, "treats, by Hetionet"),
    "Hetionet::CpD": (Meaning.INDICATION, "palliates, by Hetionet"),
    "GNBR::T": (Meaning.REPORTED_TREATMENT, "treatment or therapy"),
    "GNBR::Pa": (Meaning.REPORTED_TREATMENT, "alleviates"),
    "GNBR::Pr": (Meaning.REPORTED_TREATMENT, "prevents or suppresses"),
    "GNBR::Sa": (Meaning.SIDE_EFFECT, "side effect or adverse event"),
    "GNBR::J": (Meaning.RELATED, "role in pathogenesis"),
    "GNBR::Mp": (Meaning.RELATED, "biomarker of progression"),
    "GNBR::C": (Meaning.RELATED, "inhibits cell growth"),
}
_TARGETING = {
    "DRUGBANK::target": "target",
    "Hetionet::CbG": "binds",
    "GNBR::A+": "activates (text-mined)",
    "GNBR::A-": "blocks (text-mined)",
    "GNBR::B": "binds (text-mined)",
    "GNBR::N": "inhibits (text-mined)",
    "INTACT::DIRECT INTERACTION": "direct interaction",
    "bioarx::DrugHumGen": "interacts",
}
_GENE_DISEASE = {
    "Hetionet::DaG": "associated",
    "Hetionet::DuG": "upregulated in the disease",
    "Hetionet::DdG": "downregulated in the disease",
    "GNBR::D": "drug target (text-mined)",
    "GNBR::G": "promotes progression (text-mined)",
    "GNBR::J": "role in pathogenesis (text-mined)",
    "GNBR::L": "improperly regulated (text-mined)",
    "GNBR::Md": "diagnostic biomarker (text-mined)",
    "GNBR::Te": "possible therapeutic effect (text-mined)",
    "GNBR::U": "causal mutations (text-mined)",
    "GNBR::Ud": "mutations affect the course (text-mined)",
    "GNBR::X": "overexpressed (text-mined)",
    "GNBR::Y": "polymorphisms alter risk (text-mined)",
}


def separator_of_triples(file: InputFile) -> str | None:
    """None unless the file is DRKG's. It has no header, so it is known by its first rows."""
    top = file.text[:4096].replace("\r", "\n")
    return next((separator for separator, row in _ROWS.items() if row.search(top)), None)


def read_drkg(files: Iterable[InputFile]) -> Contents:
    reader = _Reader()
    for file in files:
        reader.read(file)
    return reader.graph.finish()


class _Reader:
    def __init__(self) -> None:
        self.graph = GraphBuilder(Source.DRKG, RELEASE)
        self._nodes: dict[str, tuple[int, NodeKind]] = {}
        self._relations: dict[tuple[str, NodeKind, NodeKind], tuple[int, bool]] = {}

    def read(self, file: InputFile) -> None:
        nodes = self._nodes
        relations = self._relations
        append = self.graph.edges.append
        rows = 0
        for line, cells in file.records(separator_of_triples(file) or "\t"):
            try:
                head, label, tail = cells
                x, x_kind = nodes[head]
                y, y_kind = nodes[tail]
                relation, backwards = relations[label, x_kind, y_kind]
            except (KeyError, ValueError):
                if "::" not in "".join(cells):
                    if rows and "".join(cells).strip():  # above the first row it is a title or a header
                        self.graph.rejections.add(file.path.name, "not a triple", " ".join(cells)[:100])
                    continue
                head, label, tail = _triple(file, line, cells)
                if head.endswith("::") or tail.endswith("::"):
                    rows += 1
                    self.graph.rejections.add(file.path.name, "empty id", f"{head} {label} {tail}")
                    continue
                x, x_kind = self._node(head)
                y, y_kind = self._node(tail)
                relation, backwards = self._relation(label, x_kind, y_kind)
            rows += 1
            append(relation | y << HEAD_SHIFT | x if backwards else relation | x << HEAD_SHIFT | y)
            if not rows & 0xFFFF:
                self.graph.check_size()
        self.graph.files.append(file.record(rows))

    def _node(self, entity: str) -> tuple[int, NodeKind]:
        if entity not in self._nodes:
            entity_type, _, local = entity.partition("::")
            kind = _KINDS.get(entity_type.capitalize(), NodeKind.OTHER)
            self._nodes[entity] = self.graph.add_node(Node(kind, entity, entity_type, None, _curies(kind, local))), kind
        return self._nodes[entity]

    def _relation(self, label: str, head: NodeKind, tail: NodeKind) -> tuple[int, bool]:
        """A label's own `Gene:Compound` is not to be trusted: the entities give the direction."""
        key = (label, head, tail)
        if key not in self._relations:
            backwards = points_backwards(head, tail)
            if backwards:
                head, tail = tail, head
            meaning, detail = _meaning(label, head, tail)
            self._relations[key] = self.graph.add_relation(Relation(meaning, head, tail, label, detail)), backwards
        return self._relations[key]


def _triple(file: InputFile, line: int, cells: list[str]) -> tuple[str, str, str]:
    match [cell.strip() for cell in cells if cell.strip()]:
        case [head, label, tail, *notes] if "::" in head and "::" in tail and "::" not in "".join(notes):
            return head, label, tail
        case [head, tail] if head.startswith(("Compound::", "Disease::")) and tail.startswith("Gene::"):
            return head, _UNLABELLED, tail
    raise file.error(line, "expected an entity (Type::id), a relation and an entity. Is the file cut short or damaged?")


def _curies(kind: NodeKind, local: str) -> tuple[str, ...]:
    """An id can be a list: genes joined by `;`, MeSH ids by `|`."""
    parts = re.split("[;|]", local)
    if kind is NodeKind.GENE:
        return tuple(dict.fromkeys(f"NCBIGENE:{part}" for part in parts if part.isdecimal()))
    return () if kind is NodeKind.OTHER else tuple(dict.fromkeys(filter(None, map(curie, parts))))


def _meaning(label: str, head: NodeKind, tail: NodeKind) -> tuple[Meaning, str]:
    origin, _, rest = label.partition("::")
    name = rest.partition(":")[0] or origin  # four labels go on with one colon, not two
    key = f"{origin}::{name}"
    match head, tail:
        case NodeKind.DRUG, NodeKind.DISEASE:
            return _DRUG_DISEASE.get(key, (Meaning.RELATED, name))
        case NodeKind.GENE, NodeKind.DISEASE:
            return Meaning.ASSOCIATED_WITH, _GENE_DISEASE.get(key, name)
        case NodeKind.DRUG, NodeKind.GENE if label == _UNLABELLED:
            return Meaning.UNLABELLED, name
        case NodeKind.DRUG, NodeKind.GENE if key in _TARGETING or (origin == "DGIDB" and name != "OTHER"):
            return Meaning.TARGETS, _TARGETING.get(key, name.lower())
    return Meaning.RELATED, name
