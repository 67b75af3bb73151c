"""Parameters that take any name of a drug or a condition.

A query asks for that in a comment, such as `// whel: $drug names a drug`, so the wish goes wherever its text does.
"""

import re
from typing import TYPE_CHECKING, Any

from domain.errors import InputError
from domain.resolution import EntityKind
from knowledge_graph.service import Service

if TYPE_CHECKING:
    from knowledge_graph.served import ServedGraph

_WISH = re.compile(r"^[ \t]*// whel: \$(\w+) names a (drug|condition|gene)\s*$", re.MULTILINE)
_NAMES_SHOWN = 8


def with_names_resolved(service: Service, query: str, parameters: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """A drug becomes a list of drugs' names, a condition its slug and a gene its symbol. Also says what was read."""
    resolved = dict(parameters)
    readings = []
    for parameter, kind in dict(_WISH.findall(query)).items():
        if parameter not in parameters:
            continue
        name = parameters[parameter]
        if not isinstance(name, str) or not name.strip():
            raise InputError(f"${parameter} names a {kind}. Give it one name, as text.")
        if kind == "gene":
            resolved[parameter] = name.strip().upper()
        elif kind == "condition":
            resolved[parameter] = service.graph().conditions.find(name).slug
        else:
            resolved[parameter], reading = _drug_names(service.graph(), name)
            readings += [reading] if reading else []
    return resolved, readings


def _drug_names(graph: "ServedGraph", name: str) -> tuple[list[str], str | None]:
    found = graph.resolver.drug(name)
    if not found.ids:
        meant = " or ".join(candidate.name for candidate in found.candidates[:3])
        remedy = f"Did you mean {meant}?" if meant else "Give a generic name, a brand, a class or a ChEMBL id."
        raise InputError(f"{name[:100]!r} does not settle on a drug. {remedy}")
    names = sorted({graph.drugs[drug_id].name for drug_id in found.ids})
    if [drug.casefold() for drug in names] == [name.strip().casefold()]:
        return names, None
    shown = ", ".join(names[:_NAMES_SHOWN])
    if len(names) > _NAMES_SHOWN:
        shown += f" and {len(names) - _NAMES_SHOWN} more"
    what = "" if found.kind is EntityKind.DRUG else f"a {found.kind} of "
    return names, f"{name[:100]!r} was read as {what}{shown}."
