"""The main job: build the graph, and say what it supports."""
