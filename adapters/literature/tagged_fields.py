"""Records written as lines that begin with a tag, and go on in the lines below."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

Field = tuple[str, list[str]]


class TaggedRecord:
    """Each tag's values in order, with a value's lines joined. Empty values are left out."""

    def __init__(self, fields: Iterable[Field]) -> None:
        self._values: defaultdict[str, list[str]] = defaultdict(list)
        for tag, lines in fields:
            if value := " ".join(" ".join(lines).split()):
                self._values[tag].append(value)

    def all(self, *tags: str) -> list[str]:
        return [value for tag in tags for value in self._values.get(tag, ())]

    def first(self, *tags: str) -> str | None:
        return next(iter(self.all(*tags)), None)


def tagged_fields(text: str, tagged_line: re.Pattern[str]) -> list[Field]:
    """`tagged_line` has two groups: the tag, and what follows it."""
    fields: list[Field] = []
    for line in text.split("\n"):
        if found := tagged_line.fullmatch(line.rstrip()):
            fields.append((found[1], [found[2] or ""]))
        elif fields:
            fields[-1][1].append(line)
    return fields


def starting_at(first_tag: str, fields: Iterable[Field]) -> Iterator[list[Field]]:
    """The fields in groups, each of which runs from `first_tag` to the next. Those before the first are a heading."""
    group: list[Field] = []
    for field in fields:
        if field[0] == first_tag and group:
            yield group
            group = []
        if group or field[0] == first_tag:
            group.append(field)
    if group:
        yield group
