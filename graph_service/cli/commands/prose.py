"""`whel write`, `whel verify prose` and `whel audit prose`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from graph_service.cli.app import EVIDENCE, JsonFlag, app, audit, open_service, verify
from graph_service.cli.output import print_json, print_table, progress, say

if TYPE_CHECKING:
    from validation.prose.guard import GuardReport
    from validation.prose.verification import ProseReport

_MAX_TEXT_BYTES = 2**20

GroundFlag = Annotated[
    bool, typer.Option("--ground", help="Also require each sentence to be supported in meaning (extra: grounding).")
]


@app.command(rich_help_panel=EVIDENCE)
def write(
    signal: Annotated[str, typer.Argument(help="A signal's id or alias.")],
    ground: GroundFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Have the language model write a signal's walkthrough, from verified references and its sources' numbers."""
    from validation.prose.walkthrough import write_walkthrough

    walkthrough = write_walkthrough(open_service(), signal, ground=ground, progress=progress)
    if as_json:
        return print_json(walkthrough)
    # Standard output is the text alone, so that it can be saved, edited and verified again.
    say(walkthrough.text)
    progress("")
    for source in walkthrough.sources:
        withheld = source.withheld and f"WITHHELD: {source.withheld}"
        progress(" | ".join(filter(None, (source.id, source.identifier, source.title, withheld))))
    for item in walkthrough.guard.items:
        if item.blocked:
            progress(f"Blocked: {item.sentence} {' '.join(violation.detail for violation in item.violations)}")
    return progress(_totals(walkthrough.guard))


@verify.command("prose")
def verify_text(
    file: Annotated[Path, typer.Argument(help="Text or Markdown whose sentences name their sources, such as S1.")],
    sources: Annotated[Path | None, typer.Option(help="A table with id, text and, if any, identifier.")] = None,
    signal: Annotated[str | None, typer.Option(help="Use the sources of this signal's walkthrough.")] = None,
    ground: GroundFlag = False,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 unless the whole text passes.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Hold any text to the three rules: verified references, its sources' numbers, a source for each sentence."""
    from adapters.tables import read_text
    from validation.prose.verification import read_sources, verify_prose

    text = read_text(file, _MAX_TEXT_BYTES)
    given = read_sources(sources) if sources else ()
    report = verify_prose(open_service(), text, sources=given, signal_id=signal, ground=ground, progress=progress)
    print_json(report) if as_json else _print_report(report)
    if strict and not report.passed:
        progress("The text is not fit to publish as it stands.")
        raise typer.Exit(1)


@audit.command("prose")
def audit_prose(as_json: JsonFlag = False) -> None:
    """Count the references, numbers and sentences blocked in each signal's latest walkthrough."""
    from validation.prose.tally import prose_audit

    result = prose_audit(open_service())
    if as_json:
        return print_json(result)
    if result.items:
        print_table(
            ("signal", "written", "sentences", "blocked", "numbers blocked", "references blocked"),
            [
                (i.signal, i.written_at, i.sentences, i.sentences_blocked, i.numbers_blocked, i.blocked_references)
                for i in result.items
            ],
        )
    return say(f"Walkthroughs: {result.walkthroughs}. References blocked: {result.references_blocked}.")


def _print_report(report: "ProseReport") -> None:
    rows = [
        (
            " ".join(item.sentence.split()),
            item.sources,
            item.blocked,
            " ".join(violation.detail for violation in item.violations),
        )
        for item in report.items
    ]
    print_table(("sentence", "sources", "blocked", "why"), rows)
    say(_totals(report))
    for notice in report.missing_notices:
        say(f'A notice is missing. The text must say "{notice}".')


def _totals(report: "GuardReport") -> str:
    return " ".join(
        [
            f"Sentences blocked: {report.sentences_blocked} of {len(report.items)}.",
            f"References blocked: {report.references_blocked}. Numbers blocked: {report.numbers_blocked}.",
            *([] if report.grounded else ["Meaning was not checked; --ground does that."]),
        ]
    )
