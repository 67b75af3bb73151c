"""All that a report may say, in sentences that code writes. A model rewords them; a draft by rule prints them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from domain.wording import counted
from systematic_review.appraisal.certainty import CertaintyRating
from systematic_review.appraisal.risk_of_bias import RiskOfBias, StudyDesign
from systematic_review.contents.agreement import agreements
from systematic_review.contents.prisma import Flow
from systematic_review.contents.question import Question
from systematic_review.contents.screening import Screening
from systematic_review.pooling import wording
from systematic_review.pooling.results import Heterogeneity
from systematic_review.pooling.wording import EffectFormat
from systematic_review.reports.audiences import Register
from systematic_review.reports.characteristics import Characteristics, share_of_women
from systematic_review.reports.document import Heading
from systematic_review.reports.runs import Favours, Run, absolute_effect

_FEW_TRIALS = 3


@dataclass(frozen=True, slots=True)
class Fact:
    heading: Heading
    register: Register
    text: str


def comparator(question: Question) -> str:
    return question.comparator or "the control"


def question_facts(question: Question, outcomes: Sequence[str], searched: Sequence[str]) -> Iterator[Fact]:
    asks = f"This review compares {question.intervention} with {comparator(question)} in {question.population}."
    yield Fact(Heading.INTRODUCTION, Register.ANY, asks)
    yield Fact(Heading.INTRODUCTION, Register.ANY, f"It looks at {_listed(outcomes)}.")
    yield Fact(Heading.METHODS, Register.ANY, f"Records came from {_listed(searched)}.")
    if question.criteria:
        yield Fact(Heading.METHODS, Register.TECHNICAL, f"Further criteria were: {question.criteria}")
    yield Fact(Heading.METHODS, Register.ANY, "Each study counts once, however many reports it has.")
    order = "Its numbers come from its primary report or its registry results before any later analysis."
    yield Fact(Heading.METHODS, Register.TECHNICAL, order)


def flow_facts(flow: Flow) -> Iterator[Fact]:
    found = f"The searches gave {counted(flow.identified, 'record')}, with {counted(flow.duplicates, 'duplicate')}."
    yield Fact(Heading.RESULTS, Register.TECHNICAL, found)
    assessed = f"Screening excluded {flow.excluded:,}, and left {counted(flow.sought, 'report')} to be sought."
    yield Fact(Heading.RESULTS, Register.TECHNICAL, assessed)
    included = f"{counted(flow.included_trials, 'study')}, in {counted(flow.included_reports, 'report')}"
    yield Fact(Heading.RESULTS, Register.ANY, f"The review includes {included}.")
    if flow.not_retrieved:
        yield Fact(
            Heading.DISCUSSION, Register.ANY, f"No full text was had for {counted(flow.not_retrieved, 'report')}."
        )


def screening_facts(screening: Screening) -> Iterator[Fact]:
    """Only if records were screened in pairs."""
    pairs = agreements(screening)
    if not pairs:
        return
    screened = counted(sum(pair.records for pair in pairs), "record")
    yield Fact(Heading.METHODS, Register.ANY, f"Two people independently screened each of {screened}.")
    for pair in pairs:
        kappa = "" if pair.kappa is None else f" (Cohen's kappa {pair.kappa:.2f})"
        who = "The screeners" if len(pairs) == 1 else "One pair of screeners"
        text = f"{who} agreed on {pair.agreed:,} of {counted(pair.records, 'record')}{kappa}."
        yield Fact(Heading.METHODS, Register.TECHNICAL, text)


def population_facts(trials: Sequence[Characteristics]) -> Iterator[Fact]:
    total = len(trials)
    randomised = sum(trial.design is StudyDesign.RCT for trial in trials)
    yield Fact(Heading.RESULTS, Register.TECHNICAL, f"The design is randomised in {randomised} of {total}.")
    share = share_of_women(trials)
    if share is None:
        yield Fact(Heading.RESULTS, Register.ANY, "The share of women among the participants is not known.")
    else:
        known = sum(bool(trial.participants) and trial.female_percent is not None for trial in trials)
        where = "" if known == total else f", in the {counted(known, 'study')} of {total} with a known size and share"
        yield Fact(Heading.RESULTS, Register.ANY, f"Women were {share:.0f}% of the participants{where}.")
    risks = Counter(trial.risk_of_bias for trial in trials)
    if risks[None]:
        text = f"Risk of bias was not assessed for {risks[None]} of {counted(total, 'study')}."
        yield Fact(Heading.DISCUSSION, Register.ANY, text)
    if risks[RiskOfBias.HIGH]:
        yield Fact(
            Heading.DISCUSSION, Register.ANY, f"Risk of bias is high in {counted(risks[RiskOfBias.HIGH], 'study')}."
        )


def pooled_sentence(run: Run) -> str:
    result = run.result
    size = counted(result.k, "study") + (f" with {result.participants:,} participants" if result.participants else "")
    effect = f"{result.measure.label.lower()} of {run.pooled_effect}"
    return (
        f"For {_outcome(run)}, {size} gave {'an' if effect[0] == 'o' else 'a'} {effect}, {wording.p_value(result.p)}."
    )


def verdict(run: Run, question: Question) -> str:
    subject = f"On {_outcome(run)}, {question.intervention}"
    other = comparator(question)
    if run.favours is not Favours.NEITHER:
        return f"{subject} did {'better' if run.favours is Favours.TREATMENT else 'worse'} than {other}."
    if run.outcome.safety:
        return f"{subject} showed no clear difference from {other}, which does not rule out harm."
    return f"{subject} showed no clear benefit over {other}."


def run_facts(run: Run, question: Question, *, is_main: bool, rating: CertaintyRating | None) -> Iterator[Fact]:
    """Only an outcome's main run reaches the conclusions."""
    if not is_main:
        kind = "An exploratory" if run.exploratory else "A further"
        yield Fact(Heading.RESULTS, Register.ANY, f"{kind} analysis of {_outcome(run)} was also run.")
    yield Fact(Heading.RESULTS, Register.TECHNICAL, pooled_sentence(run))
    basis = f"The result for {_outcome(run)} rests on {counted(run.result.k, 'study')}."
    yield Fact(Heading.RESULTS, Register.PLAIN, basis)
    yield Fact(Heading.RESULTS, Register.ANY, verdict(run, question))
    yield from _absolute_facts(run, question, rating.control_risk if rating else None)
    yield from _statistics(run)
    if is_main:
        yield from (Fact(Heading.DISCUSSION, Register.ANY, text) for text in limits(run))
        yield Fact(Heading.CONCLUSIONS, Register.ANY, verdict(run, question))
    if rating:
        certainty = f"The certainty of the evidence on {_outcome(run)} is {rating.certainty.label}."
        yield Fact(Heading.CONCLUSIONS, Register.ANY, certainty)
        lowered = [domain.label for domain, change in rating.lowered.items() if change.levels]
        if lowered:
            text = f"The certainty on {_outcome(run)} was rated down for {_listed(lowered)}."
            yield Fact(Heading.DISCUSSION, Register.TECHNICAL, text)


