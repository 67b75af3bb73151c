"""Signals checked against outside graphs and score tables, which stay apart from the main graph."""
