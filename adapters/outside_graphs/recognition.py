"""What a file is, told from its content."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from adapters.outside_graphs.crosswalks import kind_of_crosswalk
from adapters.outside_graphs.drkg import separator_of_triples
from adapters.outside_graphs.files import InputFile
from domain.errors import InputError, TooLargeError
from domain.outside_graphs import Source

MAX_FILES = 500

_SPELLINGS: dict[str, Sequence[str]] = {
    "drugbank_id": ("drug_id", "drugbank", "From src:'2'", "To src:'2'"),
    "chembl_id": ("chembl", "From src:'1'", "To src:'1'"),
    "chebi_id": ("chebi", "From src:'7'", "To src:'7'"),
    "unii": ("fdasrs_id", "From src:'14'", "To src:'14'"),
    "ncbi_gene_id": ("entrez_id", "entrez_gene_id"),
    "symbol": ("gene_symbol",),
    "disease_name": ("disease",),
}
_PLAIN = """
    relation display_relation x_index x_id x_type x_name y_id y_type y_name node_index node_id node_type node_name
    txgnn_score score disease_id drug_name label id name prediction labels
    source target transformed_treat_score quantile_rank rank_drug is_known_positive is_known_negative
    subject_id predicate_id predicate_modifier object_id ontology ontology_id mondo_id mesh_id translator_id
"""
_NAMES = dict.fromkeys(_PLAIN.split(), ()) | _SPELLINGS
_TABLES = (".csv", ".tsv", ".tab", ".txt", ".parquet", ".xlsx", ".jsonl", ".tar", ".tgz", ".pkl")
_UNKNOWN = "not DRKG triples, PrimeKG's kg.csv, a TxGNN or MATRIX score table, or a crosswalk"


@dataclass(frozen=True, slots=True)
class Skipped:
    file: str
    reason: str


@dataclass
class Inputs:
    sources: dict[Source, list[Path]] = field(default_factory=dict)
    crosswalks: list[Path] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


class _UnrecognisedError(InputError):
    pass


def open_input(path: Path) -> InputFile:
    return InputFile(path, _NAMES)


def sort_inputs(paths: Sequence[Path], only: Source | None = None) -> Inputs:
    """A named file must be loadable. In a folder, one of another kind is skipped, and a damaged one refused."""
    inputs = Inputs()
    for path, named in _files(paths).items():
        try:
            source = _recognise(path, named, only)
        except _UnrecognisedError as error:
            if named:
                raise InputError(f"{path} is {error}. docs/check/outside-graphs.md lists the layouts.") from None
            inputs.skipped.append(Skipped(str(path), str(error)))
        else:
            (inputs.sources.setdefault(source, []) if source else inputs.crosswalks).append(path)
    if not inputs.sources and not inputs.crosswalks:
        found = "".join(f"\n  {skipped.file} is {skipped.reason}." for skipped in inputs.skipped[:10])
        raise InputError(f"There is nothing to load. Name a graph, a score table or a crosswalk.{found}")
    return inputs


def _files(paths: Sequence[Path]) -> dict[Path, bool]:
    """Each file once, and whether it was named itself."""
    found: dict[Path, tuple[Path, bool]] = {}
    for path in paths:
        if not path.is_dir() and not path.is_file():
            raise InputError(f"There is no file or folder {path}. Check the path.")
        for file in _walk(path) if path.is_dir() else [path]:
            if file == path or file.resolve() not in found:
                found[file.resolve()] = file, file == path
            if len(found) > MAX_FILES:
                raise TooLargeError(f"{path} holds more than {MAX_FILES} files. Name the files, or a smaller folder.")
    return dict(sorted(found.values()))


def _walk(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        yield from (
            file for name in names if not name.startswith((".", "~$")) and (file := Path(parent, name)).is_file()
        )


def _recognise(path: Path, named: bool, only: Source | None) -> Source | None:
    """The file's source, or None for a crosswalk."""
    if path.suffix == ".part":
        raise _UnrecognisedError("a download that has not finished; run `whel fetch` again")
    if not named and not path.name.lower().removesuffix(".gz").endswith(_TABLES):
        raise _UnrecognisedError("not a table, by its name")
    source = _by_content(open_input(path), only)
    if source and only and source is not only:
        raise _UnrecognisedError(f"a file of {source.label}, not of {only.label}")
    return source


def _by_content(file: InputFile, only: Source | None) -> Source | None:
    if file.head[:1] == b"\x80" and file.head[1:2] in b"\2\3\4\5":
        raise _UnrecognisedError("a pickle, which could run any code when read; export its table as CSV")
    if file.head.startswith(b"version https://git-lfs"):
        raise _UnrecognisedError("a Git LFS pointer, not the data; fetch the file with `git lfs pull`")
    if not file.head:
        raise _UnrecognisedError("empty")
    if separator_of_triples(file):
        return Source.DRKG
    has = file.columns.issuperset
    if has({"relation", "x_id", "x_type", "y_id", "y_type"}):
        return Source.PRIMEKG
    if has({"source", "target", "transformed_treat_score"}):
        return Source.MATRIX
    names_pair = has({"drugbank_id"}) and (has({"disease_id"}) or has({"disease_name"}))
    if has({"id", "prediction"}) or (names_pair and has({"txgnn_score"})):
        return Source.TXGNN
    if names_pair and has({"score"}):
        if only is not Source.TXGNN:
            raise _UnrecognisedError("a score table that does not say whose; if it is TxGNN's, add --source txgnn")
        return Source.TXGNN
    if kind_of_crosswalk(file):
        return None
    if has({"relation", "x_index"}):
        raise _UnrecognisedError("PrimeKG's edges without x_id, x_type, y_id and y_type; load kg.csv")
    raise _UnrecognisedError(_UNKNOWN)
