"""Whel Graph's public Python interface."""
