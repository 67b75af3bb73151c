"""Turns of phrase that many answers share."""

from collections.abc import Sequence


def listed(names: Sequence[str], shown: int = 8) -> str:
    """The first names, and how many more there are."""
    more = f" and {len(names) - shown:,} more" if len(names) > shown else ""
    return ", ".join(names[:shown]) + more


def counted(count: int, singular: str, plural: str | None = None) -> str:
    regular = f"{singular[:-1]}ies" if singular.endswith("y") and singular[-2] not in "aeiou" else f"{singular}s"
    return f"{count:,} {singular if count == 1 else plural or regular}"
