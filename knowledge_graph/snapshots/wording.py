"""Changes in words, for summaries and tables."""

import json
from typing import Any

from knowledge_graph.snapshots.results import Cause, CauseKind, Change, InputChange, SignalChange

CHANGE_COLUMNS = ("id", "drug", "condition", "change", "what", "notices", "causes", "inputs", "direction")


def cause_of(kind: CauseKind, subject: str, before: dict[str, Any] | None, after: dict[str, Any] | None) -> Cause:
    return Cause(kind, Change.between(before, after), f"{subject}: {differences(before, after)}", before, after)


def differences(before: dict[str, Any] | None, after: dict[str, Any] | None) -> str:
    if before is None or after is None:
        return Change.between(before, after)
    names = (name for name in before | after if before.get(name) != after.get(name))
    return ", ".join(f"{name} {_shown(before.get(name))} -> {_shown(after.get(name))}" for name in names)


def _shown(value: object) -> str:
    match value:
        case None | bool():
            return json.dumps(value)  # "none" is a basis
        case tuple():
            return f"[{'; '.join(value)}]"
        case _:
            return f"{value:.4g}" if isinstance(value, float) else str(value)


def _release(changed: InputChange) -> str:
    if changed.before is None or changed.after is None:
        return f"{changed.source}, {Change.between(changed.before, changed.after)}"
    if changed.before == changed.after:
        return f"{changed.source}, whose content changed within release {changed.after}"
    return f"{changed.source} {_shown(changed.before)} -> {_shown(changed.after)}"


def change_row(item: SignalChange) -> list[object]:
    """The cells of CHANGE_COLUMNS."""
    standing = item.after or item.before
    assert standing is not None
    if item.before and item.after:
        was = {name: getattr(item.before, name) for name in item.fields}
        now = {name: getattr(item.after, name) for name in item.fields}
        what = differences(was, now)
    else:
        what = f"{item.change} ({standing.tag}, {standing.tier or 'ungraded'})"

    causes = [cause.summary for cause in item.causes]
    if item.cause_count > len(causes):
        causes.append(f"and {item.cause_count - len(causes):,} more")
    releases = dict.fromkeys(_release(changed) for cause in item.causes for changed in cause.inputs)
    notices = "; ".join(standing.notices)
    signal = [item.id, item.drug, item.condition]
    return [*signal, item.change, what, notices, "; ".join(causes), "; ".join(releases), standing.direction]
