"""Systematic reviews: each step as one function, for its command and its route."""