def _absolute_facts(run: Run, question: Question, assumed_risk: float | None) -> Iterator[Fact]:
    absolute = absolute_effect(run.result, assumed_risk)
    if absolute is None or run.favours is Favours.NEITHER:
        return
    control = round(1000 * absolute.control_risk)
    treated = round(1000 * absolute.treated_risk)
    text = f"Of 1,000 people, about {treated} would have this outcome with {question.intervention}"
    for register in (Register.PLAIN, Register.NUMBERS_NEEDED):
        yield Fact(Heading.RESULTS, register, f"{text}, against {control} with {comparator(question)}.")
    if absolute.needed:
        name = "treat" if run.favours is Favours.TREATMENT else "harm"
        text = "At that control risk, the number needed to {} is {:,} (95% CI {:,} to {:,})."
        yield Fact(Heading.RESULTS, Register.NUMBERS_NEEDED, text.format(name, *absolute.needed))


def _statistics(run: Run) -> Iterator[Fact]:
    result = run.result
    name = wording.model_name(result)
    yield Fact(Heading.METHODS, Register.TECHNICAL, f"The model for {_outcome(run)} was {name[0].lower()}{name[1:]}.")
    if result.heterogeneity:
        yield Fact(
            Heading.RESULTS, Register.TECHNICAL, f"Heterogeneity was {result.heterogeneity} (I² = {result.i2:.1f}%)."
        )
        q = f"Cochran's Q was {result.q:.2f} (df = {result.q_df}, {wording.p_value(result.q_p)})."
        yield Fact(Heading.RESULTS, Register.STATISTICAL, q)
    interval = result.prediction
    if interval and result.model.is_random:
        low, high = map(EffectFormat.of(result).value, (interval.low, interval.high))
        yield Fact(Heading.RESULTS, Register.STATISTICAL, f"The prediction interval was {low} to {high}.")


def limits(run: Run) -> Iterator[str]:
    if run.result.k < _FEW_TRIALS:
        yield f"The evidence on {_outcome(run)} comes from only {counted(run.result.k, 'study')}."
    if run.result.heterogeneity is Heterogeneity.HIGH:
        yield f"The studies' results for {_outcome(run)} differ widely."
    if run.left_out:
        yield f"The result for {_outcome(run)} leaves out {counted(len(run.left_out), 'included study')}."


def _outcome(run: Run) -> str:
    return run.outcome.name + (f" at {run.outcome.timepoint}" if run.outcome.timepoint else "")


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
