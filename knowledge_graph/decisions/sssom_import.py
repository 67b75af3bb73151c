"""Decisions on names from an SSSOM table: ours, or anyone's whose rows have a `subject_label`."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from adapters.tables import Row, Table, decode, parse_table, read_bytes
from domain.errors import InputError
from domain.identifiers import local_id, parse_drug_id, parse_term_id
from domain.people import checked_reviewer
from domain.resolution import ChoiceKind
from domain.review_queue import Action, Decision, Flag, ReviewItem, Topic
from knowledge_graph.decisions.deciding import Prepared, check_batch, checked_note, name_flag, record
from knowledge_graph.decisions.name_choices import Choice, choice_of, choose
from knowledge_graph.decisions.sssom_export import ANY_DRUG, BROAD, CATEGORIES, EXACT, NO_TERM, PREDICATES
from knowledge_graph.decisions.topics import GRAPH_HANDLERS
from knowledge_graph.resolution.resolver import Resolver
from knowledge_graph.service import Service
from stores.database import utc_now

_MAX_BYTES = 16 * 2**20
_REQUIRED = ("subject_label", "predicate_id", "object_id")
_OPTIONAL = ("subject_category", "predicate_modifier", "object_label", "author_label", "author_id")
_PROVENANCE = ("mapping_date", "other", "comment")
_METADATA = re.compile(r'(?:[ \t]*(?:"?#[^\r\n]*)?(?:\r\n?|\n))*')
_GROUP_KINDS = {PREDICATES[kind]: kind for kind in (ChoiceKind.COMBINATION, ChoiceKind.CLASS)}
_TOPICS = {category: topic for topic, category in CATEGORIES.items()}


@dataclass(frozen=True, slots=True)
class Imported:
    """`unchanged` names were decided alike already. `skipped` counts, by predicate, rows that settle no name."""

    items: list[ReviewItem]
    unchanged: int
    skipped: dict[str, int]


@dataclass(frozen=True, slots=True)
class _Mapping:
    """`kind` is None for a rejection."""

    row: Row
    flag: Flag
    kind: ChoiceKind | None
    curie: str | None = None


def import_sssom_file(service: Service, reviewer: str, path: Path) -> Imported:
    data = read_bytes(path, _MAX_BYTES)
    is_workbook = data.startswith(b"PK\x03\x04")
    return _import(service, reviewer, _table(data if is_workbook else _uncommented(decode(data, str(path))), str(path)))


def import_sssom(service: Service, reviewer: str, text: str, *, signed_in: bool = False) -> Imported:
    """All or nothing. `reviewer` stands in where a row names no author.

    A user who is signed in cannot decide in another's name, so each decision then also says who imported it.
    """
    table = _table(_uncommented(text.lstrip("\ufeff")), "The SSSOM text")
    return _import(service, reviewer, table, signed_in=signed_in)


def _uncommented(text: str) -> bytes:
    """The metadata block as empty lines, so that errors still give the file's own line numbers."""
    block = _METADATA.match(text)
    end = block.end() if block else 0
    return ("\n" * len(text[:end].splitlines()) + text[end:]).encode(errors="replace")


def _table(data: bytes, source: str) -> Table:
    table = parse_table(data, source, _REQUIRED, (*_OPTIONAL, *_PROVENANCE), max_bytes=_MAX_BYTES)
    check_batch(len(table))
    return table


