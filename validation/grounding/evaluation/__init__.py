"""Grounding, measured on gold sets."""
