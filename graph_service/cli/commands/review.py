"""`whel queue`: the curation queue, for all that rules could not settle."""

import getpass
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from domain.errors import InputError
from domain.resolution import ChoiceKind
from domain.review_queue import Action, Decision, ReviewItem, Topic
from graph_service.cli.app import NAMES, JsonFlag, app, group, open_service
from graph_service.cli.output import print_json, print_table, progress, say

queue = group("queue", "See and decide what the rules could not settle.", NAMES)
# Its released name is easily taken for a systematic review, so it still works but is not listed.
app.add_typer(queue, name="review", hidden=True)

Items = Annotated[list[str], typer.Argument(help="Items, by id or by their text. All are decided, or none.")]
Reviewer = Annotated[str | None, typer.Option(envvar="WHEL_REVIEWER", help="Who decides. Default: your login name.")]
Note = Annotated[str | None, typer.Option(help="Why; it is kept with the decision.")]
NewTopic = Annotated[Topic | None, typer.Option(help="drug_name or condition_name, for a name that is not queued.")]
Status = Literal["open", "accepted", "overridden", "rejected", "cleared", "all"]


@queue.command("list")
def list_(
    status: Annotated[Status, typer.Option(help="Which items to list.")] = "open",
    topic: Annotated[Topic | None, typer.Option(help="Only items of this topic.")] = None,
    reason: Annotated[str | None, typer.Option(help="Such as no_match, ambiguous or deprecated.")] = None,
    pipeline: Annotated[str | None, typer.Option(help="Such as pubmed or reddit.")] = None,
    condition: Annotated[str | None, typer.Option(help="A condition's slug.")] = None,
    tsv: Annotated[bool, typer.Option("--tsv", help="Print TSV, with columns to fill in for `apply`.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """List the queue."""
    from adapters.tables import write_tsv
    from domain.paging import page_of
    from knowledge_graph.decisions.items import COLUMNS, ItemFilter, StatusFilter, list_items, row_of

    items = list_items(open_service(), ItemFilter(StatusFilter(status), topic, reason, pipeline, condition))
    if as_json:
        return print_json(page_of(items))
    if tsv:
        blank = ("action", "to", "kind", "note")
        rows = [(*row_of(item), *[None] * len(blank)) for item in items]
        return print(write_tsv((*COLUMNS, *blank), rows), end="")
    if not items:
        return say("No item matches.")
    return print_table(["id", "topic", "text", "status", "reason", "conditions", "candidates"], map(_listed, items))


@queue.command()
def show(item: Annotated[str, typer.Argument(help="An item's id or text.")], as_json: JsonFlag = False) -> None:
    """Show an item with its candidates and its history."""
    from knowledge_graph.decisions.items import show_item

    found = show_item(open_service(), item)
    if as_json:
        print_json(found)
        return
    fields = ("id", "topic", "text", "status", "reason", "detail", "pipelines", "conditions", "raised_at")
    print_table(["", ""], [(field, getattr(found, field)) for field in fields])
    if found.candidates:
        candidates = [(candidate.id, candidate.label, candidate.similarity) for candidate in found.candidates]
        print_table(["candidate", "name", "similarity"], candidates)
    if found.history:
        rows = [
            (decision.number, decision.decided_at, decision.reviewer, decision.action, _chosen(decision), decision.note)
            for decision in found.history
        ]
        print_table(["decision", "when", "who", "action", "chosen", "note"], rows)


@queue.command()
def accept(
    items: Items,
    to: Annotated[str | None, typer.Option(help="The candidate to take, where a name has several.")] = None,
    note: Note = None,
    reviewer: Reviewer = None,
    as_json: JsonFlag = False,
) -> None:
    """Take a name's candidate, or let an item of another topic stand."""
    _decide(items, reviewer, as_json, action=Action.ACCEPT, to=[to] if to else [], note=note)


@queue.command()
def override(
    items: Items,
    to: Annotated[list[str] | None, typer.Option(help="An id or name, or else the correction. Repeatable.")] = None,
    kind: Annotated[ChoiceKind | None, typer.Option(help="Needed for several drugs, and for not_a_drug.")] = None,
    topic: NewTopic = None,
    note: Note = None,
    reviewer: Reviewer = None,
    as_json: JsonFlag = False,
) -> None:
    """Say what is right instead."""
    _decide(items, reviewer, as_json, action=Action.OVERRIDE, to=to or [], kind=kind, topic=topic, note=note)


@queue.command()
def reject(
    items: Items, topic: NewTopic = None, note: Note = None, reviewer: Reviewer = None, as_json: JsonFlag = False
) -> None:
    """Leave a name without an identifier, or refuse an item of another topic."""
    _decide(items, reviewer, as_json, action=Action.REJECT, topic=topic, note=note)


@queue.command()
def undo(
    items: Items,
    decision: Annotated[
        int | None, typer.Option(help="The number of the decision to withdraw. Any other is left standing.")
    ] = None,
    note: Note = None,
    reviewer: Reviewer = None,
    as_json: JsonFlag = False,
) -> None:
    """Withdraw a decision.

    The history keeps it.
    """
    _decide(items, reviewer, as_json, action=Action.UNDO, withdraws=decision, note=note)


@queue.command()
def apply(
    file: Annotated[Path, typer.Argument(help="A table with `id` and `action`, and any of `to`, `kind`, `note`.")],
    reviewer: Reviewer = None,
    as_json: JsonFlag = False,
) -> None:
    """Record a table of decisions, all or none."""
    from graph_service.wiring import topic_handlers
    from knowledge_graph.decisions.batch_files import apply_file

    applied = apply_file(open_service(), who(reviewer), file, handlers=topic_handlers())
    if as_json:
        return print_json(applied)
    _report(applied.items)
    return say(f"Recorded: {len(applied.items)}. Rows without an action: {applied.rows_without_action}.")


@queue.command()
def export(
    out: Annotated[Path | None, typer.Option(help="The file to write. Default: print it.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Write the decisions on names as SSSOM TSV."""
    from knowledge_graph.decisions.sssom_export import export_sssom

    text = export_sssom(open_service())
    if out:
        try:
            out.write_bytes(text.encode())
        except OSError as error:
            raise InputError(f"{out} cannot be written: {error.strerror}. Name another file.") from None
        progress(f"Wrote {out}")
    if as_json:
        print_json({"text": text})
    elif out is None:
        print(text, end="")


@queue.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="An SSSOM table.")], reviewer: Reviewer = None, as_json: JsonFlag = False
) -> None:
    """Read decisions on names from SSSOM, all or none."""
    from knowledge_graph.decisions.sssom_import import import_sssom_file

    imported = import_sssom_file(open_service(), who(reviewer), file)
    if as_json:
        return print_json(imported)
    _report(imported.items)
    for predicate, count in imported.skipped.items():
        say(f"Skipped {count} row(s) with {predicate}, which settles no name.")
    return say(f"Imported: {len(imported.items)}. Decided alike already: {imported.unchanged}.")


def _decide(items: Sequence[str], reviewer: str | None, as_json: bool, **ruling: Any) -> None:
    from graph_service.wiring import topic_handlers
    from knowledge_graph.decisions.deciding import decide, with_consequences
    from knowledge_graph.decisions.handlers import Ruling

    rulings = [Ruling(item=item, **ruling) for item in dict.fromkeys(items)]
    service = open_service()
    decided = with_consequences(service, decide(service, who(reviewer), rulings, handlers=topic_handlers()))
    if as_json:
        print_json(decided)
        return
    _report(decided.items)
    if decided.also_settles:
        say(f"This also settles: {'; '.join(decided.also_settles)}.")


def _listed(item: ReviewItem) -> tuple[object, ...]:
    candidates = [candidate.label for candidate in item.candidates]
    return item.id, item.topic, item.text, item.status, item.reason, item.conditions, candidates


def _report(items: Sequence[ReviewItem]) -> None:
    from knowledge_graph.resolution.gate import NAME_TOPICS

    if items:
        rows = [(item.id, item.text, item.status, item.decision and _chosen(item.decision)) for item in items]
        print_table(["id", "text", "status", "chosen"], rows)
    topics = {item.topic for item in items}
    if topics & {*NAME_TOPICS, Topic.GENE_NAME, Topic.TEXTBOOK}:
        progress("Decisions on names and on textbook directions reach the graph at the next `whel build`.")
    if topics & {Topic.EVIDENCE, Topic.MODEL_OUTPUT}:
        progress("A decision on evidence or on model output only closes its item. No grade changes.")


def _chosen(decision: Decision) -> str | None:
    value = decision.value
    if "kind" not in value:
        return ", ".join(value.get("to") or value.get("ids", ())) or None
    named = [f"{name} ({curie})" if name else curie for curie, name in zip(value["ids"], value["names"], strict=True)]
    return f"{value['kind']}: {', '.join(named)}" if named else str(value["kind"])


def who(reviewer: str | None) -> str:
    try:
        return getpass.getuser() if reviewer is None else reviewer
    except (KeyError, OSError):
        raise InputError("Your login name is unknown. Give --reviewer, or set WHEL_REVIEWER.") from None
