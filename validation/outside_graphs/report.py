"""What the loaded sources say: of one signal, of many, and in sum. Nothing here changes a tag or a score."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.grades import GradedSignal
from domain.outside_checks import Check
from domain.outside_graphs import Crosswalk, Manifest, Outcome, Source
from knowledge_graph.service import Service
from stores.outside_graphs.files import OutsideStores
from validation.outside_graphs.agreement import Agreement, Dependence, agreement, dependences
from validation.outside_graphs.checker import checker_of
from validation.outside_graphs.coverage import ConditionCoverage, coverage
from validation.outside_graphs.sources import Unreadable, loaded_sources

_APART = "Outside sources are kept apart: nothing of theirs enters the main graph, a tag or a score."
_NOTHING_LOADED = "No outside source is loaded. Run `whel validation load FILE_OR_FOLDER`."


@dataclass(frozen=True, slots=True)
class ValidationReport:
    """`contraindications` comes first and is never cut short."""

    contraindications: tuple[Check, ...]
    notes: tuple[str, ...]
    snapshot: str
    sources: tuple[Manifest, ...]
    crosswalks: tuple[Crosswalk, ...]
    unreadable: tuple[Unreadable, ...]
    agreement: tuple[Agreement, ...]
    coverage: tuple[ConditionCoverage, ...]
    not_independent: tuple[Dependence, ...]


def signal_validation(service: Service, signal: GradedSignal) -> list[Check]:
    """An answer from each loaded source, a contraindication first. With none loaded, nothing is read."""
    if not OutsideStores(service.workspace.home).loaded():
        return []
    return _harm_first(checker_of(service).checks([signal]))


def list_checks(
    service: Service, source: Source | None = None, condition: str | None = None, outcome: Outcome | None = None
) -> list[Check]:
    """An answer for each signal and source, contraindications first. `outcome` matches any finding of an answer."""
    checker = checker_of(service)
    if source:
        OutsideStores(service.workspace.home).require(source)
    slug = checker.graph.conditions.find(condition).slug if condition else None
    checks = checker.checks(graded for graded in checker.graph.signals if slug in (None, graded.condition.slug))
    return _harm_first([check for check in checks if source in (None, check.source) and _has(check, outcome)])


def validation_report(service: Service) -> ValidationReport:
    checker = checker_of(service)
    loaded = loaded_sources(service)
    checks = checker.checks(checker.graph.signals)
    views = checker.views
    manifests = tuple(view.manifest for view in views.values())
    unreadable = {source.name: source for source in loaded.unreadable}
    unreadable |= {source: Unreadable(source, why) for source, why in checker.failures.items()}
    return ValidationReport(
        contraindications=tuple(check for check in checks if check.contraindicated),
        notes=(_APART, *_partial_notes(manifests)) if views or checker.failures else (_NOTHING_LOADED,),
        snapshot=checker.graph.snapshot.id,
        sources=manifests,
        crosswalks=loaded.crosswalks,
        unreadable=tuple(unreadable.values()),
        agreement=tuple(
            agreement(
                manifest.source, manifest.complete, [check for check in checks if check.source is manifest.source]
            )
            for manifest in manifests
        ),
        coverage=tuple(row for view in views.values() for row in coverage(view, checker.identities.conditions)),
        not_independent=dependences(views),
    )


def _partial_notes(manifests: Sequence[Manifest]) -> list[str]:
    return [
        f"{manifest.source.label} is partial ({manifest.completeness}). "
        "Its figures describe the sample, not the source."
        for manifest in manifests
        if not manifest.complete
    ]


def _has(check: Check, outcome: Outcome | None) -> bool:
    return outcome in (None, check.outcome) or any(finding.outcome is outcome for finding in check.findings)


def _harm_first(checks: Sequence[Check]) -> list[Check]:
    return sorted(checks, key=lambda check: not check.contraindicated)
