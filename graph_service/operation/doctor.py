"""Checks of an installation and its workspace. They change nothing, and call no service but Neo4j."""

import difflib
import os
import shutil
from functools import partial
from importlib import metadata

from packaging.requirements import Requirement

from adapters.biolink import biolink_problems, pinned_biolink
from adapters.configuration import CONDITIONS, SCHEMA, parse_conditions
from adapters.graph_schema import parse_schema
from adapters.version import DISTRIBUTION
from domain.errors import InputError, StorageError, WhelError
from graph_service.operation.findings import Finding, Notice, Result, run_check
from graph_service.operation.settings_catalogue import OTHER_VARIABLES, SETTING_GROUPS, variables_of
from knowledge_graph.building.schema_check import check_configuration
from knowledge_graph.editable_files import read_configuration
from knowledge_graph.resolution.data_files import read_brands, read_classes, read_synonyms
from knowledge_graph.service import Service
from stores.damage import database_damage, snapshot_damage
from validation.outside_graphs.sources import loaded_sources

_LOW_DISK_BYTES = 2 * 2**30
_DEVELOPERS_EXTRAS = {"dev", "bench"}


def examine() -> list[Finding]:
    findings = [run_check("settings", _settings), run_check("extras", _extras), run_check("model key", _model_key)]
    try:
        service = Service()
    except WhelError as error:
        return [*findings, Finding("workspace", Result.FAILED, str(error))]
    checks = {
        "editable files": _editable_files,
        "Biolink terms": _biolink_terms,
        "workspace": _workspace,
        "database": _database,
        "snapshot": _snapshots,
        "store": _store,
        "outside graphs": _outside_graphs,
    }
    return findings + [run_check(name, partial(check, service)) for name, check in checks.items()]


def _settings() -> str:
    known = set(OTHER_VARIABLES)
    for group in SETTING_GROUPS:
        group.load()
        known |= variables_of(group)
    given = sorted(name for name in os.environ if name.startswith("WHEL_"))
    for name in given:
        if name not in known:
            hint = "".join(f" Did you mean {near}?" for near in difflib.get_close_matches(name, known, n=1))
            raise InputError(f"{name} is no setting, so it has no effect.{hint}")
    return f"Set: {', '.join(given)}." if given else "All are at their defaults."


def _extras() -> str:
    extras = set(metadata.metadata(DISTRIBUTION).get_all("Provides-Extra") or ()) - _DEVELOPERS_EXTRAS
    missing = [extra for extra in sorted(extras) if not _is_installed(extra)]
    if missing:
        raise Notice(f'Not installed: {", ".join(missing)}. In a clone: pip install ".[{",".join(missing)}]".')
    return f"Installed: {', '.join(sorted(extras))}."


def _is_installed(extra: str) -> bool:
    requirements = [Requirement(line) for line in metadata.requires(DISTRIBUTION) or ()]
    return all(
        any(metadata.distributions(name=requirement.name))
        for requirement in requirements
        if requirement.marker and requirement.marker.evaluate({"extra": extra})
    )


def _model_key() -> str:
    if not os.environ.get("ANTHROPIC_API_KEY"):
        raise Notice("ANTHROPIC_API_KEY is not set. Only the commands that ask a model need it.")
    return "ANTHROPIC_API_KEY is set. `whel doctor --online` tries it."


def _editable_files(service: Service) -> str:
    files = read_configuration(service.settings)
    check_configuration(files)
    read_brands(files)
    read_classes(files)
    read_synonyms(files)
    slugs = [condition.slug for condition in parse_conditions(files[CONDITIONS])]
    return f"Conditions: {', '.join(slugs)}."


def _biolink_terms(service: Service) -> str:
    """A wrong term stops no build, but other tools would refuse or misread the exports."""
    schema = parse_schema(read_configuration(service.settings)[SCHEMA])
    if problems := biolink_problems(schema):
        raise Notice(" ".join(problems))
    return f"Every class and predicate of {SCHEMA} is in Biolink {pinned_biolink().version}."


def _workspace(service: Service) -> str:
    home = service.workspace.home
    nearest = next(folder for folder in (home, *home.parents) if folder.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise StorageError(f"{nearest} is no folder that can be written to. Set WHEL_HOME to one that is.")
    free_bytes = shutil.disk_usage(nearest).free
    found = f"{home}, with {free_bytes / 2**30:.1f} GiB free."
    if free_bytes < _LOW_DISK_BYTES:
        raise Notice(found)
    return found


def _database(service: Service) -> str:
    workspace = service.workspace
    if not workspace.database.path.exists() and workspace.snapshots.current_id() is None:
        return "Nothing is stored yet."
    if damage := database_damage(workspace):
        raise StorageError(" ".join(damage))
    return "It passes SQLite's integrity check."


def _snapshots(service: Service) -> str:
    if damage := snapshot_damage(service.workspace):
        raise StorageError(" ".join(damage))
    live = service.workspace.snapshots.current_id()
    if live is None:
        raise Notice("No graph has been built yet. Run `whel build`.")
    return f"{live} is live, and every file of every snapshot matches its digest."


def _store(service: Service) -> str:
    store = service.store
    store.check()
    if service.workspace.snapshots.current_id() and not store.holds(service.live_snapshot()):
        raise Notice(f"The {store.name} store does not hold the live snapshot. `whel load` puts it there.")
    return f"The {store.name} store is ready."


def _outside_graphs(service: Service) -> str:
    loaded = loaded_sources(service)
    if loaded.unreadable:
        raise StorageError(" ".join(source.detail for source in loaded.unreadable))
    return f"Loaded: {', '.join(manifest.source for manifest in loaded.sources) or 'none'}."
