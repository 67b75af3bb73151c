"""The editable files, checked before a build reads any source."""

from collections.abc import Mapping

from adapters.configuration import BIOCYPHER, CONDITIONS, SCHEMA, parse_biocypher_config, parse_conditions
from adapters.graph_schema import parse_schema
from adapters.knowledge_textbook import TEXTBOOK, parse_textbook
from domain.errors import InputError
from knowledge_graph.building.forms import FORMS, parse_forms
from knowledge_graph.support.net_effects import NetEffects
from stores import biology_reads, evidence_reads
from stores.reads import EdgeRead, NodeRead


def check_configuration(configuration: Mapping[str, str]) -> None:
    check_schema(configuration[SCHEMA])
    parse_conditions(configuration[CONDITIONS])
    parse_biocypher_config(configuration[BIOCYPHER])
    parse_forms(configuration[FORMS])
    parse_textbook(configuration[TEXTBOOK])
    NetEffects.of_configuration(configuration)


def check_schema(text: str) -> None:
    """An edited schema must still hold what the service reads."""
    schema = parse_schema(text)
    declared = {kind.name: kind.properties for kind in (*schema.nodes, *schema.edges)}
    reads: list[NodeRead | EdgeRead] = [*biology_reads.READS, *evidence_reads.READS]
    for read in reads:
        if missing := [name for name in read.properties if name not in declared.get(read.type, ())]:
            raise InputError(f"{SCHEMA}: {read.type} lacks {', '.join(missing)}, which the service reads. Put it back.")
