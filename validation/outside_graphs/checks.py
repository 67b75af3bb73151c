"""One signal against one source."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain.effect_direction import DirectionCall
from domain.outside_checks import Check, Finding, MemberCheck, NodeMapping
from domain.outside_graphs import Absence, NodeKind, Outcome, Source
from domain.resolution import EntityKind, ResolutionStatus
from domain.signals import Tier
from validation.outside_graphs.absence import Why, why_no_condition, why_no_finding
from validation.outside_graphs.mapping import Identity
from validation.outside_graphs.view import SourceView
from validation.outside_graphs.wording import of_findings, of_members, of_proxies

_OUTCOMES = list(Outcome)
_ABSENCES = list(Absence)


@dataclass(frozen=True, slots=True)
class Subject:
    """What a check needs to know of a signal. `members` is empty unless the intervention resolved."""

    signal_id: str
    alias: str | None
    drug: str
    slug: str
    status: ResolutionStatus
    kind: EntityKind | None
    members: tuple[Identity, ...]
    condition: Identity
    proxies: tuple[Identity, ...]
    tag: str
    direction: DirectionCall
    via: tuple[str, ...]
    tier: Tier | None
    notices: tuple[str, ...]


def check(subject: Subject, view: SourceView) -> Check:
    if not subject.members:
        if subject.status is ResolutionStatus.NOT_A_DRUG:
            return _nothing(subject, view, (Absence.NOT_A_DRUG, "Not a drug, so there is nothing to look up."))
        return _nothing(subject, view, (Absence.UNRESOLVED, "The name is not resolved, so it was not looked up."))

    diseases = view.locate(subject.condition, NodeKind.DISEASE)
    proxies = [node for proxy in subject.proxies for node in view.locate(proxy, NodeKind.DISEASE)]
    drugs = {member.id: view.locate(member, NodeKind.DRUG) for member in subject.members}
    drug_nodes = [node for nodes in drugs.values() for node in nodes]
    why = why_no_condition(view, subject.condition, diseases)
    answer = _nothing(subject, view, why) if why else _of_members(subject, view, drugs, diseases)
    beside = _ordered(view.findings(drug_nodes, proxies, subject.via))
    return replace(
        answer,
        summary=" ".join(filter(None, (answer.summary, of_proxies(beside)))),
        proxy_findings=beside,
        mappings=(*drug_nodes, *diseases, *proxies),
    )


def unreadable(subject: Subject, source: Source, problem: str) -> Check:
    return _blank(subject, source, (Absence.UNREADABLE, f"Not checked. {problem}"), complete=False)


def _of_members(
    subject: Subject, view: SourceView, drugs: dict[str, list[NodeMapping]], diseases: Sequence[NodeMapping]
) -> Check:
    everything: list[Finding] = []
    members = []
    for member in subject.members:
        raw = view.findings(drugs[member.id], diseases, subject.via)
        found = _ordered(raw)
        everything += found
        reason, detail = (None, None) if found else why_no_finding(view, member, drugs[member.id], raw)
        members.append(
            MemberCheck(member.id, member.name, found[0].outcome if found else Outcome.NOTHING, reason, detail)
        )

    findings = _ordered(everything)
    if findings:
        outcome = findings[0].outcome
        reason = None
    else:
        # The least conclusive reason stands for all: `no_edge` only if it holds for every member.
        outcome = Outcome.NOTHING
        reason = min((m.reason for m in members if m.reason), key=_ABSENCES.index)
    if subject.kind is EntityKind.DRUG:
        summary = members[0].detail or of_findings(view.manifest, findings)
    else:
        summary = of_members(view.manifest, str(subject.kind), members, findings)
    return replace(
        _nothing(subject, view, (Absence.NO_EDGE, summary)),
        contraindicated=_contraindicated(view, outcome, members),
        outcome=outcome,
        reason=reason,
        findings=findings,
        members=() if subject.kind is EntityKind.DRUG else tuple(members),
    )


def _contraindicated(view: SourceView, outcome: Outcome, members: Sequence[MemberCheck]) -> bool | None:
    if outcome is Outcome.CONTRAINDICATION:
        return True
    would_know = view.manifest.source is Source.PRIMEKG and view.manifest.complete
    return False if would_know and all(member.reason in (None, Absence.NO_EDGE) for member in members) else None


def _ordered(findings: Sequence[Finding]) -> tuple[Finding, ...]:
    def order(finding: Finding) -> tuple[int, float, str]:
        return _OUTCOMES.index(finding.outcome), -((finding.score and finding.score.value) or 0), finding.drug

    def gene_link(finding: Finding) -> tuple[str, str, str | None]:
        return finding.drug_id, finding.disease, finding.gene.id if finding.gene else None

    def says_something(finding: Finding) -> bool:
        if finding.outcome is Outcome.UNLABELLED_GENE:  # a drug can be two nodes, of which one has the label
            return gene_link(finding) not in shared
        return finding.outcome is not Outcome.NOTHING

    shared = {gene_link(finding) for finding in findings if finding.outcome is Outcome.SHARED_GENE}
    return tuple(sorted(filter(says_something, findings), key=order))


def _nothing(subject: Subject, view: SourceView, why: Why) -> Check:
    return _blank(subject, view.manifest.source, why, complete=view.manifest.complete)


def _blank(subject: Subject, source: Source, why: Why, *, complete: bool) -> Check:
    return Check(
        signal_id=subject.signal_id,
        alias=subject.alias,
        drug=subject.drug,
        condition=subject.slug,
        source=source,
        contraindicated=None,
        outcome=Outcome.NOTHING,
        reason=why[0],
        summary=why[1],
        complete=complete,
        tag=subject.tag,
        direction=subject.direction,
        tier=subject.tier,
        notices=subject.notices,
        kind=subject.kind,
    )
