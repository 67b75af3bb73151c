"""`whel rubric` and `whel audit scores`."""

from pathlib import Path
from typing import Annotated

import typer

from graph_service.cli.app import EVIDENCE, JsonFlag, app, audit, open_service
from graph_service.cli.output import print_json, print_table, say


@app.command(rich_help_panel=EVIDENCE)
def rubric(
    file: Annotated[Path, typer.Argument(help="A signal's readings as JSON: the body of POST /v1/score.")],
    as_json: JsonFlag = False,
) -> None:
    """Apply the rubric's rules to proposed scores.

    No model is called.
    """
    from scoring.rubric_requests import read_score_request, score_signal

    signal = score_signal(read_score_request(file))
    if as_json:
        return print_json(signal)
    print_table(
        ["arm", "aspect", "sources", "strength", "band", "score", "tier", "surfaced"],
        [
            (
                reading.arm,
                reading.aspect,
                reading.independent_sources,
                reading.strength,
                reading.band,
                reading.score,
                reading.tier,
                reading.surfaced,
            )
            for reading in signal.readings
        ],
    )
    for reading in signal.readings:
        notes = [f"{cap.rule}: {cap.dimension} {cap.proposed} -> {cap.allowed}. {cap.reason}" for cap in reading.caps]
        notes += [
            f'contradiction: "{pair.claims[0].quote}" against "{pair.claims[1].quote}"'
            for pair in reading.contradictions
        ]
        notes += [f'off topic: "{claim.quote}"' for claim in reading.off_topic]
        for note in filter(None, [*notes, reading.precision_note]):
            say(f"{reading.arm} {reading.aspect}: {note}")
    if signal.tier is None:
        return say("No headline: every claim is off topic.")
    remarks = "".join(f" {remark}" for remark in (signal.cap and signal.cap.reason, signal.notice) if remark)
    return say(f"Headline: {signal.tier}, score {signal.score}, {signal.validation_status}.{remarks}")


@audit.command("scores")
def scores(
    condition: Annotated[str | None, typer.Option(help="Only this condition's signals.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """List where the imported scores and the rubric's rules disagree."""
    from scoring.served_audit import audit_scores

    found = audit_scores(open_service(), condition)
    if as_json:
        return print_json(found)
    if found.items:
        print_table(
            ["drug", "condition", "reading", "rule", "change", "tier", "why"],
            [
                (
                    item.drug,
                    item.condition,
                    item.arm and f"{item.arm} {item.aspect}",
                    item.rule,
                    f"{item.dimension} {item.imported} -> {item.by_rules}",
                    item.tier if item.tier == item.tier_by_rules else f"{item.tier} -> {item.tier_by_rules}",
                    " ".join([item.reason, *(f'"{quote}"' for quote in item.quotes[:1])]),
                )
                for item in found.items
            ],
        )
    if found.readings_unchecked:
        say(f"{found.readings_unchecked:,} readings do not list their sources, so no rule could be applied to them.")
    return say(
        f"Disagreements: {found.total:,}, after checking {found.readings_checked:,} readings and "
        f"{found.published_caps:,} published caps. No score was changed."
    )
