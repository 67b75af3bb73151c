"""Every node and edge passes through BioCypher here."""

import gc
import logging
import multiprocessing
import shutil
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from adapters.configuration import SCHEMA, parse_biocypher_config
from domain.errors import InputError
from domain.graph import OWNER, OWNER_PROPERTY, Edge, Node, Origin

_BATCH_ROWS = 50_000
_SPAWN = multiprocessing.get_context("spawn")
_FOLDER_VARIABLE = "GRAPH_DIR"
_SCRIPT_START = f"""#!/usr/bin/env bash
# Run this from Neo4j's home folder, with the server stopped. Then start it and run `whel load --imported`.
{_FOLDER_VARIABLE}="$(cd "$(dirname "$0")" && pwd)"
"""


def write_graph(
    folder: Path, schema_text: str, config_text: str, nodes: Sequence[Node], shares: Sequence[Iterable[Edge]]
) -> None:
    """Write the Parquet parts and the bulk-import call into a new folder.

    BioCypher uses one core, so each share of the edges after the first goes to a process of its own. Such a share
    must be picklable, and hold only types that the first holds too.
    """
    with TemporaryDirectory(prefix="whel-") as scratch, ExitStack() as running:
        schema_path = Path(scratch) / SCHEMA
        schema_path.write_text(schema_text, encoding="utf-8")
        workers = {}
        for number, edges in enumerate(shares[1:]):
            output = Path(scratch) / str(number)
            worker = workers[output] = _SPAWN.Process(target=_write, args=(output, schema_path, config_text, (), edges))
            worker.start()
            running.callback(worker.join)
            running.callback(worker.kill)
        script = Path(_write(folder, schema_path, config_text, nodes, shares[0]).write_import_call())
        for output, worker in workers.items():
            worker.join()
            if worker.exitcode:
                raise OSError(f"a process that was writing edges ended with status {worker.exitcode}")
            _gather(output, folder)
    call = next(line for line in script.read_text().splitlines() if "database import full" in line)
    script.write_text(f"{_SCRIPT_START}{call.strip()}\n")
    script.chmod(0o755)


def _write(folder: Path, schema_path: Path, config_text: str, nodes: Sequence[Node], edges: Iterable[Edge]) -> Any:
    with warnings.catch_warnings(action="ignore"), _no_collection():
        writer = _biocypher(config_text).BioCypher(schema_config_path=str(schema_path), output_directory=str(folder))
        written = not nodes or writer.write_nodes(_node_tuples(nodes), batch_size=_BATCH_ROWS)
        written = written and writer.write_edges(_edge_tuples(edges), batch_size=_BATCH_ROWS)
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
        gc.collect()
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
        biocypher.config(**{section: biocypher.module_data("biocypher_config")[section] | config[section]})
    return biocypher


def _node_tuples(nodes: Iterable[Node]) -> Iterator[tuple[str, str, dict[str, Any]]]:
    for node in nodes:
        yield node.id, node.label.value, node.properties | _provenance(node.origins)


def _edge_tuples(edges: Iterable[Edge]) -> Iterator[tuple[str, str, str, str, dict[str, Any]]]:
    for edge in edges:
        yield edge.id, edge.start, edge.end, edge.relation.value, edge.properties | _provenance(edge.origins)


@cache
def _provenance(origins: tuple[Origin, ...]) -> dict[str, str]:
    """Several sources are listed side by side, in the same order in all three properties."""
    sources, versions, licences = zip(*sorted({(o.source, o.version, o.licence) for o in origins}), strict=True)
    return {
        "source": "; ".join(sources),
        "version": "; ".join(versions),
        "licence": "; ".join(licences),
        OWNER_PROPERTY: OWNER,
    }
