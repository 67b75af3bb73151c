"""Support and signals, written out for a terminal."""

from typing import TYPE_CHECKING

from domain.effect_direction import DirectionCall, EffectDirection
from domain.resolution import Candidate
from domain.support import Level, Path, Support
from domain.wording import listed
from graph_service.cli.output import print_table, say
from knowledge_graph.support.wording import BASES, CALLS

if TYPE_CHECKING:  # slow to import, and `whel support` needs none of it
    from knowledge_graph.signals.views import SignalDetail, SignalView

_ROWS_SHOWN = 10


def show_support(support: Support) -> None:
    say(f"{support.drug.name}, {support.condition}: {support.summary}")
    if support.drug.candidates:
        say(f"Did you mean {listed([_guess(guess) for guess in support.drug.candidates])}?")
    elif support.drug.note:
        say(support.drug.note)
    for note in support.notes:
        say(note)
    if support.drug.ids:
        _show_direction(support.direction)
    say(f"Warnings: {support.warnings_summary}")
    if support.basis:
        say(f"Basis: {support.basis} ({BASES[support.basis]}).")
        say(f"Background rate: {support.background_rate:.0%} of drugs with a target are supported at least as closely.")
        _show_paths(support)
    for proxy in support.proxies:
        say(f"Proxy {proxy.name} ({proxy.id}), which is not the condition itself: {proxy.summary}")
    _show_leads(support)
    say(support.caveat)


def show_signal(signal: "SignalDetail") -> None:
    say(f"{signal.drug} for {signal.condition}: {tier_text(signal)}")
    say(f"Signal {signal.id}" + (f" ({signal.alias})" if signal.alias else ""))
    if signal.cap:
        say(f"Capped by {signal.cap.attributed_to} (the rubric gives {signal.rubric_tier}): {signal.cap.reason}")
    if signal.arms:
        rows = [
            (arm.arm, arm.aspect, arm.strength, arm.band, arm.score, arm.tier, arm.is_headline) for arm in signal.arms
        ]
        print_table(["arm", "aspect", "strength", "band", "score", "tier", "headline"], rows)
    if signal.claims:
        quotes = [
            (claim.document.external_id or claim.document.title, claim.direction, claim.quote)
            for claim in signal.claims
        ]
        print_table(["source", "direction", "quote"], quotes)
    for pair in signal.contradictions:
        say(f"Contradiction: {pair.rationale or f'{pair.claim_a} against {pair.claim_b}'}")
    show_support(signal.graph_support)
    for check in signal.validation:
        say(check.summary)


def tier_text(signal: "SignalView") -> str:
    notices = f" ({'; '.join(signal.notices)})" if signal.notices else ""
    return f"{signal.tier or 'ungraded'}{notices}"


def tag_text(support: Support) -> str:
    """For one cell of a table."""
    details = (support.level, support.basis, "circular" if support.circular else None, support.reason)
    parts = [f"{support.tag}: {', '.join(filter(None, details))}"]
    call = support.direction.call
    if call is not DirectionCall.UNKNOWN:
        parts.append(call if call is DirectionCall.ALIGNED else call.upper())
    elif support.level:
        parts.append("direction unknown")
    if support.warnings:
        parts.append("has warnings")
    return "; ".join(parts)


def _guess(candidate: Candidate) -> str:
    """A brand or a class has no id but its name."""
    return candidate.label if candidate.id == candidate.name else f"{candidate.label} ({candidate.id})"


def _show_direction(direction: EffectDirection) -> None:
    say(f"Direction: {direction.call} (it {CALLS[direction.call]}).")
    for reason in direction.reasons[:_ROWS_SHOWN]:
        say(f"  - {reason.summary}")
    if len(direction.reasons) > _ROWS_SHOWN:
        say(f"  These are {_ROWS_SHOWN} of {len(direction.reasons)} reasons; --json lists all.")


def _show_paths(support: Support) -> None:
    if support.level is Level.TARGET:
        mechanisms = [
            (mechanism.drug.name, mechanism.action_type, mechanism.target_name, listed(mechanism.genes))
            for mechanism in support.mechanisms
        ]
        print_table(["drug", "action", "target", "associated genes"], mechanisms)
        return

    shown = support.paths[:_ROWS_SHOWN]
    step = "shared pathway" if support.level is Level.PATHWAY else "link"
    print_table(["drug", "action", "target", step, "associated gene", "score"], map(_indirect_row, shown))
    if support.path_count > len(shown):
        say(f"These are the best {len(shown)} of {support.path_count} paths; --json lists more.")


def _indirect_row(path: Path) -> tuple[object, ...]:
    step = path.pathway.name if path.pathway else "interacts with"
    return path.drug.name, path.action_type, path.target.name, step, path.gene.name, path.score


def _show_leads(support: Support) -> None:
    if support.binding_leads:
        genes = listed(sorted({lead.gene.name for lead in support.binding_leads}))
        say(f"Leads, which never set the tag: potent binding in assays ({genes}).")
    if support.leads:
        events = listed(sorted({lead.event.name for lead in support.leads}))
        say(f"Leads, which never set the tag: symptoms reported as adverse events ({events}).")
