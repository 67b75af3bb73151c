"""`whel hypotheses`, `whel overlap` and `whel eval hypotheses`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from domain.paging import page_of
from domain.wording import listed
from graph_service.cli.app import ASK, JsonFlag, app, evaluate, open_service
from graph_service.cli.output import print_json, print_table, progress, say
from graph_service.cli.thresholds import with_thresholds

if TYPE_CHECKING:
    from domain.support import Thresholds
    from knowledge_graph.hypotheses.evaluation.measure import Evaluation
    from knowledge_graph.hypotheses.results import Hypothesis

_CONDITION = "A slug, a name or an id."
_IN_FULL = 3
_PATHS_SHOWN = 10
_NAMES_SHOWN = 12
IncludeClinical = Annotated[
    bool, typer.Option("--include-clinical", help="Also count associations that come from drug trials alone.")
]


@app.command(rich_help_panel=ASK)
@with_thresholds
def hypotheses(
    thresholds: "Thresholds",
    condition: Annotated[str, typer.Argument(help=_CONDITION)],
    drug: Annotated[str | None, typer.Option(help="A name or an id. One drug is shown with its whole chain.")] = None,
    gene: Annotated[str | None, typer.Option(help="A symbol or an Ensembl id on a path.")] = None,
    pathway: Annotated[str | None, typer.Option(help="A Reactome id, or part of a name.")] = None,
    source_condition: Annotated[str | None, typer.Option(help="Where it has a positive signal or approval.")] = None,
    kind: Annotated[Literal["cross_condition", "graph_only"] | None, typer.Option(case_sensitive=False)] = None,
    untested: Annotated[bool, typer.Option("--untested", help="Only drugs with no record here, in any form.")] = False,
    min_phase: Annotated[int, typer.Option(min=0, max=4, help="The least phase for any use; 4 is approval.")] = 0,
    include_clinical: IncludeClinical = False,
    ranking: Annotated[
        Literal["paths", "evidence"],
        typer.Option(case_sensitive=False, help="Order by path count, or by the shortlist's lines of evidence."),
    ] = "paths",
    limit: Annotated[int, typer.Option(min=1, help="How many to list.")] = 25,
    as_json: JsonFlag = False,
) -> None:
    """List single drugs that shared biology points to. To choose among them, start from `whel shortlist`."""
    from knowledge_graph.hypotheses.search import HypothesisFilter, find_hypotheses

    wanted = HypothesisFilter(
        drug=drug,
        gene=gene,
        pathway=pathway,
        source_condition=source_condition,
        kind=kind,
        untested=untested,
        min_phase=min_phase,
        ranking=ranking,
    )
    found = find_hypotheses(
        open_service().graph(), condition, wanted, thresholds, include_clinical=include_clinical, limit=limit
    )
    if as_json:
        return print_json(found)
    if found.items:
        headers = [
            "rank",
            "drug",
            "phase",
            "via",
            "level",
            "basis",
            "direction",
            "DWPC",
            "p",
            "adjusted p",
            "comes from",
            "already here",
        ]
        if ranking == "evidence":
            headers.append("score")
        print_table(headers, map(_row, found.items), f"{found.condition}: {found.label}")
    if len(found.items) <= _IN_FULL:
        for hypothesis in found.items:
            _show_chain(hypothesis)
    else:
        say("Add --drug NAME for a drug's whole chain and the reasons that it might fail.")
    return say("\n".join([f"Hypotheses: {len(found.items):,} of {found.total:,}.", *found.notes, found.caveat]))


@app.command(rich_help_panel=ASK)
@with_thresholds
def overlap(
    thresholds: "Thresholds",
    conditions: Annotated[
        list[str] | None, typer.Argument(help="One keeps its pairs; several, the pairs among them.")
    ] = None,
    include_clinical: IncludeClinical = False,
    as_json: JsonFlag = False,
) -> None:
    """List the genes and pathways that conditions share."""
    from knowledge_graph.hypotheses.overlap import condition_overlap

    found = condition_overlap(open_service().graph(), conditions or (), thresholds, include_clinical)
    if as_json:
        return print_json(page_of(found))
    rows = [
        (
            pair.conditions,
            pair.jaccard,
            f"{len(pair.genes):,} / {len(pair.pathways):,}",
            listed([gene.name for gene in pair.genes], _NAMES_SHOWN) or pair.note or "none",
            "\n".join(pathway.name + "*" * pathway.same_genes for pathway in pair.pathways[:_NAMES_SHOWN]) or None,
        )
        for pair in found
    ]
    print_table(["conditions", "Jaccard", "genes / pathways", "shared genes", "shared pathways"], rows)
    return say("* Shared only because a gene is. --json gives every gene and pathway, with scores and sources.")


@evaluate.command("hypotheses")
def evaluate_hypotheses(
    folder: Annotated[Path, typer.Argument(help="A folder with Hetionet's node and edge tables, and perhaps dwpc/.")],
    interactions: Annotated[
        Path | None, typer.Option(help="Protein interactions as a SIF file of gene symbols: `A1BG pp AHSG`.")
    ] = None,
    holdout: Annotated[
        Path | None, typer.Option(help="An answer key: a table with the columns `compound` and `disease`.")
    ] = None,
    scores: Annotated[Path | None, typer.Option(help="Write every pair's score to this TSV file.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Measure the served ranking on Hetionet, and check the path count against published values."""
    from domain.errors import InputError
    from knowledge_graph.hypotheses.evaluation.measure import measure_hypotheses

    found = measure_hypotheses(
        folder, progress, interactions_file=interactions, holdout_file=holdout, scores_file=scores
    )
    if as_json:
        print_json(found)
    else:
        _show_evaluation(found)
    if found.published and found.published.differing:
        raise InputError(f"These published values differ: {'; '.join(found.published.differing[:10])}.")


