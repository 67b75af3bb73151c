"""Where things are kept: snapshots, the graph stores and the workspace database."""
