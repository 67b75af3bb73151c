"""From pooled results to a report: its facts, tables, figures and documents. No I/O."""
