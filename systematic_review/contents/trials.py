"""Canonical trials: the unit that counts once, however many reports it has."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from systematic_review.contents.records import Record


class LinkType(StrEnum):
    PRIMARY = "primary"
    SECONDARY = "secondary"
    PROTOCOL = "protocol"
    OTHER = "other"


RESULT_TYPES = (LinkType.PRIMARY, LinkType.SECONDARY)


@dataclass(frozen=True, slots=True)
class Link:
    """`trial_id` is a registry entry, or a paper that stands for an unregistered trial.

    `basis` says why. A person's link has `by`, and with no `type` says that the two are unrelated.
    """

    trial_id: str
    report_id: str
    type: LinkType | None
    basis: str
    by: str | None = None
    decided_at: str | None = None


@dataclass(frozen=True, slots=True)
class Report:
    """`type` is None for a paper that has no link."""

    record: Record
    type: LinkType | None


@dataclass(frozen=True)
class CanonicalTrial:
    """Every record is in exactly one. `reports` are in order of preference, the primary report first.

    There are several `registrations` if one paper gives the results of them all: it must not count for each.
    `related` are papers that only mention the trial (links of type `other`), and are not part of it.
    """

    id: str
    registrations: tuple[Record, ...] = ()
    reports: tuple[Report, ...] = ()
    related: tuple[Record, ...] = ()

    @property
    def records(self) -> tuple[Record, ...]:
        """In order of preference: reports of results, then registry entries, then protocols."""
        protocols = [report.record for report in self.reports if report.type is LinkType.PROTOCOL]
        results = [report.record for report in self.reports if report.type is not LinkType.PROTOCOL]
        return (*results, *self.registrations, *protocols)

    @cached_property
    def record_ids(self) -> frozenset[str]:
        return frozenset(record.id for record in self.records)

    @property
    def label(self) -> str:
        return self.records[0].label


def canonical_trials(records: Mapping[str, Record], links: Iterable[Link]) -> list[CanonicalTrial]:
    """Group the records by their links. A protocol of several trials joins the first, and does not unite them."""
    typed = [(link, link.type) for link in links if link.type]
    group = {record_id: [record_id] for record_id in records}
    types: dict[str, LinkType] = {}
    for link, kind in sorted(typed, key=lambda pair: _rank(pair[1])):
        if kind in RESULT_TYPES or (kind is LinkType.PROTOCOL and link.report_id not in types):
            types.setdefault(link.report_id, kind)
            _unite(group, link.trial_id, link.report_id)
    mentions: dict[str, list[str]] = {}
    for link, _ in typed:
        if group[link.report_id] is not group[link.trial_id]:
            mentions.setdefault(link.trial_id, []).append(link.report_id)
    distinct = {id(members): members for members in group.values()}.values()
    return [_trial([records[record_id] for record_id in members], types, mentions, records) for members in distinct]


def _unite(group: dict[str, list[str]], first: str, second: str) -> None:
    kept = group[first]
    joining = group[second]
    if kept is not joining:
        kept += joining
        group.update(dict.fromkeys(joining, kept))


def _rank(kind: LinkType | None) -> int:
    """A paper that stands for an unregistered trial has no type, and comes after a stated primary report."""
    return [LinkType.PRIMARY, None, LinkType.SECONDARY, LinkType.PROTOCOL, LinkType.OTHER].index(kind)


def _trial(
    members: list[Record],
    types: Mapping[str, LinkType],
    mentions: Mapping[str, list[str]],
    records: Mapping[str, Record],
) -> CanonicalTrial:
    registrations = sorted((record for record in members if record.trial), key=lambda record: record.id)
    reports = [Report(record, types.get(record.id)) for record in members if not record.trial]
    reports.sort(key=lambda report: (_rank(report.type), report.record.year or 9999, report.record.id))
    related = dict.fromkeys(other for record in members for other in mentions.get(record.id, ()))
    return CanonicalTrial(
        id=registrations[0].id if registrations else reports[0].record.id,
        registrations=tuple(registrations),
        reports=tuple(reports),
        related=tuple(records[other] for other in related),
    )
