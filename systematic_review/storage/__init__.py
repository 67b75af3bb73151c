"""Systematic reviews in the workspace database."""
