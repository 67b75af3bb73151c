"""How `whel validation` prints its answers."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from domain.outside_graphs import Crosswalk, Manifest
from graph_service.cli.output import print_table, say

if TYPE_CHECKING:
    from domain.outside_checks import Check, Finding, NodeMapping
    from validation.outside_graphs.agreement import Agreement
    from validation.outside_graphs.coverage import ConditionCoverage
    from validation.outside_graphs.loading import LoadReport
    from validation.outside_graphs.report import ValidationReport
    from validation.outside_graphs.sources import LoadedSources

_LOAD = "Run `whel validation load FILE_OR_FOLDER`."


def print_load(report: "LoadReport") -> None:
    _print_loaded(report.sources, report.crosswalks)
    loaded: list[Manifest | Crosswalk] = [*report.sources, *report.crosswalks]
    rejected = [
        (left.dataset, left.reason, left.count, left.examples[:2]) for file in loaded for left in file.rejections
    ]
    if rejected:
        print_table(["file", "reason", "rows", "such as"], rejected, "Rows left out")
    for manifest in report.sources:
        if manifest.rows_not_kept:
            label = manifest.source.label
            say(f"{label}: {manifest.rows_not_kept:,} scores of other diseases were counted and not kept.")
    for source in report.replaced:
        say(f"{source.label}: these files replace the earlier load. To combine files, give them in one command.")
    for skipped in report.skipped:
        say(f"Skipped {skipped.file}: {skipped.reason}.")


def print_sources(loaded: "LoadedSources") -> None:
    _print_loaded(loaded.sources, loaded.crosswalks)
    for unreadable in loaded.unreadable:
        say(f"Unreadable: {unreadable.detail}")
    if not (loaded.sources or loaded.unreadable):
        say(f"No outside source is loaded. {_LOAD}")


def print_report(report: "ValidationReport") -> None:
    if report.contraindications:
        _print_answers(report.contraindications, "CONTRAINDICATIONS")
    elif report.sources:
        say("No loaded file lists a contraindication for a signal. That does not show that any is safe.\n")
    for unreadable in report.unreadable:
        say(f"Unreadable, and left out of this report: {unreadable.name}. {unreadable.detail}\n")
    for agreement in report.agreement:
        _print_agreement(agreement)
    if report.coverage:
        print_table(
            ["source", "condition", "measure", "count", "other diseases", "with any", "their median", "have more"],
            [row for coverage in report.coverage for row in _coverage_rows(coverage)],
            "Coverage, beside each source's other diseases",
        )
    for dependence in report.not_independent:
        say(f"Not independent: {dependence.detail}")
    for note in report.notes:
        say(note)


def print_checks(checks: Sequence["Check"]) -> None:
    if checks:
        return _print_answers(checks)
    return say("No answers. `whel validation sources` lists what is loaded.")


def print_signal(checks: Sequence["Check"]) -> None:
    if not checks:
        return say(f"No outside source is loaded. {_LOAD}")
    ours = checks[0]
    say(f"{ours.drug} for {ours.condition}: tag {ours.tag}, direction {ours.direction}, tier {_tier(ours)}.")
    for check in checks:
        say(f"\n{check.source.label}{'' if check.complete else ' (partial)'}: {check.summary}")
        for finding in (*check.findings, *check.proxy_findings):
            say(f"  {finding.outcome}: {_path(finding)}")
        for member in check.members:
            if member.detail:
                say(f"  {member.reason} ({member.name}): {member.detail}")
        for mapping in check.mappings:
            say(f"  mapped: {_route(mapping)}")
    return None


def _print_loaded(manifests: Sequence[Manifest], crosswalks: Sequence[Crosswalk]) -> None:
    if manifests:
        print_table(
            ["source", "files", "rows", "repeated", "nodes", "edges", "complete", "because", "loaded"],
            [
                (
                    manifest.source,
                    len(manifest.files),
                    f"{sum(file.rows for file in manifest.files):,}",
                    f"{manifest.repeated_rows:,}",
                    f"{sum(manifest.nodes.values()):,}",
                    f"{sum(manifest.edges.values()):,}",
                    manifest.complete,
                    manifest.completeness,
                    manifest.loaded_at[:10],
                )
                for manifest in manifests
            ],
        )
    if crosswalks:
        print_table(
            ["crosswalk", "kind", "precision", "links", "version"],
            [
                (crosswalk.file.name, crosswalk.kind, crosswalk.precision, f"{crosswalk.links:,}", crosswalk.version)
                for crosswalk in crosswalks
            ],
        )


def _print_answers(checks: Sequence["Check"], title: str | None = None) -> None:
    print_table(
        ["drug", "condition", "tier", "tag", "direction", "source", "answer", "signal"],
        [_answer_row(check) for check in checks],
        title,
    )


def _answer_row(check: "Check") -> list[object]:
    ours = [check.drug, check.condition, _tier(check), check.tag, check.direction]
    return [*ours, check.source.label, check.summary, check.alias or check.signal_id]


def _print_agreement(each: "Agreement") -> None:
    headers = ["contraindicated", "treatment", "shared gene"] if each.source.is_graph else ["scored", "median score"]
    print_table(
        ["ours", "signals", *headers, "nothing, because"],
        [
            (
                f"{axis} {g.name}",
                g.signals,
                *(
                    (g.contraindicated, g.treatment, g.shared_gene)
                    if each.source.is_graph
                    else (g.scored, g.median_score)
                ),
                g.by_reason,
            )
            for axis, groups in (("tag", each.by_tag), ("tier", each.by_tier))
            for g in groups
        ],
        f"{each.source.label}{'' if each.complete else ' (partial)'}",
    )
    if each.tag_agreement:
        say(f"Our tag agrees with whether it has a shared gene: {each.tag_agreement}.")
    if each.same_gene and each.same_gene.total:
        say(f"Where both find a gene for a single drug, it is the same one: {each.same_gene}.\n")


def _coverage_rows(each: "ConditionCoverage") -> list[tuple[object, ...]]:
    start = each.source.label, each.condition
    return [
        (
            *start,
            d.measure,
            d.count,
            d.other_diseases,
            d.others_with_any,
            d.median_of_those,
            None if d.share_with_more is None else f"{d.share_with_more:.0%}",
        )
        for d in each.densities
    ] or [(*start, each.reason)]


def _tier(check: "Check") -> str:
    return f"{check.tier or 'ungraded'}" + (f" ({'; '.join(check.notices)})" if check.notices else "")


def _path(finding: "Finding") -> str:
    edges = "; ".join(f"{edge.head} -[{edge.relation}]-> {edge.tail}" for edge in finding.path)
    return f"{finding.gene.symbol}: {edges}" if finding.gene and finding.gene.symbol else edges


def _route(mapping: "NodeMapping") -> str:
    steps = "".join(f" -> {step.end} (by {step.origin})" for step in mapping.steps)
    grouped = f", grouped with {mapping.grouped_with} more" if mapping.grouped_with else ""
    return f"{mapping.name}, {mapping.id}{steps} is node {mapping.node}; {mapping.precision}{grouped}"
