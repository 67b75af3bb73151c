"""What each drug already has in each condition, and which of it transfers to another."""

from collections.abc import Iterable, Iterator, Sequence

from domain.biology import Biology, Indication
from domain.conditions import Condition
from domain.grades import ILLUSTRATIVE, SAFETY_ONLY, CapRule, GradedSignal
from domain.resolution import EntityKind
from domain.signals import Arm, Aspect, Direction, Tier
from knowledge_graph.hypotheses.results import Finding, Record

_COMMUNITY, _MECHANISTIC = "community reports only", "no study of benefit behind it"
_UNDIRECTED = "the direction of its findings is not recorded"
_WEAKER_WORDS = {_COMMUNITY: "a community signal", _MECHANISTIC: "a mechanistic signal", _UNDIRECTED: "a signal"}
_WORDS = {
    Finding.POSITIVE_SIGNAL: "a positive signal",
    Finding.NO_BENEFIT: "a signal that shows no benefit",
    Finding.SAFETY_ONLY: f"{SAFETY_ONLY},",
    Finding.INCONCLUSIVE: "a signal with no positive finding",
}


def records_by_drug(
    biology: Biology, conditions: Iterable[Condition], signals: Iterable[GradedSignal]
) -> dict[str, dict[str, list[Record]]]:
    """By drug id, then by condition slug. A signal of a class or a combination stands under each of its drugs."""
    found: dict[str, dict[str, list[Record]]] = {}
    for condition in conditions:
        for drug_id, indication in biology.indications.get(condition.id, {}).items():
            record = _of_indication(biology.drugs[drug_id].name, condition, indication)
            found.setdefault(drug_id, {})[condition.slug] = [record]
    for graded in signals:
        record = _of_signal(graded)
        for drug_id in graded.resolution.ids:
            found.setdefault(drug_id, {}).setdefault(graded.condition.slug, []).append(record)
    return found


def transferable(records: Sequence[Record]) -> tuple[Record, ...]:
    """Of one drug's records in one condition. Its own finding of no benefit outweighs its class's or a mixture's."""
    failed = any(r.finding is Finding.NO_BENEFIT and r.named_kind is EntityKind.DRUG for r in records)
    return tuple(
        record
        for record in records
        if record.finding in (Finding.APPROVAL, Finding.POSITIVE_SIGNAL)
        and not (failed and record.named_kind is not EntityKind.DRUG)
    )


def _of_indication(name: str, condition: Condition, indication: Indication) -> Record:
    finding = Finding.APPROVAL if indication.approved else Finding.TRIAL
    said = "approved for" if indication.approved else f"studied ({indication.stage.replace('_', ' ')}) for"
    return Record(
        condition.slug,
        finding,
        f"{said} {condition.name}",
        name,
        EntityKind.DRUG,
        stage=indication.stage,
        provenance=indication.provenance,
    )


def _of_signal(graded: GradedSignal) -> Record:
    finding, kind = _finding(graded), graded.resolution.kind
    whose = "" if kind is EntityKind.DRUG else f", for the {kind} “{graded.signal.drug}”"
    caveats = tuple(_caveats(graded)) if finding is Finding.POSITIVE_SIGNAL else ()
    said = next((words for caveat, words in _WEAKER_WORDS.items() if caveat in caveats), _WORDS[finding])
    return Record(
        graded.condition.slug,
        finding,
        f"{said} in {graded.condition.name}{whose}",
        graded.signal.drug,
        kind,
        caveats,
        graded.signal.id,
        tuple(sorted({claim.document_id for claim in graded.claims})),
    )


def _finding(graded: GradedSignal) -> Finding:
    """A published cap gives its reason in words alone. Any but community reports is taken as no benefit."""
    cap, directions = graded.headline.cap, _directions(graded, Aspect.EFFICACY)
    if graded.headline_aspect is Aspect.SAFETY:
        return Finding.SAFETY_ONLY
    if cap and cap.rule is not CapRule.COMMUNITY_ONLY and not cap.reason.casefold().startswith("community"):
        return Finding.NO_BENEFIT
    if Direction.NULL in directions and Direction.POSITIVE not in directions:
        return Finding.NO_BENEFIT
    directions = directions or _directions(graded, Aspect.OTHER)
    return Finding.INCONCLUSIVE if directions and Direction.POSITIVE not in directions else Finding.POSITIVE_SIGNAL


def _directions(graded: GradedSignal, aspect: Aspect) -> set[Direction]:
    return {c.direction for c in graded.claims if c.aspect is aspect and c.direction and c.verified is not False}


def _caveats(graded: GradedSignal) -> Iterator[str]:
    arms = {each.reading.arm for each in graded.readings if each.reading.aspect is not Aspect.SAFETY}
    directions = _directions(graded, Aspect.EFFICACY)
    if graded.signal.illustrative:
        yield ILLUSTRATIVE
    if graded.resolution.kind is not EntityKind.DRUG:
        yield f"about a {graded.resolution.kind}, not this drug alone"
    if arms == {Arm.COMMUNITY}:
        yield _COMMUNITY
    elif arms and Arm.DIRECT not in arms:
        yield _MECHANISTIC
    elif graded.headline.tier in (None, Tier.EXPLORATORY):
        yield "thin or ungraded evidence"
    if graded.contradictions or directions & {Direction.NULL, Direction.NEGATIVE}:
        yield "mixed results"
    elif not directions and not _directions(graded, Aspect.OTHER):
        yield _UNDIRECTED
