"""The installed release of Whel Graph."""

from importlib.metadata import version

VERSION = version("whel-graph")
