"""Support and signals, written out for a terminal."""

from domain.support import Level, Support
from domain.wording import listed
from graph_service.cli.output import print_table, say
from knowledge_graph.signals.views import SignalDetail, SignalView
from knowledge_graph.support.wording import BASES

_PATHWAY_ROWS = 10


def show_support(support: Support) -> None:
    say(f"{support.drug.name}, {support.condition}: {support.summary}")
    if support.drug.candidates:
        say(f"Did you mean {listed([f'{each.name} ({each.id})' for each in support.drug.candidates])}?")
    if support.basis:
        say(f"Basis: {support.basis} ({BASES[support.basis]}).")
        say(f"Background rate: {support.background_rate:.0%} of drugs with a target are supported at least as closely.")
        _show_paths(support)
    for proxy in support.proxies:
        say(f"Proxy {proxy.name} ({proxy.id}), which is not the condition itself: {proxy.summary}")
    if support.leads:
        events = listed(sorted({lead.event.name for lead in support.leads}))
        say(f"Leads, which never set the tag: symptoms reported as adverse events ({events}).")
    say(support.caveat)


def show_signal(signal: SignalDetail) -> None:
    say(f"{signal.drug} for {signal.condition}: {tier_text(signal)}")
    say(f"Signal {signal.id}" + (f" ({signal.alias})" if signal.alias else ""))
    if signal.cap:
        say(f"Capped by {signal.cap.attributed_to} (the rubric gives {signal.rubric_tier}): {signal.cap.reason}")
    if signal.arms:
        rows = [(a.arm, a.aspect, a.strength, a.band, a.score, a.tier, a.is_headline) for a in signal.arms]
        print_table(["arm", "aspect", "strength", "band", "score", "tier", "headline"], rows)
    if signal.claims:
        quotes = [(c.document.external_id or c.document.title, c.direction, c.quote) for c in signal.claims]
        print_table(["source", "direction", "quote"], quotes)
    for pair in signal.contradictions:
        say(f"Contradiction: {pair.rationale or f'{pair.claim_a} against {pair.claim_b}'}")
    show_support(signal.graph_support)
    for check in signal.validation:
        say(check.summary)


def tier_text(signal: SignalView) -> str:
    notices = f" ({'; '.join(signal.notices)})" if signal.notices else ""
    return f"{signal.tier or 'ungraded'}{notices}"


def tag_text(support: Support) -> str:
    details = (support.level, support.basis, "circular" if support.circular else None, support.reason)
    return f"{support.tag}: {', '.join(filter(None, details))}"


def _show_paths(support: Support) -> None:
    if support.level is Level.TARGET:
        rows = [(m.drug.name, m.action_type, m.target_name, listed(m.genes)) for m in support.mechanisms]
        print_table(["drug", "action", "target", "associated genes"], rows)
        return
    shown = support.paths[:_PATHWAY_ROWS]
    print_table(
        ["drug", "action", "target", "shared pathway", "associated gene", "score"],
        [
            (p.drug.name, p.action_type, p.target.name, p.pathway and p.pathway.name, p.gene.name, p.score)
            for p in shown
        ],
    )
    if support.path_count > len(shown):
        say(f"These are the best {len(shown)} of {support.path_count} paths; --json lists more.")
