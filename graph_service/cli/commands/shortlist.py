"""`whel shortlist`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from domain.errors import InputError
from domain.wording import counted, listed
from graph_service.cli.app import ASK, JsonFlag, app, open_service
from graph_service.cli.output import print_json, print_table, progress, say

if TYPE_CHECKING:
    from knowledge_graph.hypotheses.shortlist.results import Shortlist, ShortlistMechanism

_DEFAULT_LIMIT = 15
_IN_FULL = 3
_DRUGS_SHOWN = 4
_INCLUDE = "Lift a default filter: not_approved, opposed, mixed, modulator, withdrawn, cancer_only, or all. Repeatable."


@app.command(rich_help_panel=ASK)
def shortlist(
    condition: Annotated[str, typer.Argument(help="A slug, a name or an id.")],
    include: Annotated[list[str] | None, typer.Option(help=_INCLUDE)] = None,
    hide_standard_care: Annotated[
        bool, typer.Option("--hide-standard-care", help="Hide mechanisms with a drug approved for the condition.")
    ] = False,
    no_record: Annotated[
        bool, typer.Option("--no-record", help="Only drugs with no signal, trial or approval here, in any form.")
    ] = False,
    drug: Annotated[str | None, typer.Option(help="Only this drug's mechanisms, or why it is left out.")] = None,
    gene: Annotated[str | None, typer.Option(help="Only mechanisms on this target.")] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, help=f"How many to list: {_DEFAULT_LIMIT}, or all in a file.")
    ] = None,
    max_chains: Annotated[int, typer.Option(min=0, help="How many chains to give for each.")] = 5,
    out: Annotated[Path | None, typer.Option(help="Write the list to a .tsv or .xlsx file.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """List the mechanisms worth a closer look for a condition: hypotheses, not evidence."""
    from knowledge_graph.hypotheses.shortlist.filters import ShortlistFilter
    from knowledge_graph.hypotheses.shortlist.search import find_shortlist

    if out and out.suffix.lower() not in (".tsv", ".xlsx"):
        raise InputError(f"{out} must end in .tsv or .xlsx, which says what to write.")
    wanted = ShortlistFilter(
        include=include or (), hide_standard_care=hide_standard_care, no_record=no_record, drug=drug, gene=gene
    )
    if not out:
        limit = limit or _DEFAULT_LIMIT
    found = find_shortlist(open_service().graph(), condition, wanted, limit=limit, max_chains=max_chains)
    if out:
        _write(found, out)
    if as_json:
        print_json(found)
    elif not out:
        _show(found)


def _write(found: "Shortlist", out: Path) -> None:
    from knowledge_graph.hypotheses.shortlist.tables import shortlist_tsv, shortlist_xlsx
    from stores.files import staged

    with staged(out) as draft:
        draft.write_bytes(shortlist_tsv(found).encode() if out.suffix.lower() == ".tsv" else shortlist_xlsx(found))
    progress(f"Wrote {counted(len(found.items), 'mechanism')} to {out}.")


def _show(found: "Shortlist") -> None:
    if found.items:
        headers = ["rank", "mechanism", "direction", "score", "mostly from", "drugs", "warning on pregnancy"]
        print_table(headers, map(_row, found.items), f"{found.condition}: {found.label}")
    if len(found.items) <= _IN_FULL:
        for item in found.items:
            _show_in_full(item)
    else:
        say("Add --gene SYMBOL or --drug NAME for a mechanism's reasons, chains and warnings.")
    say(f"Mechanisms: {len(found.items):,} of {found.total:,}.")
    if found.left_out:
        say(f"Drugs left out: {', '.join(f'{count:,} {reason}' for reason, count in found.left_out.items())}.")
    say("\n".join([*found.notes, *found.gaps, "A missing warning does not mean that a drug is safe.", found.caveat]))


def _row(item: "ShortlistMechanism") -> list[object]:
    largest = item.shares[0]
    return [
        item.rank,
        item.mechanism + (" (standard care)" if item.standard_care else ""),
        item.direction.call,
        f"{item.score:,.1f}",
        f"{largest.line.replace('_', ' ')} {largest.share:.0%}",
        listed([drug.name.lower() for drug in item.drugs], _DRUGS_SHOWN),
        listed([drug.name.lower() for drug in item.drugs if drug.pregnancy_warning], 2) or "none on record",
    ]


def _show_in_full(item: "ShortlistMechanism") -> None:
    say(f"{item.rank}. {item.mechanism} ({listed(item.genes)})")
    say(f"  Score: {', '.join(f'{share.share:.0%} {share.line}' for share in item.shares)}")
    sections = {
        "Why": item.reasons,
        "Against": item.against,
        "Missing": item.missing,
        "Direction": [reason.summary for reason in item.direction.reasons[:_IN_FULL]],
        "Chain": [f"{chain.summary} [{'; '.join(chain.sources)}]" for chain in item.chains],
    }
    for heading, sentences in sections.items():
        for sentence in sentences:
            say(f"  {heading}: {sentence}")
    if item.chain_count > len(item.chains):
        say(f"  Chains not shown: {item.chain_count - len(item.chains):,}. Raise --max-chains to see them.")
    for drug in item.drugs:
        say(f"  {drug.name} ({', '.join(drug.routes) or 'route not recorded'}): {drug.tested_summary}")
        for warning in drug.warnings:
            say(f"    Warning: {warning.summary}")
    say()
