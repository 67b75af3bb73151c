"""Ground one summary, or many."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from adapters.encoders.interface import EntailmentModel
from domain.errors import InputError
from knowledge_graph.service import Service
from validation.grounding.drug_names import DrugFinder
from validation.grounding.grounder import Grounder, Source, Summary
from validation.grounding.models import GroundingSettings, open_models, remembered_entailment
from validation.grounding.registry import drug_finder
from validation.grounding.results import PUBLISHED_SIMILARITY, Method, SentenceCheck, Thresholds

Progress = Callable[[str], None]

_PAIRS_AT_ONCE = 20


@dataclass(frozen=True, slots=True)
class Check:
    """How to check. `threshold` is the least cosine."""

    method: Method = Method.FULL
    threshold: float = PUBLISHED_SIMILARITY

    def __post_init__(self) -> None:
        if not 0 <= self.threshold <= 1:
            raise InputError(f"The threshold is {self.threshold}. Give a cosine from 0 to 1.")


@dataclass(frozen=True, slots=True)
class Grounding:
    """`supported` holds if it does for every sentence."""

    supported: bool
    method: Method
    threshold: float
    items: tuple[SentenceCheck, ...]


def ground_summary(service: Service, summary: str, source: str, check: Check) -> Grounding:
    """Nothing is stored."""
    pair = Summary(summary), Source(source)
    _, model = open_models(GroundingSettings.load())
    [items] = _grounder(model, check, drug_finder(service)).check([pair])
    return Grounding(all(item.supported for item in items), check.method, check.threshold, tuple(items))


def ground_many(
    service: Service, pairs: Sequence[tuple[Summary, Source]], check: Check, find_drugs: DrugFinder, progress: Progress
) -> list[list[SentenceCheck]]:
    """The entailment model's judgements are kept in the workspace, so a job that is stopped can go on."""
    grounder = _grounder(remembered_entailment(service), check, find_drugs)
    checks: list[list[SentenceCheck]] = []
    for start in range(0, len(pairs), _PAIRS_AT_ONCE):
        checks += grounder.check(pairs[start : start + _PAIRS_AT_ONCE])
        progress(f"  {len(checks):,} of {len(pairs):,} checked")
    return checks


def _grounder(model: EntailmentModel, check: Check, find_drugs: DrugFinder) -> Grounder:
    encoder, _ = open_models(GroundingSettings.load())
    return Grounder(encoder, model if check.method is Method.FULL else None, Thresholds(check.threshold), find_drugs)