def _show_evaluation(found: "Evaluation") -> None:
    rows = [
        (
            key.answer_key,
            f"{key.positives:,} of {key.pairs:,}",
            key.served.auroc,
            key.degree_baseline.auroc,
            key.served.auprc,
            key.degree_baseline.auprc,
        )
        for key in found.evidence
    ]
    headers = ["answer key", "true pairs", "AUROC", "by degree alone", "AUPRC", "by degree alone"]
    print_table(headers, rows, "The ranking by lines of evidence, with 95% intervals")
    title = f"Plain path counts, on {found.treatments:,} hidden treatments among {found.pairs:,} pairs"
    counts = [(count.ranking, count.auroc, count.auroc_within_disease) for count in found.items]
    print_table(["ranking", "AUROC", "mean AUROC within a disease"], counts, title)
    check = found.published
    if check:
        say(f"Published values reproduced: {check.reproduced} of {check.total}, within {check.largest_error:.1g}.")
    say("\n".join(found.notes))


def _row(found: "Hypothesis") -> list[object]:
    here = dict.fromkeys(
        (record.stage or record.finding).removeprefix("positive_").replace("_", " ") for record in found.existing
    )
    return [
        f"{found.rank}=" if found.ties else found.rank,
        found.drug.name,
        found.max_phase,
        listed(found.via, 4),
        found.level,
        found.basis,
        found.direction.call,
        *(f"{number:.2g}" for number in (found.dwpc, found.p_value, found.p_adjusted)),
        [source.condition for source in found.sources] or "graph alone",
        list(here),
        *([] if found.score is None else [found.score]),
    ]


def _show_chain(found: "Hypothesis") -> None:
    say(found.summary)
    if found.shares:
        say(f"  Score: {', '.join(f'{share.share:.0%} {share.line}' for share in found.shares)}")
    elsewhere = [record for source in found.sources for record in source.records]
    for heading, records in (("Comes from", elsewhere), ("Already here", found.existing)):
        for record in records:
            origin = record.provenance.source if record.provenance else f"signal {record.signal_id}"
            say(f"  {heading}: {'; '.join([record.summary, *record.caveats])} [{origin}]")
    for path in found.paths[:_PATHS_SHOWN]:
        detour = (
            f" -> {path.pathway.name} ({path.pathway.gene_count} genes) -> {path.gene.name}" if path.pathway else ""
        )
        origins = "; ".join(dict.fromkeys(name for edge in path.provenance for name in edge.source.split("; ")))
        score = f"{path.score:.2f}" if path.has_score else "no score"
        say(f"  Path: {path.target.name}{detour} -> {found.condition} ({score}, {path.basis}) [{origins}]")
    more = found.path_count - len(found.paths[:_PATHS_SHOWN])
    if more > 0:
        say(f"  Paths not shown: {more:,}. See --json.")
    say("\n".join(["  Why it might fail:", *(f"  - {risk.text}" for risk in found.risks), ""]))
