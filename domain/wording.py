"""Turns of phrase that many answers share."""

from collections.abc import Sequence


def listed(names: Sequence[str], shown: int = 8) -> str:
    """The first names, and how many more there are."""
    more = f" and {len(names) - shown:,} more" if len(names) > shown else ""
    return ", ".join(names[:shown]) + more
