"""What a snapshot says about itself."""

from dataclasses import dataclass

from domain.graph import GraphSchema
from domain.rejections import Rejection

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Input:
    """One dataset of a build. For several files, `sha256` is that of their sorted digests, a line each."""

    dataset: str
    source: str
    release: str
    licence: str
    sha256: str
    file_count: int


@dataclass(frozen=True, slots=True)
class TypeCount:
    """How many nodes or edges of a type there are, and the inputs that they came from."""

    type: str
    count: int
    sources: tuple[Input, ...]


@dataclass(frozen=True, slots=True)
class Manifest:
    """`files` gives the SHA-256 of every other file of the snapshot, so the manifest's own digest names it all."""

    format: int
    inputs: tuple[Input, ...]
    settings: dict[str, str]
    schema: GraphSchema
    nodes: tuple[TypeCount, ...]
    edges: tuple[TypeCount, ...]
    rejected: tuple[Rejection, ...]
    notes: tuple[str, ...]
    files: dict[str, str]
