"""Grounding jobs: one summary, a table of them, all that the snapshot holds, and the gold sets."""
