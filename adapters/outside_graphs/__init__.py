"""Readers of outside graphs, score tables and crosswalks, and their downloads."""
