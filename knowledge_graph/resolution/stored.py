"""The resolver of a stored snapshot. Whatever serves a snapshot gets its resolver here."""

from collections.abc import Sequence

from adapters.configuration import CONDITIONS, parse_conditions
from domain.drugs import Drug
from knowledge_graph.resolution.resolver import Resolver
from stores import snapshots
from stores.snapshots import Snapshot


def resolver_of(snapshot: Snapshot, drugs: Sequence[Drug] | None = None) -> Resolver:
    """A caller that has read the snapshot's drugs already can pass them. Mondo is read only once a name needs it."""
    files = snapshot.read(snapshots.CONFIGURATION)
    return Resolver(
        drugs=snapshot.read(snapshots.DRUGS) if drugs is None else drugs,
        terms=lambda: snapshot.read(snapshots.TERMS),
        conditions=parse_conditions(files[CONDITIONS]),
        files=files,
        decisions=snapshot.read(snapshots.DECISIONS),
    )
