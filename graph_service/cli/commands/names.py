"""`whel resolve` and `whel audit resolution`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from domain.errors import InputError
from graph_service.cli.app import NAMES, JsonFlag, app, audit, open_service
from graph_service.cli.output import print_json, print_table, say

if TYPE_CHECKING:
    from domain.resolution import Resolution
    from knowledge_graph.signals.name_audit import Rate

_IDS_SHOWN = 3


@app.command(rich_help_panel=NAMES)
def resolve(
    names: Annotated[list[str] | None, typer.Argument(help="Names or ids; quote any that has spaces.")] = None,
    kind: Annotated[Literal["drug", "condition"], typer.Option(help="What the names are.")] = "drug",
    file: Annotated[Path | None, typer.Option(help="A table of names, or a .txt file with a name a line.")] = None,
    column: Annotated[
        str | None, typer.Option(help="The table's column, if not `drug`, `condition` or `name`.")
    ] = None,
    tsv: Annotated[bool, typer.Option("--tsv", help="Print TSV in place of a table.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Resolve drug or condition names to identifiers."""
    from adapters.tables import write_tsv
    from domain.paging import page_of
    from knowledge_graph.resolution.names import COLUMNS, NameType, label_of, read_names, resolve_names, row_of

    if not names and file is None:
        raise InputError("There is nothing to resolve. Give names, or a file of them with --file.")
    listed = read_names(file, NameType(kind), column) if file else []
    found = resolve_names(open_service().resolver(), NameType(kind), [*(names or ()), *listed])
    if as_json:
        return print_json(page_of(found))
    if tsv:
        return print(write_tsv(COLUMNS, map(row_of, found)), end="")
    rows = [
        (answer.name, answer.kind or answer.status, label_of(answer), _ids(answer), answer.method, _remark(answer))
        for answer in found
    ]
    return print_table(["name", "result", "resolved as", "ids", "method", "remark"], rows)


@audit.command()
def resolution(
    sample: Annotated[int, typer.Option(min=0, help="How many unresolved names to show.")] = 20,
    as_json: JsonFlag = False,
) -> None:
    """Show how well the signals' names resolved, by pipeline and by condition."""
    from knowledge_graph.signals.name_audit import audit_resolution

    report = audit_resolution(open_service(), sample)
    if as_json:
        return print_json(report)
    for heading, rates in (("pipeline", report.by_pipeline), ("condition", report.by_condition)):
        print_table(
            [heading, "names", "resolved", "not a drug", "needs review", "rate", "settled"],
            [_rate_row(rate) for rate in (*rates, report.overall)],
        )
    if report.unresolved_sample:
        print_table(
            ["unresolved text", "reason", "pipelines", "conditions"],
            [(name.text, name.reason, name.pipelines, name.conditions) for name in report.unresolved_sample],
        )
    summaries = {"drug names": report.drug_enrichment, "conditions": report.condition_enrichment}
    print_table(
        ["enriched", "count", "mean fields", "with each field"],
        [(name, summary.entities, summary.mean_fields, summary.filled) for name, summary in summaries.items()],
    )
    reasons = ", ".join(f"{reason} {count}" for reason, count in report.flagged_by_reason.items())
    return say(f"Names open for review: {report.flagged} ({reasons}).")


def _rate_row(rate: "Rate") -> tuple[object, ...]:
    counts = (rate.names, rate.resolved, rate.not_a_drug, rate.needs_review)
    return (rate.group, *counts, _share(rate.rate), _share(rate.settled_rate))


def _ids(found: "Resolution") -> list[str]:
    ids = list(found.ids)
    return ids if len(ids) <= _IDS_SHOWN else [f"{len(ids)} drugs"]


def _remark(found: "Resolution") -> str:
    candidates = ", ".join(candidate.id_and_label for candidate in found.candidates)
    qualifiers = ", ".join(found.qualifiers)
    parts = (found.detail, candidates and f"Candidates: {candidates}.", qualifiers and f"Set aside: {qualifiers}.")
    return " ".join(filter(None, parts))


def _share(share: float | None) -> str | None:
    return None if share is None else f"{share:.1%}"
