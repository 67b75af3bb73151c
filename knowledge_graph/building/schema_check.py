"""An edited schema must still hold what the service reads."""

from adapters.configuration import SCHEMA, parse_schema
from domain.errors import InputError
from stores import biology_reads, evidence_reads
from stores.reads import EdgeRead, NodeRead


def check_schema(text: str) -> None:
    schema = parse_schema(text)
    declared = {kind.name: kind.properties for kind in (*schema.nodes, *schema.edges)}
    reads: list[NodeRead | EdgeRead] = [*biology_reads.READS, *evidence_reads.READS]
    for read in reads:
        if missing := [name for name in read.properties if name not in declared[read.type]]:
            raise InputError(f"{SCHEMA}: {read.type} lacks {', '.join(missing)}, which the service reads. Put it back.")
