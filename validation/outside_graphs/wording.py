"""A check's summary."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from domain.outside_checks import Finding, MemberCheck
from domain.outside_graphs import Manifest, Outcome, Precision
from domain.wording import listed

_SHOWN = 5
_LABELS = {
    Outcome.CONTRAINDICATION: "CONTRAINDICATED",
    Outcome.INDICATION: "Indicated",
    Outcome.OFF_LABEL: "Used off-label",
    Outcome.SIDE_EFFECT: "Text-mined as a side effect of the drug",
    Outcome.REPORTED_TREATMENT: "Text-mined as a treatment, perhaps investigational",
    Outcome.SHARED_GENE: "Shared gene",
    Outcome.SCORE: "Scored",
    Outcome.UNLABELLED_GENE: "Gene linked to both, though the file does not say that the drug acts on it",
    Outcome.OTHER_RELATION: "Related, but not as a treatment",
}


def of_findings(manifest: Manifest, findings: Sequence[Finding], *, name_drugs: bool = False) -> str:
    sentences = [f"{clause}." for clause in _clauses(findings, name_drugs)]
    outcomes = {finding.outcome for finding in findings}
    if {Outcome.CONTRAINDICATION, Outcome.INDICATION} <= outcomes:
        sentences.append(f"{manifest.source.label} lists both; read the label.")
    if Outcome.SHARED_GENE in outcomes:
        sentences.append("A shared gene does not say whether the drug helps or harms.")
    if Outcome.SCORE in outcomes:
        sentences.append("A score is a model's output, not a probability.")
    precisions = {finding.precision for finding in findings}
    if Precision.APPROXIMATE in precisions:
        sentences.append("Rests on an approximate mapping.")
    elif Precision.NAME in precisions:
        sentences.append("Matched by name.")
    if manifest.source.is_graph and not manifest.complete:
        sentences.append("The full graph may say more.")
    return " ".join(sentences)


def of_members(manifest: Manifest, kind: str, members: Sequence[MemberCheck], findings: Sequence[Finding]) -> str:
    reasons = Counter(member.reason.replace("_", " ") for member in members if member.reason)
    silent = ", ".join(f"{count} {reason}" for reason, count in sorted(reasons.items()))
    if not findings:
        return f"Nothing for any of the {len(members)} members of this {kind} ({silent})."
    rest = f"; nothing for {reasons.total()} of {len(members)} ({silent})" if reasons else ""
    return f"{of_findings(manifest, findings, name_drugs=True)} This is of single members, not of the {kind}{rest}."


def of_proxies(findings: Sequence[Finding]) -> str:
    return " ".join(
        f"For the related term {disease}, which is not this condition: "
        f"{'; '.join(_clauses([finding for finding in findings if finding.disease == disease], name_drugs=True))}."
        for disease in dict.fromkeys(finding.disease for finding in findings)
    )


def _clauses(findings: Sequence[Finding], name_drugs: bool) -> Iterable[str]:
    for outcome, group in groupby(findings, lambda finding: finding.outcome):
        by_drug: dict[str, list[str]] = {}
        for finding in group:
            by_drug.setdefault(finding.drug, []).extend(_particulars(finding))
        if name_drugs:
            parts = [f"{drug} ({_listed(items)})" if items else drug for drug, items in by_drug.items()]
        else:
            parts = [item for items in by_drug.values() for item in items]
        # No contraindicated member may hide behind "and 3 more".
        text = ", ".join(parts) if outcome is Outcome.CONTRAINDICATION else _listed(parts)
        yield f"{_LABELS[outcome]}: {text}" if text else _LABELS[outcome]


def _particulars(finding: Finding) -> list[str]:
    gene = finding.gene
    if gene:
        return [gene.symbol or gene.id + (" [not in the human gene table]" if gene.human is False else "")]
    edge = finding.path[0]
    score = finding.score
    if score:
        text = f"{edge.detail} {score.value:.5g}"
        if score.rank is not None:
            text += f", rank {score.rank}{f' of {score.rank_of}' if score.rank_of else ''} among {score.ranked_among}"
        if score.quantile_rank is not None:
            text += f", quantile rank {score.quantile_rank:.4g} where lower is better"
        return [text + (", a pair known to the model" if score.known else "")]
    return [] if edge.detail == edge.relation else [edge.detail]


def _listed(items: Sequence[str]) -> str:
    return listed(list(dict.fromkeys(items)), _SHOWN)
