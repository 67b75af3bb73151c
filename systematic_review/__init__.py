"""Systematic review: from a question to a pooled effect."""
