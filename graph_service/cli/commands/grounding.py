"""`whel verify grounding` and `whel eval grounding`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from domain.errors import InputError
from graph_service.cli.app import JsonFlag, evaluate, open_service, verify
from graph_service.cli.output import print_json, print_table, progress, say
from validation.grounding.results import PUBLISHED_SIMILARITY, Method, SentenceCheck

if TYPE_CHECKING:
    from validation.grounding.audit import GroundingAudit
    from validation.grounding.evaluation.agreement import Accuracy

_MAX_TEXT_BYTES = 2**20


@verify.command("grounding")
def verify_grounding(
    file: Annotated[
        Path | None,
        typer.Argument(help="A summary, with --source; or a table with the columns summary and source."),
    ] = None,
    source: Annotated[Path | None, typer.Option(help="The text that the summary rests on.")] = None,
    signal: Annotated[list[str] | None, typer.Option(help="Check only this signal. May be repeated.")] = None,
    method: Annotated[Method, typer.Option(help="cosine is Whel's published check, alone.")] = Method.FULL,
    threshold: Annotated[float, typer.Option(help="The least cosine.")] = PUBLISHED_SIMILARITY,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 unless everything is supported.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Check summaries against their sources, sentence by sentence.

    With no file, those of the snapshot's signals.
    """
    from adapters.tables import read_text
    from validation.grounding.audit import ground_signals, ground_table
    from validation.grounding.checks import Check, ground_summary

    if (source and not file) or (file and signal):
        raise InputError("Give a summary with --source, or a table, or --signal: one of the three.")
    service = open_service()
    check = Check(method, threshold)
    if file and source:
        result = ground_summary(service, read_text(file, _MAX_TEXT_BYTES), read_text(source, _MAX_TEXT_BYTES), check)
        print_json(result) if as_json else _print_sentences(result.items)
        supported = result.supported
    else:
        audit = (
            ground_table(service, file, check, progress)
            if file
            else ground_signals(service, signal or (), check, progress)
        )
        print_json(audit) if as_json else _print_audit(audit)
        supported = audit.supported
    if strict and not supported:
        progress("Not every sentence is supported by its source.")
        raise typer.Exit(1)


@evaluate.command("grounding")
def evaluate_grounding(
    folder: Annotated[Path, typer.Argument(help="A folder with SciFact, HealthVer or Citation-Integrity pairs.")],
    sample: Annotated[int | None, typer.Option(min=1, help="At most this many pairs of each set.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Measure grounding on held-out, human-labelled pairs, beside the cosine alone."""
    from validation.grounding.evaluation.gold_sets import Label
    from validation.grounding.evaluation.measuring import measure_grounding

    result = measure_grounding(open_service(), folder, sample, progress)
    if as_json:
        return print_json(result)
    rows = [
        (gold_set.name, gold_set.pairs, method, _balanced(score), *(_passed(score, label) for label in Label))
        for gold_set in result.items
        for method, score in ((Method.FULL, gold_set.full), (Method.COSINE, gold_set.cosine))
    ]
    headers = ("set", "pairs", "method", "balanced accuracy (95% CI)", *(f"{label} passed" for label in Label))
    return print_table(headers, rows, f"{result.embedding_model} and {result.entailment_model}")


def _print_sentences(items: Sequence[SentenceCheck]) -> None:
    rows = [(i.sentence, i.supported, i.reason, f"{i.similarity:.2f}", i.detail, i.evidence) for i in items]
    print_table(("sentence", "supported", "reason", "similarity", "detail", "evidence"), rows)
    say(f"{sum(item.supported for item in items)} of {len(items)} sentences are supported.")


def _print_audit(audit: "GroundingAudit") -> None:
    flagged = [(s.id, i.sentence, i.reason, i.detail) for s in audit.items for i in s.items if not i.supported]
    if flagged:
        print_table(("summary", "sentence", "reason", "detail"), flagged, "Not directly supported by the source")
    if audit.unchecked:
        print_table(("summary", "why"), [(summary.id, summary.reason) for summary in audit.unchecked], "Not checked")
    print_table(("reason", "supported", "sentences"), [(r, r.supports, n) for r, n in audit.reasons.items()])
    say(f"{sum(item.supported for item in audit.items)} of {len(audit.items)} summaries are supported throughout.")


def _balanced(score: "Accuracy") -> str | None:
    if score.balanced_accuracy is None:
        return None
    return f"{score.balanced_accuracy:.3f} ({score.ci_low:.3f} to {score.ci_high:.3f})"


def _passed(score: "Accuracy", label: str) -> str | None:
    return next((f"{rate.hits}/{rate.total}" for name, rate in score.passed.items() if name == label), None)
