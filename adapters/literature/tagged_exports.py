"""The former entry points of review import, which now calls `exports.read_import`."""

from adapters.literature.exports import read_publications
from adapters.literature.nbib import NBIB_START
from adapters.literature.ris import RIS_START
from domain.publications import Publication

__all__ = ["NBIB_START", "RIS_START", "nbib_publications", "ris_publications"]


def ris_publications(text: str) -> list[Publication]:
    return read_publications("The file", text.encode())


nbib_publications = ris_publications
