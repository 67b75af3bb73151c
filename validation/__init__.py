"""Checks against the outside: other graphs, citations and source text."""
