"""Prose jobs: guard any text, and write a signal's walkthrough."""
