"""Matching files to records."""
