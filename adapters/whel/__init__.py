"""Signals: Whel's corpus and substrate, and users' own tables."""
