"""What a run sets aside: claims that are kept but not scored, and what it asks people to look at."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from adapters.models.interface import Reply
from adapters.whel.substrate_writer import HeldClaim
from domain.review_queue import Flag, Topic


@dataclass
class Ledger:
    held: list[HeldClaim] = field(default_factory=list)
    flags: dict[str, Flag] = field(default_factory=dict)

    def flag(self, flag: Flag) -> None:
        """An item that is raised again gains the pipelines and conditions of each sighting."""
        first = self.flags.get(flag.id, flag)
        self.flags[flag.id] = replace(
            first,
            pipelines=_union(first.pipelines, flag.pipelines),
            conditions=_union(first.conditions, flag.conditions),
        )

    def flag_reply(
        self, reply: Reply[Any], key: str, text: str, pipelines: Iterable[str], conditions: Iterable[str] = ()
    ) -> None:
        reason = str(reply.failure)
        self.flag(
            Flag(
                topic=Topic.MODEL_OUTPUT,
                key=key,
                text=text,
                reason=reason,
                detail=reply.detail,
                pipelines=_union(pipelines),
                conditions=_union(conditions),
            )
        )


def _union(*groups: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({str(item) for group in groups for item in group}))
