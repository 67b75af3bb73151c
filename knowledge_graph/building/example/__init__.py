"""A small data set from public facts, rendered into the layouts that the real adapters read."""
