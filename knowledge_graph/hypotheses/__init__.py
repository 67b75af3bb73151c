"""Drugs that shared biology points to: a lens on the graph, apart from the evidence and never part of a score."""
