"""The outside world: source files, users' tables, web services and models."""
