"""Reading a snapshot's interactions into arrays, with no Python object for each."""

import pyarrow as pa

from domain.biology import Interactions
from domain.graph import Label, Relation
from stores.reads import EdgeRead, NodeRead
from stores.snapshots import SnapshotFiles

_SCORES = EdgeRead(Relation.INTERACTS_WITH, ("score",))
_SOURCE = EdgeRead(Relation.INTERACTS_WITH, ("source", "version", "licence"))
_GENES = NodeRead(Label.GENE, ("interaction_count",))
READS = (_SCORES, _GENES)


def read_interactions(snapshot: SnapshotFiles) -> Interactions:
    if not _SCORES.exists_in(snapshot):
        return Interactions.none()
    # Both are slow to import, and most answers need no interaction.
    import numpy as np
    import pyarrow.compute as pc

    counts = {row["id"]: row["interaction_count"] for row in _GENES.rows(snapshot) if row["interaction_count"]}
    gene_ids = sorted(counts)
    known = pa.array(gene_ids, pa.string())
    edges = pa.concat_tables(_SCORES.tables(snapshot))
    (stated,) = next(_SOURCE.tables(snapshot))[:1].to_pylist()
    return Interactions(
        genes=tuple(gene_ids),
        partner_counts=np.array([counts[gene_id] for gene_id in gene_ids], np.int32),
        first=pc.index_in(edges["from_id"], known).to_numpy(),
        second=pc.index_in(edges["to_id"], known).to_numpy(),
        scores=edges["score"].to_numpy(),
        source=stated["source"],
        version=stated["version"],
        licence=stated["licence"],
    )
