"""Graded signals beside their graph support: views, search and counts."""
