"""Outside graphs and score tables: loading them, checking signals against them, and the reports."""
