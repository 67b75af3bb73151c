"""`whel study new`, `edit`, `list` and `show`."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from graph_service.cli.app import JsonFlag, open_service
from graph_service.cli.output import print_json, print_table, say
from graph_service.cli.study_group import StudyId, study

if TYPE_CHECKING:
    from systematic_review.contents.prisma import Flow
    from systematic_review.summary import Summary

_PANEL = "The review"
_PEOPLE = "Screening by people"
_SCREENING = "Screening by a model"

Title = Annotated[str | None, Option(help="The review's title.")]
Population = Annotated[str | None, Option(help="Who is studied.")]
Intervention = Annotated[str | None, Option(help="The treatment or exposure.")]
Comparator = Annotated[str | None, Option(help="What it is compared with.")]
Outcomes = Annotated[list[str] | None, Option("--outcome", help="An outcome. Repeat it for more.")]
Criteria = Annotated[str | None, Option(help="Further criteria, such as study designs.")]
Exposure = Annotated[bool | None, Option("--exposure/--treatment", help="Ask a PEO question, or a PICO question.")]
PopulationTerms = Annotated[list[str] | None, Option("--population-term", help="A search term. Repeat it for more.")]
InterventionTerms = Annotated[list[str] | None, Option("--intervention-term", help="A search term, likewise.")]
Year = Annotated[int | None, Option(help="A limit on the year of publication.")]
IncludeAt = Annotated[float | None, Option(help="Include at this confidence (0.7).", rich_help_panel=_SCREENING)]
ExcludeBelow = Annotated[float | None, Option(help="Exclude below this (0.4).", rich_help_panel=_SCREENING)]
Instructions = Annotated[str | None, Option(help="Up to 2,000 characters.", rich_help_panel=_SCREENING)]
Screeners = Annotated[int | None, Option(help="1, or 2 for blind screening in pairs.", rich_help_panel=_PEOPLE)]
Reasons = Annotated[
    list[str] | None, Option("--reason", help="A reason to offer for exclusions. Repeat it.", rich_help_panel=_PEOPLE)
]
WarningTerms = Annotated[
    list[str] | None, Option("--warning-term", help="A word to highlight against a record.", rich_help_panel=_PEOPLE)
]


@study.command(rich_help_panel=_PANEL)
def new(
    drug: Annotated[str | None, Option(help="A drug in the graph, which supplies its synonyms.")] = None,
    condition: Annotated[str | None, Option(help="A condition in the graph, likewise.")] = None,
    id: Annotated[str | None, Option(help="Lower-case letters, digits and hyphens. Default: from the pair.")] = None,
    title: Title = None,
    population: Population = None,
    intervention: Intervention = None,
    comparator: Comparator = None,
    outcomes: Outcomes = None,
    criteria: Criteria = None,
    exposure: Exposure = None,
    population_terms: PopulationTerms = None,
    intervention_terms: InterventionTerms = None,
    from_year: Year = None,
    to_year: Year = None,
    include_at: IncludeAt = None,
    exclude_below: ExcludeBelow = None,
    instructions: Instructions = None,
    screeners: Screeners = None,
    reasons: Reasons = None,
    warning_terms: WarningTerms = None,
    as_json: JsonFlag = False,
) -> None:
    """Start a review of a drug and a condition, or of a free question."""
    fields = dict(locals())
    from systematic_review.questions import NewStudy, create_study
    from systematic_review.requests import checked

    del fields["as_json"]
    _print_summary(create_study(open_service(), checked(NewStudy, **fields)), as_json)


@study.command(rich_help_panel=_PANEL)
def edit(
    study_id: StudyId,
    title: Title = None,
    population: Population = None,
    intervention: Intervention = None,
    comparator: Comparator = None,
    outcomes: Outcomes = None,
    criteria: Criteria = None,
    exposure: Exposure = None,
    population_terms: PopulationTerms = None,
    intervention_terms: InterventionTerms = None,
    from_year: Year = None,
    to_year: Year = None,
    include_at: IncludeAt = None,
    exclude_below: ExcludeBelow = None,
    instructions: Instructions = None,
    screeners: Screeners = None,
    reasons: Reasons = None,
    warning_terms: WarningTerms = None,
    as_json: JsonFlag = False,
) -> None:
    """Change the question or the screening rules. Outcomes and terms replace the earlier ones."""
    fields = dict(locals())
    from systematic_review.questions import Changes, change_study
    from systematic_review.requests import checked

    del fields["as_json"], fields["study_id"]
    _print_summary(change_study(open_service(), study_id, checked(Changes, **fields)), as_json)


@study.command("list", rich_help_panel=_PANEL)
def list_(as_json: JsonFlag = False) -> None:
    """List the reviews."""
    from domain.paging import page_of
    from systematic_review.summary import COLUMNS, list_studies, row_of

    studies = list_studies(open_service())
    if as_json:
        return print_json(page_of(studies))
    if not studies:
        return say("There is no review yet. Start one with `whel study new`.")
    return print_table(COLUMNS, map(row_of, studies))


@study.command(rich_help_panel=_PANEL)
def show(study_id: StudyId, as_json: JsonFlag = False) -> None:
    """Show the question, the searches, the PRISMA flow and the next step."""
    from systematic_review.summary import show_study

    _print_summary(show_study(open_service(), study_id), as_json)


def _print_summary(summary: "Summary", as_json: bool) -> None:
    if as_json:
        return print_json(summary)
    say(f"{summary.id}: {summary.question.title}\n\n{summary.question.text}\n")
    if summary.rules.instructions:
        say(f"Screening instructions: {summary.rules.instructions}\n")
    if summary.searches:
        print_table(
            ["id", "source", "query", "when", "found", "taken", "problem"],
            [
                (search.id, search.source, search.query, search.searched_at, search.found, search.taken, search.problem)
                for search in summary.searches
            ],
        )
        print_table(["PRISMA flow", "count", "of which"], _flow_rows(summary.flow))
    for pair in summary.agreement:
        kappa = "" if pair.kappa is None else f" (kappa {pair.kappa:.2f})"
        say(f"{' and '.join(pair.screeners)} agreed on {pair.agreed:,} of {pair.records:,} records{kappa}.")
    if summary.conflicts:
        say(f"Conflicts: {len(summary.conflicts):,}, such as {', '.join(summary.conflicts[:10])}.")
    return say(summary.next_step)


def _flow_rows(flow: "Flow") -> list[tuple[str, int, object]]:
    return [
        ("Records identified", flow.identified, flow.identified_by_source),
        ("  duplicates removed", flow.duplicates, None),
        ("Records to screen", flow.records, None),
        ("  not yet screened", flow.unscreened, None),
        ("  unsure", flow.unsure, None),
        ("  excluded", flow.excluded, flow.excluded_by_reason),
        ("Reports sought", flow.sought, None),
        ("  not retrieved", flow.not_retrieved, None),
        ("Reports assessed", flow.assessed, None),
        ("  not eligible", flow.ineligible, flow.ineligible_by_reason),
        ("Reports included", flow.included_reports, None),
        ("Trials included", flow.included_trials, None),
    ]
