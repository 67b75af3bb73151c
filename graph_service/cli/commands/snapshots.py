"""`whel diff` and `whel snapshots`."""

from typing import Annotated

import typer

from graph_service.cli.app import GRAPH, JsonFlag, app, group, open_service
from graph_service.cli.output import print_json, print_table, progress, say

snapshots = group("snapshots", "List, roll back and prune snapshots.", GRAPH)

_Name = Annotated[str, typer.Argument(help="live, previous, or a snapshot's id or its start.")]


@app.command(rich_help_panel=GRAPH)
def diff(before: _Name = "previous", after: _Name = "live", as_json: JsonFlag = False) -> None:
    """Show which tags, directions and tiers changed between two snapshots, and why."""
    from knowledge_graph.snapshots import diff as changes
    from knowledge_graph.snapshots.wording import CHANGE_COLUMNS, change_row

    found = changes.diff(open_service(), before, after)
    if as_json:
        return print_json(found)
    if found.inputs:
        print_table(
            ["changed input", "was", "is"],
            [(changed.dataset, changed.before, changed.after) for changed in found.inputs],
        )
    if found.counts:
        print_table(
            ["type", "was", "is"], [(count.type, f"{count.before:,}", f"{count.after:,}") for count in found.counts]
        )
    for item in found.items:
        row = dict(zip(CHANGE_COLUMNS, change_row(item), strict=True))
        cautions = [str(row["notices"])] if row["notices"] and "notices" not in item.fields else []
        if row["direction"] in ("opposed", "mixed") and "direction" not in item.fields:
            cautions.append(f"direction {row['direction']}")
        say(f"{item.drug}, {item.condition}: {row['what']}" + (f" [{'; '.join(cautions)}]" if cautions else ""))
        say(f"  because: {row['causes']}" + (f"\n  from: {row['inputs']}" if row["inputs"] else ""))
    if found.configuration:
        say(f"Also changed: {', '.join(found.configuration)}.")
    return say(
        f"From {found.before} to {found.after}. Signals that differ: {found.total:,}; alike: {found.unchanged:,}."
    )


@snapshots.command("list")
def list_(as_json: JsonFlag = False) -> None:
    """List the snapshots: the live one, then from the one that was live last."""
    from domain.paging import page_of
    from knowledge_graph.snapshots.history import list_snapshots

    found = list_snapshots(open_service())
    if as_json:
        return print_json(page_of(found))
    if not found:
        return say("There is no snapshot yet. `whel build` makes one.")
    return print_table(
        ["snapshot", "live", "went live", "MB", "nodes", "edges", "signals", "releases"],
        [
            (
                stored.id,
                stored.live,
                stored.went_live,
                f"{stored.size_bytes / 1e6:.1f}",
                stored.nodes,
                stored.edges,
                stored.signals,
                stored.problem or stored.releases,
            )
            for stored in found
        ],
    )


@snapshots.command()
def rollback(snapshot: _Name = "previous", as_json: JsonFlag = False) -> None:
    """Make an earlier snapshot live again.

    A running server follows.
    """
    from knowledge_graph.snapshots.history import roll_back

    done = roll_back(open_service(), snapshot, progress)
    if as_json:
        return print_json(done)
    if done.snapshot == done.replaced:
        return say(f"Snapshot {done.snapshot} was already live.")
    return say(f"Snapshot {done.snapshot} is now live ({done.store} store), in place of {done.replaced}.")


@snapshots.command()
def prune(
    keep: Annotated[int, typer.Option(help="How many to keep, the live one included.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would be deleted.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Delete the snapshots that were live longest ago.

    Review decisions are kept.
    """
    from knowledge_graph.snapshots import history

    done = history.prune(open_service(), keep, dry_run=dry_run)
    if as_json:
        return print_json(done)
    verb = "Would delete" if dry_run else "Deleted"
    return say(f"{verb}: {', '.join(done.removed) or 'nothing'}. Kept: {', '.join(done.kept) or 'nothing'}.")
