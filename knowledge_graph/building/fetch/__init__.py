"""From the live services to a source folder."""
