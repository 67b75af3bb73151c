"""Clients that write a source folder from Open Targets, ChEMBL and Mondo."""
