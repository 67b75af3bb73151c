"""`whel rubric` and `whel audit scores`."""

from pathlib import Path
from typing import Annotated

import typer

from graph_service.cli.app import EVIDENCE, JsonFlag, app
from graph_service.cli.output import print_json, print_table, say


@app.command(rich_help_panel=EVIDENCE)
def rubric(
    file: Annotated[Path, typer.Argument(help="A signal's readings as JSON: the body of POST /v1/score.")],
    as_json: JsonFlag = False,
) -> None:
    """Apply the rubric's rules to proposed scores. No model is called."""
    from graph_service.rubric import read_score_request, score_signal

    signal = score_signal(read_score_request(file))
    if as_json:
        return print_json(signal)
    print_table(
        ["arm", "aspect", "sources", "strength", "band", "score", "tier", "surfaced"],
        [
            (r.arm, r.aspect, r.independent_sources, r.strength, r.band, r.score, r.tier, r.surfaced)
            for r in signal.readings
        ],
    )
    for reading in signal.readings:
        notes = [f"{c.rule}: {c.dimension} {c.proposed} -> {c.allowed}. {c.reason}" for c in reading.caps]
        notes += [f'contradiction: "{c.claims[0].quote}" against "{c.claims[1].quote}"' for c in reading.contradictions]
        notes += [f'off topic: "{claim.quote}"' for claim in reading.off_topic]
        for note in filter(None, [*notes, reading.precision_note]):
            say(f"{reading.arm} {reading.aspect}: {note}")
    if signal.tier is None:
        return say("No headline: every claim is off topic.")
    remarks = "".join(f" {remark}" for remark in (signal.cap and signal.cap.reason, signal.notice) if remark)
    return say(f"Headline: {signal.tier}, score {signal.score}, {signal.validation_status}.{remarks}")
