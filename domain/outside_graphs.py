"""Other people's graphs and score tables. Signals are checked against them; nothing of theirs is merged in."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from domain.identifiers import fold, parse_drug_id
from domain.rejections import Rejection

_CURIE = re.compile(r"([A-Z][A-Z0-9.]*)[:_]([A-Z0-9.\-]+)")
_PREFIXES = {"FDASRS": "UNII", "MIM": "OMIM", "MSH": "MESH"}


class Source(StrEnum):
    PRIMEKG = "primekg"
    DRKG = "drkg"
    TXGNN = "txgnn"
    MATRIX = "matrix"

    @property
    def label(self) -> str:
        return {"primekg": "PrimeKG", "txgnn": "TxGNN"}.get(self, self.upper())

    @property
    def is_graph(self) -> bool:
        return self in (Source.PRIMEKG, Source.DRKG)


class NodeKind(StrEnum):
    """The node tables of a store. An edge between two kinds points from the earlier to the later."""

    DRUG = "Drug"
    GENE = "Gene"
    DISEASE = "Disease"
    OTHER = "Other"


class Meaning(StrEnum):
    """The relationship tables of a store: what a source's own relation says."""

    CONTRAINDICATION = "CONTRAINDICATION"
    SIDE_EFFECT = "SIDE_EFFECT"
    INDICATION = "INDICATION"
    OFF_LABEL = "OFF_LABEL"
    REPORTED_TREATMENT = "REPORTED_TREATMENT"
    TARGETS = "TARGETS"
    UNLABELLED = "UNLABELLED"
    ASSOCIATED_WITH = "ASSOCIATED_WITH"
    RELATED = "RELATED"
    SCORED = "SCORED"


class Outcome(StrEnum):
    """What a source says of a drug and a condition. Of several, the first heads the answer: harm before all else."""

    CONTRAINDICATION = "contraindication"
    INDICATION = "indication"
    OFF_LABEL = "off_label"
    SIDE_EFFECT = "side_effect"
    REPORTED_TREATMENT = "reported_treatment"
    SHARED_GENE = "shared_gene"
    SCORE = "score"
    UNLABELLED_GENE = "unlabelled_gene"
    OTHER_RELATION = "other_relation"
    NOTHING = "nothing"


class Absence(StrEnum):
    """Why a source says nothing. Only `no_edge` means that it knows both ends and does not join them."""

    UNREADABLE = "unreadable"
    NOT_A_DRUG = "not_a_drug"
    UNRESOLVED = "unresolved"
    CONDITION_UNMAPPED = "condition_unmapped"
    CONDITION_ABSENT = "condition_absent"
    SCORES_NOT_KEPT = "scores_not_kept"
    DRUG_UNMAPPED = "drug_unmapped"
    NOT_IN_SAMPLE = "not_in_sample"
    NOT_SCORED = "not_scored"
    DRUG_ABSENT = "drug_absent"
    NO_EDGE = "no_edge"


@dataclass(frozen=True, slots=True)
class Node:
    """`id` and `type` are the source's own. `curies` has several entries for a grouped disease or a list of genes.

    `scores` counts a disease's scores in a score table, whether or not they were kept.
    """

    kind: NodeKind
    id: str
    type: str
    name: str | None = None
    curies: tuple[str, ...] = ()
    scores: int = 0


@dataclass(frozen=True, slots=True)
class Edge:
    """`relation` is the source's own label, and `detail` says it in words."""

    meaning: Meaning
    head: str
    tail: str
    relation: str
    detail: str


@dataclass(frozen=True, slots=True)
class Score:
    """`rank` counts from the best, among what `ranked_among` says. A lower `quantile_rank` is better.

    `known` is true for a pair that the model was told about, whose score is therefore no prediction.
    """

    value: float | None
    rank: int | None = None
    rank_of: int | None = None
    ranked_among: str | None = None
    quantile_rank: float | None = None
    known: bool | None = None


@dataclass(frozen=True, slots=True)
class LoadedFile:
    name: str
    sha256: str
    rows: int


@dataclass(frozen=True, slots=True)
class Manifest:
    """What a store was made from. Only a `complete` one can show that something is absent upstream."""

    source: Source
    files: tuple[LoadedFile, ...]
    complete: bool
    completeness: str
    nodes: dict[str, int]
    edges: dict[str, int]
    repeated_rows: int
    rejections: tuple[Rejection, ...]
    rows_not_kept: int = 0
    loaded_at: str = ""


@dataclass(frozen=True, slots=True)
class EdgeBatch:
    """`table` is an Arrow table: the ids of head and tail, then the relationship's properties."""

    meaning: Meaning
    head: NodeKind
    tail: NodeKind
    table: Any


@dataclass(frozen=True, slots=True)
class Contents:
    """A source on its way from its reader to its store. `edges` can be gone through once."""

    manifest: Manifest
    nodes: Sequence[Node]
    edges: Iterable[EdgeBatch]


class Precision(StrEnum):
    """How far a mapping can be trusted, from the best down."""

    EXACT = "exact"
    NAME = "name"
    APPROXIMATE = "approximate"


@dataclass(frozen=True, slots=True)
class Crosswalk:
    """A file of equivalences. It is known by its file's name: loading another of that name replaces it."""

    file: LoadedFile
    kind: str
    precision: Precision
    version: str | None
    links: int
    rejections: tuple[Rejection, ...]

    @property
    def origin(self) -> str:
        return f"{self.file.name}, {self.version}" if self.version else self.file.name


# A CURIE, and an equivalent CURIE or `name_key` or `SYMBOL:` key.
Link = tuple[str, str]


def curie(text: str) -> str | None:
    """One spelling for the ids of every source and crosswalk.

    >>> [curie(text) for text in ("DB00331", "chebi:6801", "mesh:D004715", "fdasrs:9100L32L2N", "SARS-CoV2 E")]
    ['DRUGBANK:DB00331', 'CHEBI:6801', 'MESH:D004715', 'UNII:9100L32L2N', None]
    """
    drug = parse_drug_id(text)
    if drug:
        return drug
    match = _CURIE.fullmatch(text.strip().upper())
    return f"{_PREFIXES.get(match[1], match[1])}:{match[2]}" if match else None


def scheme(key: str) -> str:
    return key.partition(":")[0]


def name_key(name: str) -> str:
    """A name as a key beside CURIEs. Older Mondo releases end some names in "(disease)"."""
    return "NAME:" + fold(name).removesuffix(" (disease)")
