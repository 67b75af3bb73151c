"""Linking registry entries and papers."""
