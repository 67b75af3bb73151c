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
    counts = [
        (kind.type, f"{kind.count:,}", sorted({source.source for source in kind.sources}))
        for kind in (*found.nodes, *found.edges)
    ]
    print_table(["type", "count", "sources"], counts)
    inputs = [(source.dataset, source.release, source.licence, source.sha256) for source in found.inputs]
    print_table(["input", "release", "licence", "SHA-256"], inputs)
    return say(f"Snapshot {found.snapshot}: {found.node_count:,} nodes and {found.edge_count:,} edges.")


@app.command(rich_help_panel=ASK)
def schema(as_json: JsonFlag = False) -> None:
    """Show the node and edge types, for writing Cypher."""
    from knowledge_graph.snapshots import overview

    found = overview.schema(open_service().live_snapshot())
    if as_json:
        return print_json(found)
    rows = [(f"(:{kind.type})", kind.biolink, list(kind.properties)) for kind in found.nodes]
    rows += [
        (f"(:{kind.start})-[:{kind.type}]->(:{kind.end})", kind.biolink, list(kind.properties)) for kind in found.edges
    ]
    return print_table(["pattern", "Biolink", "properties"], rows)
