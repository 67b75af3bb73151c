"""Store what this release promises under tests/release/VERSION. Run it as `python -m scripts.release_fixtures`."""

import gzip
import os
import sqlite3
import sys
import zipfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Any

from adapters.version import VERSION
from knowledge_graph.building.last_build import last_build, remember
from stores.workspace import Workspace
from tests.claim_servers import CONTRADICTS, Paper
from tests.harness import ROOT, Whel
from tests.loopback_services import outside_services
from tests.release import promises, stored, team_work
from tests.used_workspace import use

MAX_WORKSPACE_BYTES = 400_000
ROUTES = (
    "/v1/snapshots",
    "/v1/graph/stats",
    "/v1/signals?limit=5",
    "/v1/coverage",
    "/v1/review/{item_id}",
    "/v1/audit/citations",
    "/v1/validation",
    "/v1/claims/{claim_id}",
    "/v1/claims/feed?reader=reader-1",
    "/v1/studies/{study_id}",
    "/v1/studies/{study_id}/records",
    "/v1/studies/{study_id}/matrix",
    "/v1/studies/{study_id}/runs/{run_id}",
    "/v1/studies/{study_id}/board",
    "/v1/studies/{study_id}/drafts/{draft_id}",
    "/v1/studies/{study_id}/appraisals",
    "/v1/studies/{study_id}/certainty",
    f"/v1/studies/{team_work.BLIND_STUDY}",
    f"/v1/studies/{team_work.BLIND_STUDY}/records",
    f"/v1/studies/{team_work.BLIND_STUDY}/duplicates",
    "/v1/support?drug=paroxetine&condition=pmdd",
    "/v1/jobs",
    "/v1/users",
)


def main() -> None:
    for name in [name for name in os.environ if name.startswith(("WHEL_", "ANTHROPIC_", "OPENAI_"))]:
        del os.environ[name]
    with TemporaryDirectory() as scratch, outside_services() as services:
        whel = Whel(Path(scratch, "home"), **services.env)
        knowledge = Path(scratch, "knowledge.csv")
        knowledge.write_text(team_work.KNOWLEDGE, encoding="utf-8")
        whel.run("build", "--example", "--knowledge", knowledge)
        _move_inputs(whel)
        made = use(whel)
        services.papers.append(Paper(4, CONTRADICTS))
        services.both("insufficient")
        whel.run("claims", "regrade", made["claim_id"])
        stored.ask_the_same_question(whel)
        team_work.work_as_a_team(whel)
        with closing(sqlite3.connect(whel.home / "whel.sqlite")) as database:
            kept_text = "\n".join(database.iterdump())
        with stored.admin_client(whel) as client:
            document = client.get("/openapi.json").json()
            answers = {path: client.get(path).raise_for_status().json() for path in (r.format(**made) for r in ROUTES)}
        whel.run("backup", backup := Path(scratch, "workspace.zip"))
        _check(backup)
        (release := stored.FOLDER / VERSION).mkdir(exist_ok=True)
        (release / backup.name).write_bytes(backup.read_bytes())
    stored.write(release, "answers", _without_wording(answers, kept_text))
    stored.write(release, "openapi", document)
    stored.write(release, "commands", promises.commands())
    stored.write(release, "package", promises.package())
    print(f"Wrote {release.relative_to(ROOT)}.")


def _move_inputs(whel: Whel) -> None:
    """A workspace records where its last build's inputs lie. The kept one must name no folder of this machine."""
    workspace = Workspace(whel.home)
    built = last_build(workspace)
    assert built is not None
    inputs = Path("/inputs")
    remember(workspace, replace(built, knowledge=(inputs / built.knowledge[0].name,), config_dir=inputs))


def _without_wording(value: Any, kept_text: str) -> Any:
    """A sentence that the database does not hold is the release's own, which a later one may improve."""
    if isinstance(value, dict):
        return {key: _without_wording(part, kept_text) for key, part in value.items()}
    if isinstance(value, list):
        return [_without_wording(part, kept_text) for part in value]
    return None if isinstance(value, str) and " " in value and value not in kept_text else value


def _check(backup: Path) -> None:
    if backup.stat().st_size > MAX_WORKSPACE_BYTES:
        sys.exit(f"The workspace packs to {backup.stat().st_size:,} bytes, which is too large to keep.")
    with zipfile.ZipFile(backup) as archive:
        for name in archive.namelist():
            data = gzip.decompress(archive.read(name)) if name.endswith(".gz") else archive.read(name)
            if any(f"{folder}/".encode() in data for folder in (gettempdir(), ROOT, Path.home())):
                sys.exit(f"{name} holds a path of this machine, so the workspace could not be moved.")


if __name__ == "__main__":
    main()
