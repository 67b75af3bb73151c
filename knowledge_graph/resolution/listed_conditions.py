"""Finding a listed condition by any of its names."""

from collections.abc import Callable, Iterator, Sequence

from domain.conditions import Condition
from domain.errors import InputError, NotFoundError
from domain.resolution import Resolution
from knowledge_graph.resolution.spelling import name_key

_LONGEST_SHOWN = 300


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
        slugs = ", ".join(self._by_slug)
        if not name.strip():
            raise InputError(f"The condition is empty. Give one of: {slugs}.", fields=("condition",))
        name = name[:_LONGEST_SHOWN]
        ids = self._resolve(name).ids
        if ids:
            named = repr(name) if name == ids[0] else f"{name!r} ({ids[0]})"
            raise _unknown(
                f"conditions.yaml does not list {named}. Add it there and run `whel build`, or use one of: {slugs}."
            )
        meant = " or ".join(condition.name for condition in self.suggestions(name))
        question = f" Did you mean {meant}?" if meant else ""
        raise _unknown(f"{name!r} is no known condition.{question} conditions.yaml lists: {slugs}.")

    def suggestions(self, name: str) -> list[Condition]:
        """The listed conditions that an unknown name may mean. A real disease, such as endometritis, gets none."""
        from rapidfuzz.distance import OSA

        found = self._resolve(name[:_LONGEST_SHOWN])
        if found.ids:
            return []
        candidate_ids = {candidate.id for candidate in found.candidates}
        key = name_key(found.name)

        def is_one_slip_from(condition: Condition) -> bool:
            """The resolver offers nothing for a name as short as "PCSO", but among a few conditions that is safe."""
            names = (condition.slug, condition.name, *condition.aliases)
            return any(OSA.distance(key, name_key(known)) <= 1 for known in names)

        return [condition for condition in self if condition.id in candidate_ids or is_one_slip_from(condition)]


def _unknown(message: str) -> NotFoundError:
    return NotFoundError(message, code="unknown_condition", fields=("condition",))
