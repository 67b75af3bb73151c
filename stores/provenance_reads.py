"""Who states an edge, from its row."""

from collections.abc import Iterable
from sys import intern

from domain.biology import Provenance, SuppliedBy
from domain.graph import Relation
from stores.reads import Row

PROVENANCE = ("id", "source", "version", "licence")
SUPPLIED = ("supplied", "citation")

_RELATIONS = {relation.value: relation for relation in Relation}  # quicker than calling the enum for every edge


def provenance_of(relation: str, row: Row) -> Provenance:
    return Provenance(
        edge=row["id"],
        type=_RELATIONS[relation],
        source=intern(row["source"]),
        version=intern(row["version"]),
        licence=intern(row["licence"]),
    )


def supplied_by(row: Row) -> SuppliedBy:
    return SuppliedBy(row["source"], row["citation"], model_labelled=bool(row.get("model_labelled")))


def by_id(rows: Iterable[Row]) -> list[Row]:
    """An order that does not depend on how the files were split."""
    return sorted(rows, key=lambda row: row["id"])
