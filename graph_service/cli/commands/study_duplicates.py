"""`whel study withdraw`, `duplicates`, `pair` and `split`."""

from typing import Annotated, Literal

from typer import Argument, Option

from graph_service.cli.app import JsonFlag, open_service
from graph_service.cli.commands.review import Reviewer, who
from graph_service.cli.output import print_json, print_table, say
from graph_service.cli.study_group import StudyId, study

_PANEL = "Search"
Paper = Annotated[str, Argument(help="A paper, by id, PMID or DOI.")]


@study.command(rich_help_panel=_PANEL)
def withdraw(
    study_id: StudyId,
    search: Annotated[str, Argument(help="Its id or its source, as `whel study show` lists them.")],
    reviewer: Reviewer = None,
    as_json: JsonFlag = False,
) -> None:
    """Take back an import or a search. The records that only it gave leave the review."""
    from systematic_review.search.withdrawing import withdraw_search

    done = withdraw_search(open_service(), study_id, search, who(reviewer))
    return print_json(done) if as_json else say(f"Took back {done.source}. Records removed: {done.records_removed:,}.")


@study.command(rich_help_panel=_PANEL)
def duplicates(
    study_id: StudyId,
    which: Annotated[
        Literal["open", "decided", "merged"],
        Option("--list", help="The pairs that await a person, those with a verdict, or what the rules merged."),
    ] = "open",
    as_json: JsonFlag = False,
) -> None:
    """List the records that may be duplicates."""
    from systematic_review.search.duplicate_review import PAIR_COLUMNS, list_merges, list_pairs, pair_row

    if which != "merged":
        pairs = list_pairs(open_service(), study_id, decided=which == "decided")
        return print_json(pairs) if as_json else print_table(PAIR_COLUMNS, map(pair_row, pairs.items))
    merges = list_merges(open_service(), study_id)
    rows = (
        (
            merge.record_id,
            copy.id if copy.can_split else None,
            copy.record.sources,
            copy.record.label,
            copy.record.title,
        )
        for merge in merges.items
        for copy in merge.copies
    )
    return print_json(merges) if as_json else print_table(["record", "copy", "source", "label", "title"], rows)


@study.command(rich_help_panel=_PANEL)
def pair(
    study_id: StudyId,
    verdict: Annotated[
        Literal["same", "same_trial", "different", "undo"],
        Argument(help="One paper, two reports of one trial, or neither."),
    ],
    first: Paper,
    second: Paper,
    reviewer: Reviewer = None,
    as_json: JsonFlag = False,
) -> None:
    """Merge two records as the same paper, or keep them apart."""
    from systematic_review.search.duplicate_review import PAIR_COLUMNS, PairDecision, decide_pair, pair_row

    asked = PairDecision(reviewer=who(reviewer), first=first, second=second, verdict=verdict)
    decided = decide_pair(open_service(), study_id, asked)
    return print_json(decided) if as_json else print_table(PAIR_COLUMNS, [pair_row(decided)])


@study.command(rich_help_panel=_PANEL)
def split(
    study_id: StudyId,
    record: Paper,
    copy: Annotated[str, Argument(help="The copy's id, from `whel study duplicates --list merged`.")],
    reviewer: Reviewer = None,
    as_json: JsonFlag = False,
) -> None:
    """Make a copy that the rules merged into a record a record of its own."""
    from systematic_review.search.duplicate_review import SplitRequest, split_record

    new = split_record(open_service(), study_id, SplitRequest(reviewer=who(reviewer), record=record, copy_id=copy))
    return print_json(new) if as_json else say(f"Split off as {new.id}, which awaits screening.")
