"""Checks of an installation and its workspace. They change nothing, and call no service but Neo4j."""

import difflib
import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from importlib import metadata

from packaging.requirements import Requirement

from adapters.configuration import BIOCYPHER, CONDITIONS, SCHEMA, parse_biocypher_config, parse_conditions
from adapters.version import DISTRIBUTION
from domain.errors import UnavailableError, WhelError
from graph_service.operation.settings_catalogue import SETTING_GROUPS, variables_of
from knowledge_graph.building.schema_check import check_schema
from knowledge_graph.editable_files import read_configuration
from knowledge_graph.resolution.data_files import read_brands, read_classes
from knowledge_graph.service import Service
from validation.outside_graphs.sources import loaded_sources

_LOW_DISK_BYTES = 2 * 2**30
_OTHER_VARIABLES = {"WHEL_REFERENCE_DATA", "WHEL_REVIEWER", "WHEL_DATA", "WHEL_BUILD_OPTIONS"}
_DEVELOPERS_EXTRAS = {"dev", "bench"}


class Result(StrEnum):
    OK = "ok"
    NOTE = "note"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Finding:
    check: str
    result: Result
    detail: str


_Said = tuple[Result, str]


def examine() -> list[Finding]:
    findings = [_run("settings", _settings), _run("extras", _extras), _run("model key", _model_key)]
    try:
        service = Service()
    except WhelError as error:
        return [*findings, Finding("workspace", Result.FAILED, str(error))]
    checks = {
        "editable files": _configuration,
        "workspace": _workspace,
        "database": _database,
        "snapshot": _snapshot,
        "store": _store,
        "outside graphs": _outside,
    }
    return findings + [_run(name, check, service) for name, check in checks.items()]


def _run(name: str, check: Callable[..., _Said], *arguments: Service) -> Finding:
    try:
        return Finding(name, *check(*arguments))
    except (WhelError, OSError) as error:
        return Finding(name, Result.FAILED, str(error))


def _settings() -> _Said:
    known = set(_OTHER_VARIABLES)
    for group in SETTING_GROUPS:
        group.load()
        known |= variables_of(group)
    given = sorted(name for name in os.environ if name.startswith("WHEL_"))
    for name in (name for name in given if name not in known):
        hint = "".join(f" Did you mean {near}?" for near in difflib.get_close_matches(name, known, 1))
        return Result.FAILED, f"{name} is no setting, so it has no effect.{hint}"
    return Result.OK, f"Set: {', '.join(given)}." if given else "All are at their defaults."


def _extras() -> _Said:
    requirements = [Requirement(line) for line in metadata.requires(DISTRIBUTION) or ()]
    extras = set(metadata.metadata(DISTRIBUTION).get_all("Provides-Extra") or ()) - _DEVELOPERS_EXTRAS
    absent = [r.marker for r in requirements if r.marker and not any(metadata.distributions(name=r.name))]
    if missing := sorted(extra for extra in extras if any(marker.evaluate({"extra": extra}) for marker in absent)):
        return Result.NOTE, f'Not installed: {", ".join(missing)}. In a clone: pip install ".[{",".join(missing)}]".'
    return Result.OK, f"Installed: {', '.join(sorted(extras))}."


def _model_key() -> _Said:
    if os.environ.get("ANTHROPIC_API_KEY"):
        return Result.OK, "ANTHROPIC_API_KEY is set. It was not tried."
    return Result.NOTE, "ANTHROPIC_API_KEY is not set. Only the commands that ask a model need it."


def _configuration(service: Service) -> _Said:
    files = read_configuration(service.settings)
    check_schema(files[SCHEMA])
    parse_biocypher_config(files[BIOCYPHER])
    read_brands(files)
    read_classes(files)
    return Result.OK, f"Conditions: {', '.join(each.slug for each in parse_conditions(files[CONDITIONS]))}."


def _workspace(service: Service) -> _Said:
    home = service.workspace.home
    nearest = next(folder for folder in (home, *home.parents) if folder.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        return Result.FAILED, f"{nearest} is no folder that can be written to. Set WHEL_HOME to one that is."
    free = shutil.disk_usage(nearest).free
    return Result.NOTE if free < _LOW_DISK_BYTES else Result.OK, f"{home}, with {free / 2**30:.1f} GiB free."


def _database(service: Service) -> _Said:
    if not service.workspace.database.path.exists():
        return Result.OK, "Nothing is stored yet."
    service.workspace.database.check_integrity()
    return Result.OK, "It passes SQLite's integrity check."


def _snapshot(service: Service) -> _Said:
    try:
        return Result.OK, f"{service.live_snapshot().id} is live, and every file matches its digest."
    except UnavailableError as error:
        return Result.NOTE, str(error)


def _store(service: Service) -> _Said:
    store = service.store
    store.check()
    if service.workspace.snapshots.current_id() is None or store.holds(service.live_snapshot()):
        return Result.OK, f"The {store.name} store is ready."
    return Result.NOTE, f"The {store.name} store does not hold the live snapshot. `whel load` puts it there."


def _outside(service: Service) -> _Said:
    loaded = loaded_sources(service)
    if loaded.unreadable:
        return Result.FAILED, " ".join(each.detail for each in loaded.unreadable)
    return Result.OK, f"Loaded: {', '.join(each.source for each in loaded.sources) or 'none'}."
