"""The literature services, their records, and the files that reference managers export."""
