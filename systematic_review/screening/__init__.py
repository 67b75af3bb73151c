"""Screening titles and abstracts: by a model under thresholds, or ranked for a person."""
