"""The installed release of Whel Graph."""

from importlib.metadata import version

DISTRIBUTION = "whel-graph"
VERSION = version(DISTRIBUTION)
