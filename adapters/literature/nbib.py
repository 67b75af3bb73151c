"""PubMed's own text format, also called MEDLINE or NBIB."""

import re

from adapters.literature.author_names import parse_author
from adapters.literature.export_records import ExportRecord, pmcid_in, stated_dois
from adapters.literature.tagged_fields import TaggedRecord, starting_at, tagged_fields
from domain.cited_ids import Scheme
from domain.references import stated_reference

NBIB_START = re.compile(r"^PMID[-–] ?[0-9]", re.MULTILINE)

# A tag is padded to four characters.
_LINE = re.compile(r"(?=.{4}[-–])([A-Z]{2,4}) *[-–] ?(.*)")


def read_nbib(text: str, source: str) -> list[ExportRecord]:
    return [_record(TaggedRecord(fields)) for fields in starting_at("PMID", tagged_fields(text, _LINE))]


def _record(record: TaggedRecord) -> ExportRecord:
    pmid = record.first("PMID") or ""
    dois = [value.removesuffix("[doi]") for value in record.all("LID", "AID") if value.endswith("[doi]")]
    claims = {
        "title": record.first("TI", "BTI", "TT"),
        "first_author": record.first("FAU", "AU", "CN"),
        "container": record.first("JT", "TA"),
        "year": record.first("DP"),
    }
    return ExportRecord(
        cited=stated_reference(pmid, [(Scheme.PMID, pmid), *stated_dois(dois)], claims),
        authors=tuple(map(parse_author, record.all("FAU") or record.all("AU"))),
        abstract=record.first("AB"),
        keywords=tuple(record.all("MH")),
        types=tuple(record.all("PT")),
        pmcid=pmcid_in(record.first("PMC")),
        trial_numbers=" ".join(record.all("SI")),
    )
