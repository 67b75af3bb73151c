"""Finding a listed condition by any of its names."""

from collections.abc import Callable, Iterator, Sequence

from domain.conditions import Condition
from domain.errors import InputError, NotFoundError
from domain.resolution import Resolution


class ListedConditions:
    def __init__(self, conditions: Sequence[Condition], resolve: Callable[[str], Resolution]) -> None:
        self._by_slug = {condition.slug: condition for condition in conditions}
        self._resolve = resolve

    def __iter__(self) -> Iterator[Condition]:
        return iter(self._by_slug.values())

    def get(self, name: str) -> Condition | None:
        return self._by_slug.get(name) or self._by_slug.get(self._resolve(name).slug or "")

    def find(self, name: str) -> Condition:
        if condition := self.get(name):
            return condition
        if not name.strip():
            raise InputError(f"The condition is empty. Give one of: {', '.join(self._by_slug)}.")
        name = name[:300]
        resolution, slugs = self._resolve(name), ", ".join(self._by_slug)
        if resolution.ids:
            named = repr(name) if name == resolution.ids[0] else f"{name!r} ({resolution.ids[0]})"
            raise NotFoundError(
                f"conditions.yaml does not list {named}. Add it there and run `whel build`, or use one of: {slugs}."
            )
        raise NotFoundError(f"{name!r} is no known condition. conditions.yaml lists: {slugs}.")
