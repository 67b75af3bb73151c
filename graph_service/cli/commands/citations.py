"""`whel verify citations`, `whel audit citations` and `whel eval citations`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from domain.errors import InputError, WhelError
from graph_service.cli.app import JsonFlag, audit, evaluate, open_service, verify
from graph_service.cli.output import print_json, print_table, progress, say

if TYPE_CHECKING:
    from validation.citations.audit import AuditedCitation, AuditSummary


@verify.command("citations")
def verify_citations(
    file: Annotated[
        Path | None,
        typer.Argument(help="A database's export, a table, a manifest or prose. Without one: the graph's documents."),
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 if any reference is blocked.")] = False,
    name: Annotated[str | None, typer.Option(help="The audit to replace. By default, the file's path.")] = None,
    forget: Annotated[bool, typer.Option("--forget", help="Delete the audit of --name, and check nothing.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Check references against their registries, store the audit, and send failures to review."""
    from validation.citations.inputs import verify_file, verify_graph
    from validation.citations.verification import forget_audit

    service = open_service()
    if forget:
        if name is None or file or strict:
            raise InputError("--forget takes --name and nothing else. `whel audit citations` lists the names.")
        forget_audit(service, name)
        return print_json({"forgotten": name}) if as_json else say(f"The audit {name} is deleted.")
    found = verify_file(service, file, name, progress) if file else verify_graph(service, name, progress)
    if as_json:
        print_json(found)
    else:
        _print_audits(found.items, [found.summary])
    if strict and not found.summary.publishable:
        raise WhelError(
            f"Blocked from publication: {found.summary.blocked:,} of {found.summary.total:,} references. "
            "Mend them, accept them with `whel queue`, or after an outage run this again."
        )
    return None


@audit.command("citations")
def audit_citations(
    name: Annotated[str | None, typer.Option(help="One audit, in place of all.")] = None, as_json: JsonFlag = False
) -> None:
    """Show the stored citation audits, with reviewers' decisions.

    No registry is asked.
    """
    from validation.citations import audit as stored

    found = stored.audit_citations(open_service(), name)
    if as_json:
        return print_json(found)
    if not found.audits:
        return say("No citations have been verified. Run `whel verify citations FILE`.")
    return _print_audits(found.items, found.audits)


@evaluate.command("citations")
def evaluate_citations(
    folder: Annotated[Path, typer.Argument(help="The reference data: a folder that holds whel/ and literature/.")],
    seed: Annotated[int, typer.Option(help="Chooses the corruptions. The split of the records stays.")] = 0,
    as_json: JsonFlag = False,
) -> None:
    """Measure the comparison on Whel's references and on altered real records.

    No registry is asked.
    """
    from validation.citations.evaluation.measuring import evaluate_comparison

    found = evaluate_comparison(folder, seed)
    if as_json:
        return print_json(found)
    say(f"Whel's references that match their recorded metadata: {found.whel.hits} of {found.whel.total}")
    for key in found.whel_failures:
        say(f"  no match: {key}")
    say(f"Calibration on {found.calibration_records} records chooses {found.chosen}.")
    say(f"In use: {found.in_use}. The figures below are for these, on {found.held_out_records} other records.")
    print_table(["corruption", "caught"], [*found.caught_by_kind.items(), ("all", found.caught)])
    alarms = [*found.false_alarms_by_kind.items(), ("all", found.false_alarms)]
    return print_table(["harmless difference", "false alarms"], alarms)


def _print_audits(items: Sequence["AuditedCitation"], summaries: Sequence["AuditSummary"]) -> None:
    """References with the same finding share a row: an outage can fail thousands alike."""
    alike: dict[tuple[str, str, str], list[AuditedCitation]] = {}
    for item in items:
        if not item.passed or item.notes:
            finding = " ".join((item.summary, *item.notes)) if not item.passed else " ".join(item.notes)
            state = f"{item.outcome}, {'blocked' if item.blocked else item.review_status or 'with a note'}"
            alike.setdefault((item.audit, state, finding), []).append(item)
    for summary in summaries:
        rows = [(*_named(group), *key[1:]) for key, group in alike.items() if key[0] == summary.name]
        if rows:
            print_table(["reference", "review item", "outcome", "finding"], rows)
        counts = ", ".join(f"{count:,} {outcome.replace('_', ' ')}" for outcome, count in summary.outcomes.items())
        say(f"{summary.name} ({summary.checked_at}): {counts}; {summary.retracted:,} retracted.")
        for skipped in summary.skipped:
            say(f"Skipped {skipped.count:,}: {skipped.reason}.")
        if summary.uncompared_columns:
            say(
                f"These columns were not compared: {', '.join(summary.uncompared_columns)}. "
                "If one holds the title, authors, journal or year, give it that name."
            )
        say(f"Blocked from publication: {summary.blocked:,} of {summary.total:,}.")


def _named(group: Sequence["AuditedCitation"]) -> tuple[str, str | None]:
    first = group[0]
    others = f"\nand {len(group) - 1:,} more" if len(group) > 1 else ""
    return "\n".join((first.key, *first.identifiers)) + others, first.review_id
