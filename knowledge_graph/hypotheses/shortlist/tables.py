"""A shortlist as flat rows. Each drug has a row of its own, so that a spreadsheet can filter by warning or record."""

from collections.abc import Iterator

from adapters.tables import write_tsv
from adapters.tables.writing import write_workbook
from knowledge_graph.hypotheses.ranking.lines import EvidenceLine
from knowledge_graph.hypotheses.shortlist.filters import LEFT_OUT_WORDS
from knowledge_graph.hypotheses.shortlist.results import Shortlist, ShortlistDrug, ShortlistMechanism

_LINES = [line for line in EvidenceLine if line is not EvidenceLine.RELATED_DRUG]
_MECHANISM_COLUMNS = (
    *("label", "condition", "rank", "mechanism", "genes", "action", "direction", "standard_care", "score"),
    *(f"share_{line}" for line in _LINES),
    *("reasons", "against", "missing"),
)
_DRUG_COLUMNS = (
    *("drug", "drug_id", "max_phase", "routes", "drug_direction"),
    *("pregnancy_warning", "warnings", "tested", "flags"),
)
_CHAIN_COLUMNS = ("rank", "mechanism", "line", "points", "chain", "sources", "signal_ids")


def shortlist_tsv(shortlist: Shortlist) -> str:
    rows = (
        [*_mechanism_cells(shortlist, item), *_drug_cells(shortlist, drug), shortlist.snapshot]
        for item in shortlist.items
        for drug in item.drugs
    )
    return write_tsv((*_MECHANISM_COLUMNS, *_DRUG_COLUMNS, "snapshot"), rows)


def shortlist_xlsx(shortlist: Shortlist) -> bytes:
    items = shortlist.items
    mechanisms = ([*_mechanism_cells(shortlist, item), ", ".join(drug.name for drug in item.drugs)] for item in items)
    drugs = ([item.rank, item.mechanism, *_drug_cells(shortlist, drug)] for item in items for drug in item.drugs)
    chains = (
        [item.rank, item.mechanism, chain.line, chain.points, chain.summary, chain.sources, chain.signal_ids]
        for item in items
        for chain in item.chains
    )
    return write_workbook(
        {
            "Mechanisms": ((*_MECHANISM_COLUMNS, "drugs"), mechanisms),
            "Drugs": (("rank", "mechanism", *_DRUG_COLUMNS), drugs),
            "Strongest chains": (_CHAIN_COLUMNS, chains),
            "About": (("about", "text"), _about(shortlist)),
        }
    )


def _mechanism_cells(shortlist: Shortlist, item: ShortlistMechanism) -> list[object]:
    shares = {share.line: share.share for share in item.shares}
    return [
        item.label,
        shortlist.condition,
        item.rank,
        item.mechanism,
        item.genes,
        item.action,
        item.direction.call,
        item.standard_care,
        item.score,
        *(shares.get(line, 0) for line in _LINES),
        " ".join(item.reasons),
        " ".join(item.against),
        " ".join(item.missing),
    ]


def _drug_cells(shortlist: Shortlist, drug: ShortlistDrug) -> list[object]:
    return [
        drug.name,
        drug.id,
        drug.max_phase,
        drug.routes,
        drug.direction,
        "yes" if drug.pregnancy_warning else "none on record",
        " ".join(warning.summary for warning in drug.warnings) or shortlist.no_warning_note,
        drug.tested_summary,
        drug.flags,
    ]


def _about(shortlist: Shortlist) -> Iterator[tuple[str, str]]:
    yield "condition", shortlist.condition
    yield "snapshot", shortlist.snapshot
    yield "caveat", shortlist.caveat
    for reason, count in shortlist.left_out.items():
        yield "left out", f"{count:,}, each because it {LEFT_OUT_WORDS[reason]}."
    for note in (*shortlist.notes, *shortlist.gaps):
        yield "note", note
