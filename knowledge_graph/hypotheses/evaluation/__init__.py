"""The ranking, measured on public answer keys."""
