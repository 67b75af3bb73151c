"""Checking and regrading as jobs of the server."""

import textwrap

from pydantic import BaseModel, ConfigDict, Field

from claim_verdicts.graders import check_graders_differ
from claim_verdicts.intake import Intake, Submission, regrade, submit
from claim_verdicts.storage import ledger_of
from domain.wording import counted
from knowledge_graph.jobs.kinds import JobKind, JobOutcome, JobProgress
from knowledge_graph.service import Service

NEW_CLAIMS = "claims"

_TITLE_CHARS = 100


class ClaimRegrade(BaseModel):
    """Searches for a claim's papers and grades it again. If the check cannot be made, the earlier verdict stands."""

    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [{"claim_id": "0b24df96ade010d2"}]})

    claim_id: str = Field(description="The claim's id.")


def _check_submission(_: Service, submission: Submission) -> None:
    submission.check()
    check_graders_differ()


def _check_regrade(service: Service, wanted: ClaimRegrade) -> None:
    ledger_of(service).record(wanted.claim_id)
    check_graders_differ()


def _run_submission(service: Service, submission: Submission, progress: JobProgress) -> JobOutcome:
    return _outcome(submit(service, submission, progress))


def _run_regrade(service: Service, wanted: ClaimRegrade, progress: JobProgress) -> JobOutcome:
    return _outcome(regrade(service, [wanted.claim_id], progress))


def _submission_title(submission: Submission) -> str:
    if submission.claim is None:
        return "Check the claims of a transcript"
    return f"Check “{textwrap.shorten(submission.claim, _TITLE_CHARS, placeholder='…')}”"


def _outcome(intake: Intake) -> JobOutcome:
    failures = [claim.failed_check for claim in intake.items if claim.failed_check]
    if len(intake.items) == 1:
        [claim] = intake.items
        link = f"/claims/{claim.id}"
        ending = (claim.verdict or claim.status).replace("_", " ")
        # In the past tense, as the job's outcome stays in sight after a reviewer has decided otherwise.
        sentences = [] if failures else [f"When this check ended, the claim stood as “{ending}”."]
    else:
        link = "/claims"
        sentences = [f"Found {counted(len(intake.items), 'claim')}."]
        if failures:
            sentences.append(f"{len(failures):,} could not be checked.")
    sentences += failures[:1]
    if intake.missed:
        sentences.append(
            f"The curation queue has {counted(len(intake.missed), 'passage')} that gave no claim to grade."
        )
    result = {"claim_ids": [claim.id for claim in intake.items], "merged": intake.merged, "missed": intake.missed}
    return JobOutcome(" ".join(sentences), link=link, result=result, failed=not intake.complete)


CHECK = JobKind(
    name="claim-check",
    parameters=Submission,
    run=_run_submission,
    title=_submission_title,
    subject=lambda _: NEW_CLAIMS,
    check=_check_submission,
    resumable=True,
)
REGRADE = JobKind(
    name="claim-regrade",
    parameters=ClaimRegrade,
    run=_run_regrade,
    title=lambda _: "Grade a claim again",
    subject=lambda wanted: f"claim:{wanted.claim_id.strip().lower()}",
    check=_check_regrade,
    resumable=True,
)
