"""Going on after the workspace database was lost, with the decisions on names that the live graph still holds."""

from dataclasses import dataclass
from typing import Any

from domain.review_queue import Action, Decision, Flag, Topic
from knowledge_graph.resolution.gate import flag_for
from stores.database import utc_now
from stores.workspace import Workspace

_REVIEWER = "unknown (recovered from the graph)"


@dataclass(frozen=True, slots=True)
class AdoptedDatabase:
    recovered_decisions: int
    has_users: bool


def adopt_database(workspace: Workspace) -> AdoptedDatabase:
    """A snapshot keeps what was chosen for each name, but not who chose it, when or why."""
    workspace.database.adopt()
    flags = []
    decisions = []
    for (topic, name), choice in workspace.lost_decisions().items():
        flag = Flag(Topic(topic), key=name, text=name, reason="recovered")
        value: dict[str, Any] = choice | {"names": [None] * len(choice["ids"])} if choice else {}
        action = Action(value.pop("action", Action.OVERRIDE if choice else Action.REJECT))
        flags.append(flag)
        decisions.append(Decision(flag.id, action, _REVIEWER, utc_now(), value))
    # These stand as cleared until the next build raises them again.
    flags += [flag_for(found, Topic.DRUG_NAME, pipelines=(), conditions=()) for found in workspace.lost_names()]
    workspace.review.decide(decisions, flags)
    return AdoptedDatabase(recovered_decisions=len(decisions), has_users=workspace.people.has_users())
