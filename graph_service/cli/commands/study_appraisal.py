"""`whel study appraise` and `certainty`."""

from typing import Annotated, Literal

from typer import Argument, Option

from domain.errors import InputError
from graph_service.cli.app import JsonFlag, open_service
from graph_service.cli.commands.review import Reviewer, who
from graph_service.cli.output import print_json, say
from graph_service.cli.study_group import StudyId, study

_PANEL = "Appraisal"
_DOMAIN = (
    "DOMAIN=RISK or DOMAIN=RISK:NOTE. The domains are randomisation, deviations, missing_data, measurement and "
    "reporting. Repeat it for more."
)
_LOWER = (
    "DOMAIN=LEVELS or DOMAIN=LEVELS:REASON, with 0 to 2 levels. The domains are risk_of_bias, inconsistency, "
    "indirectness, imprecision and publication_bias. One that you leave out takes the proposal."
)


@study.command(rich_help_panel=_PANEL)
def appraise(
    study_id: StudyId,
    trial: Annotated[str, Argument(help="A record's id, or a trial's label such as 'Smith 2019'.")],
    design: Annotated[Literal["rct", "nonrandomized_trial", "observational"] | None, Option(help="Its design.")] = None,
    risk_of_bias: Annotated[
        Literal["low", "some_concerns", "high"] | None, Option(help="Overall. Default: that of the worst domain.")
    ] = None,
    domains: Annotated[list[str] | None, Option("--domain", help=_DOMAIN)] = None,
    outcome: Annotated[str | None, Option(help="Rate this outcome's result apart from the trial's others.")] = None,
    withdraw: Annotated[bool, Option("--withdraw", help="Take the appraisal back.")] = False,
    reviewer: Reviewer = None,
    as_json: JsonFlag = False,
) -> None:
    """Record a trial's risk of bias, or correct its design."""
    from systematic_review.appraisal import appraising
    from systematic_review.requests import checked

    asked = checked(
        appraising.Appraised,
        reviewer=who(reviewer),
        study=trial,
        design=design,
        risk_of_bias=risk_of_bias,
        domains=_by_domain(domains, value="risk", remark="note"),
        outcome=outcome,
        withdraw=withdraw,
    )
    found = appraising.appraise(open_service(), study_id, asked)
    if as_json:
        return print_json(found)
    risk = found.risk_of_bias or "not assessed"
    return say(f"{trial}: design {found.design or 'as its records say'}; risk of bias {risk}.")


@study.command(rich_help_panel=_PANEL)
def certainty(
    study_id: StudyId,
    outcome: Annotated[str | None, Argument(help="The outcome to rate. Without it, nothing is changed.")] = None,
    lower: Annotated[list[str] | None, Option(help=_LOWER)] = None,
    raise_by: Annotated[
        str | None, Option("--raise", help="LEVELS:REASON, for studies that are not randomised.")
    ] = None,
    control_risk: Annotated[float | None, Option(help="The risk without treatment to assume, per 1,000.")] = None,
    reviewer: Reviewer = None,
    as_json: JsonFlag = False,
) -> None:
    """Show the certainty that the rules propose for each result, or rate one by GRADE."""
    from domain.paging import page_of
    from graph_service.cli.synthesis_text import print_certainty
    from systematic_review.appraisal.grading import CertaintyDecision, list_certainty, rate_certainty
    from systematic_review.requests import checked
    from systematic_review.storage.synthesis import load_synthesis

    service = open_service()
    if outcome:
        asked = checked(
            CertaintyDecision,
            reviewer=who(reviewer),
            outcome=outcome,
            lowered=_by_domain(lower, value="levels", remark="reason"),
            raised=_with_remark(raise_by, value="levels", remark="reason") if raise_by else None,
            control_risk_per_1000=control_risk,
        )
        rate_certainty(service, study_id, asked)
    elif lower or raise_by or control_risk:
        raise InputError("Name the outcome that you are rating.")
    found = list_certainty(service, load_synthesis(service, study_id))
    return print_json(page_of(found)) if as_json else print_certainty(found)


def _by_domain(entries: list[str] | None, *, value: str, remark: str) -> dict[str, dict[str, str]]:
    """Reads DOMAIN=VALUE:REMARK into fields of the names given."""
    parts = (entry.partition("=") for entry in entries or ())
    return {domain.strip(): _with_remark(rest, value=value, remark=remark) for domain, _, rest in parts}


def _with_remark(text: str, *, value: str, remark: str) -> dict[str, str]:
    return dict(zip((value, remark), (part.strip() for part in text.split(":", 1)), strict=False))
