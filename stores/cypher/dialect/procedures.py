"""The procedures that describe the graph. The schema answers them, so kglite's own procedures are never called."""

from stores.cypher.dialect import types
from stores.cypher.dialect.context import Context, Value
from stores.cypher.stored_keys import stored_value

# db.schema.visualization() gives nodes and relationships that are in no graph. Here they are maps that come back in
# those shapes. Their types have this field, which no query can spell. As on Neo4j, their properties read as null.
DRAWN = "\0drawn"
_DRAWINGS = types.list_of(types.list_of(types.map_of({DRAWN: types.NULL})))


def rows_of(context: Context, name: str) -> dict[str, Value]:
    """For each column, a list of its values. Only a procedure of one row has several columns."""
    catalog = context.catalog
    # Neo4j lists every label that has an index, which is each of ours, but only the relationship types in use.
    labels = [node.name for node in catalog.schema.nodes]
    relationship_types = catalog.in_use(catalog.schema.edges)
    if name == "db.labels":
        return {"label": _texts(context, labels)}
    if name == "db.relationshipTypes":
        return {"relationshipType": _texts(context, relationship_types)}
    if name == "db.propertyKeys":
        return {"propertyKey": _texts(context, sorted(catalog.properties([*labels, *relationship_types])))}
    nodes = [{"labels": [label], "properties": _named(label), "drawn": label} for label in labels]
    relationships = [
        {"type": edge.name, "start": edge.start, "end": edge.end, "properties": _named(edge.name)}
        for edge in catalog.schema.edges
        if edge.name in relationship_types
    ]
    return {
        "nodes": Value(context.parameter([nodes]), _DRAWINGS),
        "relationships": Value(context.parameter([relationships]), _DRAWINGS),
    }


def _texts(context: Context, texts: list[str]) -> Value:
    return Value(context.parameter(texts), types.list_of(types.STRING))


def _named(name: str) -> object:
    return stored_value({"name": name})
