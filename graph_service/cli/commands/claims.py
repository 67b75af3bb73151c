"""`whel claims`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from claim_verdicts.vocabulary import ClaimStatus, Verdict
from domain.errors import InputError
from graph_service.cli.app import EVIDENCE, JsonFlag, group, open_service
from graph_service.cli.claim_text import print_claim, print_claims
from graph_service.cli.output import print_json, print_table, progress, say

if TYPE_CHECKING:
    from claim_verdicts.intake import Intake

claims = group("claims", "Grade what people claim about a drug against the literature.", EVIDENCE)

ClaimId = Annotated[str, typer.Argument(help="A claim's id.")]
Speaker = Annotated[str | None, typer.Option(help="Who speaks, where nothing else says.")]
Source = Annotated[str | None, typer.Option(help="The episode or the post.")]
Reader = Annotated[str, typer.Option(help="The label of a list of saved claims.")]
Recording = Annotated[Path, typer.Argument(help="Plain text, SRT, WebVTT, or audio (WAV, MP3, FLAC, Ogg).")]


@claims.command()
def check(
    claim: Annotated[str, typer.Argument(help="One claim, taken word for word.")],
    speaker: Speaker = None,
    source: Source = None,
    drug: Annotated[str | None, typer.Option(help="Its drug, if its text does not show it.")] = None,
    condition: Annotated[str | None, typer.Option(help="Its condition, likewise.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Grade one claim. Exits with 1 if it could not be checked."""
    from claim_verdicts.intake import Submission, submit

    submission = Submission(claim=claim, speaker=speaker, source=source, drug=drug, condition=condition)
    _report(submit(open_service(), submission, progress), as_json)


@claims.command()
def add(file: Recording, speaker: Speaker = None, source: Source = None, as_json: JsonFlag = False) -> None:
    """Grade every claim of a transcript or a recording. Exits with 1 if any part could not be checked."""
    from claim_verdicts.intake import Origin, add_transcript, read_cues

    origin = Origin(speaker, source or file.name[:200]).checked()
    _report(add_transcript(open_service(), read_cues(file, progress), origin, progress), as_json)


@claims.command()
def transcribe(file: Recording, as_json: JsonFlag = False) -> None:
    """Print what `add` would read, as text that it takes: correct names and add speakers before grading."""
    from claim_verdicts.intake import read_cues
    from domain.paging import page_of

    cues = read_cues(file, progress)
    if as_json:
        return print_json(page_of(cues))
    previous_speaker = None
    for cue in cues:
        # ">>" is how captions mark a change to a speaker who is not named.
        turn = ">> " if previous_speaker and not cue.speaker else ""
        name = f"{cue.speaker}: " if cue.speaker else ""
        say(f"{turn}{_time_stamp(cue.seconds)}{name}{cue.text}")
        previous_speaker = cue.speaker
    return None


@claims.command("list")
def list_(
    verdict: Annotated[Verdict | None, typer.Option(help="Only those with this verdict.")] = None,
    status: Annotated[ClaimStatus | None, typer.Option(help="Only those in this state.")] = None,
    speaker: Annotated[str | None, typer.Option(help="Only those that this speaker made.")] = None,
    condition: Annotated[str | None, typer.Option(help="Only those about this condition, by its slug.")] = None,
    signal: Annotated[str | None, typer.Option(help="Only those about this signal, by its id.")] = None,
    saved: Annotated[bool, typer.Option("--saved", help="Only the saved ones.")] = False,
    reader: Reader = "default",
    as_json: JsonFlag = False,
) -> None:
    """List claims, the newest first."""
    from claim_verdicts.saved import Follower
    from claim_verdicts.views import ClaimFilter, list_claims
    from domain.paging import page_of

    wanted = ClaimFilter(
        verdict=verdict, status=status, speaker=speaker, condition=condition, signal=signal, saved=saved
    )
    found = list_claims(open_service(), wanted, Follower(reader))
    if as_json:
        return print_json(page_of(found))
    return print_claims(found) if found else say("No claims.")


@claims.command()
def show(claim: ClaimId, as_json: JsonFlag = False) -> None:
    """Show a claim with its papers, its quotes and its history."""
    from claim_verdicts.views import show_claims

    [found] = show_claims(open_service(), [claim])
    print_json(found) if as_json else print_claim(found)


@claims.command("regrade")
def regrade_(
    ids: Annotated[list[str] | None, typer.Argument(help="Claims' ids.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Every claim.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Search and grade again. Exits with 1 if any claim could not be checked; its earlier verdict stands."""
    from claim_verdicts.intake import regrade
    from claim_verdicts.storage import ledger_of

    if bool(ids) == every:
        raise InputError("Give the ids of claims, or --all.")
    service = open_service()
    _report(regrade(service, ids or [record.claim.id for record in ledger_of(service).records()], progress), as_json)


@claims.command()
def save(
    claim: ClaimId,
    remove: Annotated[bool, typer.Option("--remove", help="Stop following it.")] = False,
    reader: Reader = "default",
    as_json: JsonFlag = False,
) -> None:
    """Follow a claim: `whel claims feed` then shows when its verdict changes."""
    from claim_verdicts.saved import Follower, save_claim

    saved = save_claim(open_service(), claim, Follower(reader), saved=not remove)
    print_json(saved) if as_json else say("Saved." if saved.saved else "No longer saved.")


@claims.command("feed")
def feed_(
    reader: Reader = "default",
    after: Annotated[int, typer.Option(min=0, help="The highest number already seen.")] = 0,
    as_json: JsonFlag = False,
) -> None:
    """Show the changes to saved claims, the newest first."""
    from claim_verdicts.feed import FEED_COLUMNS, feed, feed_row
    from claim_verdicts.saved import Follower
    from domain.paging import page_of

    items = feed(open_service(), Follower(reader), after)
    if as_json:
        return print_json(page_of(items))
    return print_table(FEED_COLUMNS, map(feed_row, items)) if items else say("No saved claim has changed.")


@claims.command()
def speakers(as_json: JsonFlag = False) -> None:
    """Show each speaker's track record: the mean of their claims' evidence scores."""
    from claim_verdicts.speakers import SPEAKER_COLUMNS, speaker_row, track_records
    from domain.paging import page_of

    records = track_records(open_service())
    print_json(page_of(records)) if as_json else print_table(SPEAKER_COLUMNS, map(speaker_row, records))


def _time_stamp(seconds: float | None) -> str:
    if seconds is None:
        return ""
    minutes, second = divmod(int(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"[{hour:02}:{minute:02}:{second:02}] "


def _report(intake: "Intake", as_json: bool) -> None:
    if as_json:
        print_json(intake)
    elif len(intake.items) == 1:
        print_claim(intake.items[0])
    else:
        print_claims(intake.items) if intake.items else say("No claims.")
    if intake.merged:
        progress(f"Known already, and merged: {', '.join(intake.merged)}. `whel claims regrade` checks one again.")
    for missed in intake.missed:
        progress(f"Left for review: {missed.detail}")
    for cause in dict.fromkeys(filter(None, (item.failed_check for item in intake.items))):
        progress(f"Could not check: {cause}")
    if not intake.complete:
        raise typer.Exit(1)
