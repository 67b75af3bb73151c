"""Analysts' own queries."""
