"""Every node and edge passes through BioCypher here."""

import gc
import json
import logging
import multiprocessing
import re
import shutil
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from adapters.configuration import BIOCYPHER, SCHEMA, parse_biocypher_config
from adapters.edge_tables import EdgeTable
from adapters.graph_schema import parse_schema
from adapters.yaml_files import parse_yaml
from domain.errors import InputError
from domain.graph import OWNER, OWNER_PROPERTY, Edge, Label, Node, Origin, credits_of

# Edges that one process writes.
Share = Sequence[Sequence[Edge] | EdgeTable]

_BATCH_ROWS = 50_000
_SPAWN = multiprocessing.get_context("spawn")
_FOLDER_VARIABLE = "GRAPH_DIR"
_SCRIPT_START = f"""#!/usr/bin/env bash
# Run this from Neo4j's home folder, with the server stopped. Then start it and run `whel load --imported`.
{_FOLDER_VARIABLE}="$(cd "$(dirname "$0")" && pwd)"
"""
_FILE_ARGUMENT = re.compile(r' --(?:nodes|relationships)="[^"]*"')


class BioCypherWriter:
    """Writes Parquet parts and the bulk-import call into a folder. `configuration` must hold the complete schema."""

    def __init__(self, folder: Path, configuration: Mapping[str, str]) -> None:
        self.folder = folder
        self.schema = parse_schema(configuration[SCHEMA])
        self._entries = parse_yaml(configuration[SCHEMA], SCHEMA, dict[str, dict[str, Any]])
        self._config_text = configuration[BIOCYPHER]

    def write(self, nodes: Sequence[Node], shares: Sequence[Share]) -> None:
        """Add to what the folder holds. BioCypher uses one core, so each further share gets a process of its own."""
        with TemporaryDirectory(prefix="whel-") as scratch, ExitStack() as running:
            schema_path = Path(scratch) / SCHEMA
            schema_path.write_text(self._schema_for(nodes, shares), encoding="utf-8")
            workers = {}
            for number, share in enumerate(shares[1:]):
                output = Path(scratch) / str(number)
                worker = _SPAWN.Process(target=_write, args=(output, schema_path, self._config_text, (), share))
                workers[output] = worker
                worker.start()
                running.callback(worker.join)
                running.callback(worker.kill)
            script = _write(self.folder, schema_path, self._config_text, nodes, shares[0]).write_import_call()
            for output, worker in workers.items():
                worker.join()
                if worker.exitcode:
                    raise OSError(f"a process that was writing edges ended with status {worker.exitcode}")
                _gather(output, self.folder)
        self._complete_import_call(Path(script))

    def _schema_for(self, nodes: Sequence[Node], shares: Sequence[Share]) -> str:
        """Only the types to be written: BioCypher's YAML parser would take much of a rebuild's time over the rest."""
        labels = {node.label for node in nodes}
        for edges in chain.from_iterable(shares):
            labels.update([edges.relation] if isinstance(edges, EdgeTable) else (edge.relation for edge in edges))
        # It refuses an empty schema, so one type always stays.
        labels.add(Label.DRUG)
        used = {key: entry for key, entry in self._entries.items() if entry["input_label"] in labels}
        return json.dumps(used, ensure_ascii=False, default=str)  # JSON is YAML

    def _complete_import_call(self, script: Path) -> None:
        """BioCypher's call names only the types of its last run, in an order of chance."""
        call = next(line for line in script.read_text().splitlines() if "database import full" in line)
        arguments = [
            f'--{option}="${_FOLDER_VARIABLE}/{kind.name}-part.*"'
            for option, kinds in (("nodes", self.schema.nodes), ("relationships", self.schema.edges))
            for kind in kinds
            if any(self.folder.glob(f"{kind.name}-part*.parquet"))
        ]
        script.write_text(f"{_SCRIPT_START}{_FILE_ARGUMENT.sub('', call).strip()} {' '.join(arguments)}\n")
        script.chmod(0o755)


def _write(folder: Path, schema_path: Path, config_text: str, nodes: Sequence[Node], share: Share) -> Any:
    with warnings.catch_warnings(action="ignore"), _no_collection():
        writer = _biocypher(config_text).BioCypher(schema_config_path=str(schema_path), output_directory=str(folder))
        has_edges = any(map(len, share))
        if not (nodes or has_edges):  # BioCypher takes having nothing to write for a failure
            return writer
        written = not nodes or writer.write_nodes(_node_tuples(nodes), batch_size=_BATCH_ROWS)
        if written and has_edges:
            written = writer.write_edges(_edge_tuples(chain.from_iterable(share)), batch_size=_BATCH_ROWS)
    if unknown := writer.log_missing_input_labels():
        raise InputError(f"{SCHEMA} has no type with the input_label {', '.join(unknown)}. Add it.")
    if not written:
        raise InputError(f"BioCypher wrote no graph. Check that the sources hold rows, and {SCHEMA}.")
    return writer


def _gather(output: Path, folder: Path) -> None:
    """Move another process's parts in, numbered after ours."""
    for part in sorted(output.glob("*.parquet")):
        stem = part.name.rpartition("-part")[0] + "-part"
        shutil.move(part, folder / f"{stem}{len(list(folder.glob(f'{stem}*'))):03}.parquet")


@contextmanager
def _no_collection() -> Iterator[None]:
    """BioCypher keeps many small objects and makes no cycles, so the collector would only slow it down."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _biocypher(config_text: str) -> Any:
    """BioCypher with our configuration alone. Its own is global, and takes in files from the working directory."""
    config = parse_biocypher_config(config_text)
    # With a handler in place, importing it makes no log folder.
    logger = logging.getLogger("biocypher")
    logger.handlers = [logging.NullHandler()]
    logger.propagate = False
    try:
        import biocypher
    except (yaml.YAMLError, UnicodeError, TypeError) as error:
        raise InputError(f"BioCypher cannot read its configuration ({error}). Save it as UTF-8 YAML.") from None

    config["neo4j"] |= {"import_call_file_prefix": f"${_FOLDER_VARIABLE}", "shell": "system"}
    for section in ("biocypher", "neo4j"):
        biocypher.config(**{section: None})
        biocypher.config(**{section: _defaults()[section] | config[section]})
    return biocypher


@cache
def _defaults() -> dict[str, dict[str, Any]]:
    import biocypher

    return dict(biocypher.module_data("biocypher_config"))


def _node_tuples(nodes: Iterable[Node]) -> Iterator[tuple[str, str, dict[str, Any]]]:
    for node in nodes:
        yield node.id, str(node.label), node.properties | _provenance(node.origins)


def _edge_tuples(edges: Iterable[Edge]) -> Iterator[tuple[str, str, str, str, dict[str, Any]]]:
    for edge in edges:
        yield edge.id, edge.start, edge.end, str(edge.relation), edge.properties | _provenance(edge.origins)


def _provenance(origins: tuple[Origin, ...]) -> dict[str, str]:
    source, version, licence = credits_of(origins)
    return {"source": source, "version": version, "licence": licence, OWNER_PROPERTY: OWNER}
