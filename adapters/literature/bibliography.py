"""The references to verify in a file: an export's records, a list of PMIDs, or what a text cites."""

import re

from adapters.literature.export_records import Export
from adapters.literature.exports import read_export
from adapters.literature.prose_references import read_prose
from adapters.literature.reference_tables import take_markdown_tables
from domain.cited_ids import Scheme
from domain.errors import InputError
from domain.references import MAX_REFERENCES, Bibliography, Reference, stated_reference, within_limit

MAX_BIBLIOGRAPHY_BYTES = 32 * 2**20

_PMID_LIST = re.compile(r"\s*(?:[0-9]{1,9}[\s,;]*+)++")


def read_bibliography(data: bytes, source: str, limit: int = MAX_REFERENCES) -> Bibliography:
    """`source` names the bytes in errors. Finding no reference is an error, so that a misread file cannot pass."""
    content = read_export(data, source, limit, needs_ids=True)
    found = _from_text(content, source, limit) if isinstance(content, str) else bibliography_of(content)
    within_limit(len(found.references), source, limit)
    if not found.references:
        raise InputError(
            f"No reference that can be checked was found in {source}. Give Whel's manifest or sources table, "
            "a database's export, a table with a pmid or doi column, or text that cites ids such as PMID:8350884."
        )
    return found


def bibliography_of(export: Export, *others: Reference) -> Bibliography:
    references = (*(record.cited for record in export.records), *others)
    return Bibliography(references, export.skipped, export.uncompared_columns)


def _from_text(text: str, source: str, limit: int) -> Bibliography:
    if _PMID_LIST.fullmatch(text):
        pmids = re.findall(r"[0-9]+", text)
        within_limit(len(pmids), source, limit)
        return Bibliography(tuple(stated_reference(pmid, [(Scheme.PMID, pmid)], {}) for pmid in pmids))
    tables, prose = take_markdown_tables(text, source)
    return bibliography_of(tables, *read_prose(prose))
