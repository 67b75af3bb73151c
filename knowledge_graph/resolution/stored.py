"""The resolver of a snapshot, from its name indexes alone."""

from adapters.configuration import CONDITIONS, parse_conditions
from knowledge_graph.resolution.resolver import Resolver
from stores import snapshots
from stores.snapshots import Snapshot


def resolver_of(snapshot: Snapshot) -> Resolver:
    files = snapshot.read(snapshots.CONFIGURATION)
    drugs, terms = snapshot.read(snapshots.DRUGS), snapshot.read(snapshots.TERMS)
    return Resolver(drugs, terms, parse_conditions(files[CONDITIONS]), files, snapshot.read(snapshots.DECISIONS))
