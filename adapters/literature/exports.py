"""The exports of bibliographic databases and reference managers."""

import re

from adapters.literature.tagged_exports import NBIB_START, RIS_START, nbib_publications, ris_publications
from adapters.tables import decode
from adapters.tables.text import MAX_BYTES, unpack
from domain.errors import InputError
from domain.publications import Publication
from domain.references import within_limit

EXPORT_ENDINGS = (".ris", ".nbib", ".txt", ".bib", ".xml", ".enw", ".ciw", ".csv", ".tsv", ".xlsx", ".gz")


def read_publications(name: str, data: bytes) -> list[Publication]:
    """A paper for each record of the file, even for one that is empty. `name` names the file in errors."""
    text = re.sub(r"\r\n?", "\n", decode(unpack(data, name, MAX_BYTES), name)).replace("\N{NO-BREAK SPACE}", " ")
    ris = len(RIS_START.findall(text))
    nbib = len(NBIB_START.findall(text))
    if ris and nbib:
        raise InputError(f"{name} mixes RIS and NBIB records. Give each format a file of its own.")
    if not (ris or nbib):
        raise InputError(f"{name} has no line that starts with `TY  - ` or `PMID- `. Export it as RIS or NBIB.")
    within_limit(ris + nbib, name)
    return ris_publications(text) if ris else nbib_publications(text)
