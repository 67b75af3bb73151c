"""`whel stats` and `whel schema`."""

from graph_service.cli.app import ASK, JsonFlag, app, open_service
from graph_service.cli.output import print_json, print_table, say


@app.command(rich_help_panel=ASK)
def stats(as_json: JsonFlag = False) -> None:
    """Count nodes and edges by type, and list the sources."""
    from knowledge_graph.snapshots import overview

    found = overview.stats(open_service().live_snapshot())
    if as_json:
        return print_json(found)
    counts = [(t.type, f"{t.count:,}", sorted({s.source for s in t.sources})) for t in (*found.nodes, *found.edges)]
    print_table(["type", "count", "sources"], counts)
    print_table(
        ["input", "release", "licence", "SHA-256"], [(i.dataset, i.release, i.licence, i.sha256) for i in found.inputs]
    )
    return say(f"Snapshot {found.snapshot}: {found.node_count:,} nodes and {found.edge_count:,} edges.")


@app.command(rich_help_panel=ASK)
def schema(as_json: JsonFlag = False) -> None:
    """Show the node and edge types, for writing Cypher."""
    from knowledge_graph.snapshots import overview

    found = overview.schema(open_service().live_snapshot())
    if as_json:
        return print_json(found)
    patterns = [f"(:{t.type})" for t in found.nodes] + [f"(:{t.start})-[:{t.type}]->(:{t.end})" for t in found.edges]
    types = zip(patterns, (*found.nodes, *found.edges), strict=True)
    return print_table(
        ["pattern", "Biolink", "properties"], [(shape, t.biolink, list(t.properties)) for shape, t in types]
    )
