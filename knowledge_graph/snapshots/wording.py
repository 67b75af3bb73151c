"""Changes in words, for summaries and tables."""

import json
from typing import Any

from knowledge_graph.snapshots.results import Change, InputChange, SignalChange

CHANGE_COLUMNS = ("id", "drug", "condition", "change", "what", "notices", "causes", "inputs")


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
    if changed.before == changed.after:
        return f"{changed.source}, whose content changed within release {changed.after}"
    return f"{changed.source} {_shown(changed.before)} -> {_shown(changed.after)}"


def change_row(item: SignalChange) -> list[object]:
    now = item.after or item.before
    assert now is not None
    if item.before and item.after:
        what = differences(*({name: getattr(side, name) for name in item.fields} for side in (item.before, item.after)))
    else:
        what = f"{item.change} ({now.tag}, {now.tier or 'ungraded'})"
    more = [f"and {hidden:,} more"] if (hidden := item.cause_count - len(item.causes)) else []
    causes = "; ".join([*(cause.summary for cause in item.causes), *more])
    releases = dict.fromkeys(_release(each) for cause in item.causes for each in cause.inputs)
    return [item.id, item.drug, item.condition, item.change, what, "; ".join(now.notices), causes, "; ".join(releases)]
