"""JSON Lines, and a JSON list of objects, as rows under one header."""

import json
import re
from collections.abc import Iterator

from adapters.tables.columns import Columns, Record, key
from domain.characters import fit_for_utf8
from domain.errors import InputError, TooLargeError

MAX_KEYS = 1_000

JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*["}]')
_BETWEEN = re.compile(r"[\s,\ufeff]*")


def is_json(text: str, source: str) -> bool:
    return bool(JSON_START.match(text)) or source.lower().removesuffix(".gz").endswith((".jsonl", ".ndjson", ".json"))


def read_json_lines(text: str, source: str, columns: Columns) -> tuple[Record | None, list[Record]]:
    """A header of every key that is used, however each line spells it, and the rows."""
    labels: list[str] = []
    indexes: dict[str, int] = {}
    layouts: dict[tuple[str, ...], list[int]] = {}
    records = []
    for line, item in _objects(text, source):
        if (keys := tuple(item)) not in layouts:
            columns.positions(keys, f"{source}, line {line}")
            layouts[keys] = []
            for label, name in zip(keys, columns.names(keys), strict=True):
                layouts[keys].append(indexes.setdefault(name or key(label), len(labels)))
                if len(indexes) > len(labels):
                    labels.append(name or label)
            if len(labels) > MAX_KEYS:
                raise TooLargeError(f"{source} uses more than {MAX_KEYS:,} keys. Give each line the same few keys.")
        cells = [""] * len(labels)
        for index, value in zip(layouts[keys], item.values(), strict=True):
            cells[index] = _text(value)
        if any(map(str.strip, cells)):
            records.append(Record(line, cells))
    return (Record(records[0].line, labels) if records else None), records


def _objects(text: str, source: str) -> Iterator[tuple[int, dict[str, object]]]:
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    text = text.rstrip()
    if text.lstrip().startswith("[") and text.endswith("]"):
        text = text.replace("[", " ", 1)[:-1]
    line = 1
    counted = 0
    position = 0
    while (gap := _BETWEEN.match(text, position)) and (start := gap.end()) < len(text):
        line = line + text.count("\n", counted, start)
        counted = start
        try:
            item, position = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            cause = "nested too deeply" if isinstance(error, RecursionError) else getattr(error, "msg", error)
            raise InputError(f"{source}, line {line}: not valid JSON ({cause}). Write one object a line.") from None
        if not isinstance(item, dict):
            raise InputError(f"{source}, line {line}: not a JSON object. Write one {{...}} a line.")
        yield line, item


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(item := dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return item


def _text(value: object) -> str:
    if value is None:
        return ""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return fit_for_utf8(text)  # JSON can spell half a character; UTF-8 cannot
