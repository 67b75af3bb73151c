"""The three gates, and their results. A result holds only for the prompt and the models that it was measured with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from pydantic import TypeAdapter

from claim_verdicts.graders import grader_models
from claim_verdicts.prompts.grading import grading_prompt
from claim_verdicts.prompts.spoken_claims import spoken_claims_prompt
from claim_verdicts.rules.ranking import RANKER_HASH
from domain.identifiers import content_id
from domain.metrics import Proportion
from knowledge_graph.service import Service
from stores.database import utc_now


class Gate(StrEnum):
    GRADERS = "graders"
    EXTRACTION = "extraction"
    PAPERS = "papers"


class GateStatus(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_EVALUATED = "not_evaluated"


MEASURES = {Gate.GRADERS: "grader agreement", Gate.EXTRACTION: "hedge and negation survival", Gate.PAPERS: "recall@3"}
TARGET_PERCENT = {Gate.GRADERS: 85, Gate.EXTRACTION: 100, Gate.PAPERS: 70}


@dataclass(frozen=True, slots=True)
class GateResult:
    """For the papers, `prompt_hash` is that of the ranker. `figures` are reported and decide nothing."""

    gate: Gate
    measure: str
    target: float
    prompt_hash: str
    models: tuple[str, ...]
    status: GateStatus = GateStatus.NOT_EVALUATED
    result: Proportion | None = None
    gold: str | None = None
    evaluated_at: str | None = None
    figures: Mapping[str, int | Proportion] = field(default_factory=dict)
    misses: tuple[str, ...] = ()


_RESULT = TypeAdapter(GateResult)


def gate_result(service: Service, gate: Gate) -> GateResult:
    blank = _unevaluated(gate)
    stored = service.workspace.shelf("claim_gates").get(_key(blank))
    return _RESULT.validate_python(stored.value["result"]) if stored else blank


def gate_results(service: Service) -> list[GateResult]:
    return [gate_result(service, gate) for gate in Gate]


def record_result(
    service: Service,
    gate: Gate,
    *,
    gold: str,
    result: Proportion,
    figures: Mapping[str, int | Proportion],
    misses: Sequence[str],
) -> GateResult:
    passed = 100 * result.hits >= TARGET_PERCENT[gate] * result.total
    measured = replace(
        _unevaluated(gate),
        status=GateStatus.PASSED if passed else GateStatus.FAILED,
        result=result,
        gold=gold,
        evaluated_at=utc_now(),
        figures=figures,
        misses=tuple(misses),
    )
    value = {"format": 1, "result": _RESULT.dump_python(measured, mode="json")}
    service.workspace.shelf("claim_gates").put(_key(measured), value)
    return measured


def _unevaluated(gate: Gate) -> GateResult:
    models: tuple[str, ...]
    match gate:
        case Gate.GRADERS:
            prompt_hash = grading_prompt("", (), None).hash
            models = grader_models()
        case Gate.EXTRACTION:
            prompt_hash = spoken_claims_prompt(()).hash
            models = grader_models()[:1]
        case Gate.PAPERS:
            prompt_hash = RANKER_HASH
            models = ()
    return GateResult(
        gate, measure=MEASURES[gate], target=TARGET_PERCENT[gate] / 100, prompt_hash=prompt_hash, models=models
    )


def _key(result: GateResult) -> str:
    return content_id(result.gate, result.prompt_hash, *result.models)
