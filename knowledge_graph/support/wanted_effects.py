"""Which way a condition wants each target moved, and the evidence for it."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from domain.biology import Biology, FiledUnder, GeneticDirection, SuppliedDirection
from domain.effect_direction import ApprovedDrug, DirectionEvidenceKind, TargetEffect
from domain.wording import counted, listed
from knowledge_graph.support.forms import with_forms
from knowledge_graph.support.net_effects import DrugActions

MOVES = (TargetEffect.RAISES, TargetEffect.LOWERS)


@dataclass(frozen=True, slots=True, kw_only=True)
class WantedEffect:
    """One piece of evidence that the condition wants a gene raised or lowered. `finding` puts it in words."""

    effect: TargetEffect
    kind: DirectionEvidenceKind
    finding: str
    drugs: tuple[ApprovedDrug, ...] = ()
    source: str | None = None
    citation: str | None = None
    model_labelled: bool = False


class _Approval(NamedTuple):
    drug: ApprovedDrug
    forms: frozenset[str]
    has_one_mechanism: bool
    source: str


class WantedEffects:
    """For one condition. Trials are no evidence: add-back estrogens are trialled in endometriosis."""

    def __init__(self, biology: Biology, actions: DrugActions, condition_id: str) -> None:
        self._biology = biology
        self._genetics = biology.genetic_directions.get(condition_id, {})
        self._statements = biology.supplied_directions.get(condition_id, {})

        self._approvals: dict[tuple[str, TargetEffect], list[_Approval]] = {}
        for approval in _approvals(biology, actions, condition_id):
            for move in actions.moves_of(approval.drug.id):
                self._approvals.setdefault(move, []).append(approval)

        self.gene_ids = {gene_id for gene_id, _ in self._approvals}.union(self._genetics, self._statements)

    def on(self, gene_id: str, left_out: Set[str] = frozenset()) -> list[WantedEffect]:
        """All evidence on one gene, which may conflict. The drugs in `left_out` do not count."""
        if gene_id not in self.gene_ids:
            return []
        symbol = self._biology.genes[gene_id].name
        found = []
        for effect in MOVES:
            approvals = self._approvals_that_count(gene_id, effect, left_out)
            if approvals:
                found.append(_from_approvals(effect, approvals))
        found += [_from_genetics(symbol, row) for row in self._genetics.get(gene_id, ())]
        found += [_from_statement(symbol, row) for row in self._statements.get(gene_id, ())]
        return found

    def wants(self, gene_id: str, effect: TargetEffect, left_out: Set[str] = frozenset()) -> bool:
        """Whether `on` has evidence for this effect, without the cost of wording it."""
        return (
            bool(self._approvals_that_count(gene_id, effect, left_out))
            or effect in map(_wanted_by_genetics, self._genetics.get(gene_id, ()))
            or effect in map(_wanted_by_statement, self._statements.get(gene_id, ()))
        )

    @cached_property
    def moves(self) -> dict[tuple[str, TargetEffect], frozenset[str]]:
        """Each gene and effect that is wanted, with the drugs that it cannot judge, as it needs their approval."""
        moves = {}
        for gene_id in self.gene_ids:
            for effect in MOVES:
                if self.wants(gene_id, effect):
                    backers = [approval.forms for approval in self._approvals.get((gene_id, effect), ())]
                    needed = [forms for forms in backers if not self.wants(gene_id, effect, left_out=forms)]
                    moves[gene_id, effect] = frozenset().union(*needed)
        return moves

    def _approvals_that_count(self, gene_id: str, effect: TargetEffect, left_out: Set[str]) -> list[_Approval]:
        """A drug with several mechanisms may help by any of them, so it needs a second drug that acts the same way."""
        approvals = [found for found in self._approvals.get((gene_id, effect), ()) if found.drug.id not in left_out]
        if any(approval.has_one_mechanism for approval in approvals):
            return approvals
        independent_drugs = {approval.forms for approval in approvals}
        return approvals if len(independent_drugs) > 1 else []


def _approvals(biology: Biology, actions: DrugActions, condition_id: str) -> Iterator[_Approval]:
    """One for each approved drug with a target. An approval for the condition itself goes before a subtype's."""
    for drug_id, indications in sorted(biology.filed_indications.get(condition_id, {}).items()):
        approved = [indication for indication in indications if indication.approved]
        if approved and drug_id in biology.targets:
            closest = min(approved, key=lambda found: (found.filed_under is not FiledUnder.CONDITION, found.term.id))
            yield _Approval(
                drug=ApprovedDrug(drug_id, biology.drugs[drug_id].name, closest.term),
                forms=with_forms(biology, [drug_id]),
                has_one_mechanism=actions.mechanism_count(drug_id) == 1,
                source=closest.provenance.source,
            )


def _from_approvals(effect: TargetEffect, approvals: Sequence[_Approval]) -> WantedEffect:
    drugs = sorted((approval.drug for approval in approvals), key=lambda drug: drug.name)
    names = listed([drug.name.lower() for drug in drugs], shown=3)
    indications = listed(sorted({drug.indication.name for drug in drugs}), shown=3)
    sources = {source for approval in approvals for source in approval.source.split("; ")}
    return WantedEffect(
        effect=effect,
        kind=DirectionEvidenceKind.APPROVED_DRUGS,
        finding=f"{names}, approved for {indications}, {'does' if len(drugs) == 1 else 'do'} that",
        drugs=tuple(drugs),
        source="; ".join(sorted(sources)),
    )


def _wanted_by_genetics(row: GeneticDirection) -> TargetEffect:
    """More of the gene is wanted if its loss raises the risk, or if its gain lowers the risk."""
    return TargetEffect.RAISES if row.loss_of_function == row.raises_risk else TargetEffect.LOWERS


def _from_genetics(symbol: str, row: GeneticDirection) -> WantedEffect:
    variant = "loss" if row.loss_of_function else "gain"
    risk = "raises" if row.raises_risk else "lowers"
    source = f"{row.provenance.source} ({row.datasource})"
    records = counted(row.evidence_count, "record")
    return WantedEffect(
        effect=_wanted_by_genetics(row),
        kind=DirectionEvidenceKind.GENETICS,
        finding=f"a {variant} of {symbol} function {risk} the risk of {row.term.name}, by {records} of {source}",
        source=source,
    )


def _wanted_by_statement(row: SuppliedDirection) -> TargetEffect:
    return TargetEffect.LOWERS if row.drives else TargetEffect.RAISES


def _from_statement(symbol: str, row: SuppliedDirection) -> WantedEffect:
    supplied = row.supplied
    finding = f"{symbol} {'drives' if row.drives else 'protects against'} the condition"
    if row.why:
        finding += f". {row.why.rstrip('.')}"
    credit = [f"source: {supplied.source}", supplied.citation or "no citation"]
    if supplied.model_labelled:
        credit.append("model-labelled, and not yet accepted by a curator")
    return WantedEffect(
        effect=_wanted_by_statement(row),
        kind=DirectionEvidenceKind.SUPPLIED,
        finding=f"{finding} ({'; '.join(credit)})",
        source=supplied.source,
        citation=supplied.citation,
        model_labelled=supplied.model_labelled,
    )
