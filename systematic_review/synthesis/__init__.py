"""A systematic review from its included studies on: extraction, pooling, reports, and the reading for the graph."""
