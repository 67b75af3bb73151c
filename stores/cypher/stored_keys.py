"""How the keys of properties and maps are spelt inside kglite.

kglite makes up `title`, `type`, `label` and other properties, and lets some hide a real one. So every key but `id`
gets a prefix on its way in, and loses it on its way out. A key without it is kglite's own.
"""

from typing import Any

ID = "id"
PREFIX = "p_"


def prefixed(key: str) -> str:
    return key if key == ID else PREFIX + key


def unprefixed(key: str) -> str | None:
    return key.removeprefix(PREFIX) if key == ID or key.startswith(PREFIX) else None


def quoted(name: str) -> str:
    return name if name.isascii() and name.isidentifier() and name.startswith(PREFIX) else f"`{name}`"


def stored_key(key: str) -> str:
    """As it is written in a query."""
    return key if key == ID else quoted(prefixed(key))


def stored_value(value: Any) -> Any:
    if isinstance(value, dict):
        return {prefixed(key): stored_value(item) for key, item in value.items()}
    return [stored_value(item) for item in value] if isinstance(value, list) else value
