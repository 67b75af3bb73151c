"""`whel doctor`, `whel backup` and `whel restore`."""

from pathlib import Path
from typing import Annotated

import typer

from domain.errors import WhelError
from graph_service.cli.app import OPERATE, JsonFlag, app, open_service
from graph_service.cli.output import print_json, print_table, say


@app.command(rich_help_panel=OPERATE)
def doctor(
    online: Annotated[
        bool,
        typer.Option("--online", help="Also make one small request to each outside service, and check its answer."),
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Check the settings, the workspace and the store, changing nothing."""
    from domain.paging import page_of
    from graph_service.operation.doctor import examine
    from graph_service.operation.findings import Result

    findings = examine()
    if online:
        from graph_service.operation.online import examine_online

        findings += examine_online()
    if as_json:
        print_json(page_of(findings))
    else:
        print_table(["check", "result", ""], [(found.check, found.result, found.detail) for found in findings])
    if failed := [found.check for found in findings if found.result is Result.FAILED]:
        raise WhelError(f"These checks failed: {', '.join(failed)}.")


@app.command(rich_help_panel=OPERATE)
def backup(file: Annotated[Path, typer.Argument(help="The ZIP file to write.")], as_json: JsonFlag = False) -> None:
    """Save the workspace (snapshots, decisions, histories and cached replies) as one file."""
    from stores.backups import write_backup

    contents = write_backup(open_service().workspace, file)
    print_json(contents) if as_json else say(f"Saved {len(contents.files):,} files to {file}.")


@app.command(rich_help_panel=OPERATE)
def restore(
    file: Annotated[Path, typer.Argument(help="What `whel backup` wrote.", exists=True, dir_okay=False)],
    as_json: JsonFlag = False,
) -> None:
    """Restore a backup into an empty workspace."""
    from knowledge_graph.settings import Settings
    from stores.backups import restore_backup

    home = Settings.load().home.absolute()
    contents = restore_backup(file, home)
    print_json(contents) if as_json else say(f"Restored the backup of {contents.made_at} into {home}.")