def _import(service: Service, reviewer: str, table: Table, *, signed_in: bool = False) -> Imported:
    by_item: defaultdict[str, list[_Mapping]] = defaultdict(list)
    skipped: Counter[str] = Counter()
    for row, mapping in zip(table, table.convert(_mapping), strict=True):
        if mapping:
            by_item[mapping.flag.id].append(mapping)
        else:
            skipped[f"{row.optional_text('predicate_modifier') or ''} {row.text('predicate_id')}".strip()] += 1
    # Before the first build there is no registry to check with; that build flags any id that it lacks.
    resolver = service.resolver() if service.workspace.snapshots.current_id() else None
    standing = {item.id: item.decision.value for item in service.workspace.review.items() if item.decision}
    batch = []
    for item_id, mappings in by_item.items():
        try:
            decision = _decision(mappings, _choice(mappings, resolver), reviewer)
        except InputError as error:
            raise mappings[0].row.error(None, f"{mappings[0].flag.text!r}: {error}") from None
        if signed_in and decision.reviewer != reviewer:
            decision = replace(decision, reviewer=f"{decision.reviewer} (imported by {reviewer})")
        earlier = standing.get(item_id)
        if earlier is None or any(earlier.get(field) != decision.value.get(field) for field in ("kind", "ids")):
            batch.append(Prepared(decision, mappings[0].flag))
    return Imported(record(service, batch, handlers=GRAPH_HANDLERS), len(by_item) - len(batch), dict(skipped))


def _mapping(row: Row) -> _Mapping | None:
    name, predicate, target = map(row.text, _REQUIRED)
    if row.optional_text("predicate_modifier"):
        is_no_drug = (predicate, target) == (BROAD, ANY_DRUG)
        return (
            _Mapping(row, name_flag(Topic.DRUG_NAME, name, "imported"), ChoiceKind.NOT_A_DRUG) if is_no_drug else None
        )
    if predicate == EXACT and target == NO_TERM:
        topic = _TOPICS.get(row.optional_text("subject_category") or "")
        if topic is None:
            raise row.error("subject_category", f"a name without a match needs one. Write {' or '.join(_TOPICS)}.")
        return _Mapping(row, name_flag(topic, name, "imported"), None)
    drug = parse_drug_id(target) or parse_drug_id(local_id(target))
    if drug and (predicate == EXACT or predicate in _GROUP_KINDS):
        kind = _GROUP_KINDS.get(predicate, ChoiceKind.DRUG)
        return _Mapping(row, name_flag(Topic.DRUG_NAME, name, "imported"), kind, drug)
    if predicate != EXACT:
        return None
    term = parse_term_id(target)
    if row.optional_text("subject_category") == ANY_DRUG or not term:
        raise row.error("object_id", f"{target!r} is not usable. Write a ChEMBL, DrugBank or, for a disease, Mondo id.")
    return _Mapping(row, name_flag(Topic.CONDITION_NAME, name, "imported"), ChoiceKind.CONDITION, term)


def _choice(mappings: Sequence[_Mapping], resolver: Resolver | None) -> Choice:
    kind = mappings[0].kind
    if any(mapping.kind is not kind for mapping in mappings):
        lines = ", ".join(str(mapping.row.line) for mapping in mappings[:20])
        raise InputError(f"Lines {lines} disagree on what it is. Keep those of one predicate.")
    if kind is None:
        return {}
    labels = {mapping.curie: mapping.row.optional_text("object_label") for mapping in mappings if mapping.curie}
    return choose(resolver, mappings[0].flag.topic, list(labels), kind) if resolver else choice_of(kind, labels)


def _decision(mappings: Sequence[_Mapping], choice: Choice, reviewer: str) -> Decision:
    row = mappings[0].row
    other = dict(pair.partition("=")[::2] for pair in (row.optional_text("other") or "").split("|"))
    action = Action.ACCEPT if other.get("action") == Action.ACCEPT else Action.OVERRIDE
    return Decision(
        item_id=mappings[0].flag.id,
        action=action if choice else Action.REJECT,
        reviewer=checked_reviewer(row.optional_text("author_label") or row.optional_text("author_id") or reviewer),
        decided_at=_time(other.get("decided_at") or row.optional_text("mapping_date")),
        value=choice,
        note=checked_note(row.optional_text("comment")),
    )


def _time(text: str | None) -> str:
    if text is None:
        return utc_now()
    try:
        moment = datetime.fromisoformat(text)
        moment = moment.astimezone(UTC) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        raise InputError(f"{text!r} is not an ISO 8601 date. Write it as 2026-03-31.") from None
    return moment.replace(tzinfo=None).isoformat(timespec="seconds") + "Z"
