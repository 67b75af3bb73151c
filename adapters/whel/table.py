"""A user's own signals, from a table with one row for each signal or for each of its readings."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rapidfuzz.distance import OSA

from adapters.tables import Row, Table, read_table
from adapters.tables.columns import shown
from adapters.whel.table_evidence import EFFECT_WORDS, EvidenceColumns, Statement, contradictions, overall_effect
from domain.errors import InputError, WhelError
from domain.identifiers import fold
from domain.signals import (
    DIMENSIONS,
    Arm,
    Aspect,
    Band,
    Dimensions,
    Pipeline,
    Reading,
    Signal,
    SignalSet,
    StatedEffect,
    Tier,
    signal_id,
)
from domain.wording import counted, listed

MAX_NAME_CHARACTERS = 500

_READING = ("arm", *DIMENSIONS, "band")
_REQUIRED = ("drug", "condition")
_GRADE = ("tier", "aspect", *_READING)
_OPTIONAL = (*_GRADE, "direction")
_ALIASES = {
    "drug": ("drug name", "drugs", "intervention", "intervention name", "compound", "treatment"),
    "condition": ("condition name", "conditions", "disease", "indication"),
    "tier": ("evidence tier", "confidence tier", "signal tier"),
    "direction": ("direction of effect", "effect direction"),
    "arm": ("evidence arm",),
    "band": ("applicability band", "female applicability band", "female applicability"),
    **{name: (f"{name} score",) for name in DIMENSIONS},
    "rigor": ("rigor score", "rigour", "rigour score"),
}


@dataclass
class _Pair:
    """What the rows of one drug and condition have said so far, each with the line that said it."""

    drug: str
    condition: str
    readings: dict[tuple[Arm, Aspect], tuple[Reading, int]] = field(default_factory=dict)
    tier: tuple[Tier, int] | None = None
    statements: list[Statement] = field(default_factory=list)

    def add_reading(self, reading: Reading, row: Row) -> None:
        if self.tier:
            raise row.error("arm", f"line {self.tier[1]} gives this pair a tier alone. Keep the tier or the scores.")
        earlier, line = self.readings.setdefault((reading.arm, reading.aspect), (reading, row.line))
        if earlier != reading:
            differs = (
                name for name in DIMENSIONS if getattr(earlier.dimensions, name) != getattr(reading.dimensions, name)
            )
            raise row.error(
                next(differs, "band"),
                f"line {line} scores this pair's {reading.arm} {reading.aspect} reading differently. Keep one row.",
            )

    def add_tier(self, tier: Tier, row: Row) -> None:
        if self.readings:
            line = next(iter(self.readings.values()))[1]
            raise row.error("tier", f"line {line} gives this pair scores. Keep the tier or the scores.")
        self.tier = self.tier or (tier, row.line)
        if self.tier[0] is not tier:
            raise row.error("tier", f"line {self.tier[1]} gives this pair the tier {self.tier[0]}. Keep one row.")

    def signal(self, id: str) -> Signal:
        claims = (claim for statement in self.statements for claim in statement.claims(id))
        return Signal(
            id=id,
            drug=self.drug,
            condition=self.condition,
            readings=tuple(self.readings[kind][0] for kind in sorted(self.readings)),
            claim_ids=tuple(sorted({claim.id for claim in claims})),
            pipelines=(Pipeline.TABLE,),
            stated_tier=self.tier[0] if self.tier else None,
            stated_effect=overall_effect(self.statements),
        )


def read_signal_table(
    path: Path, condition_slug: Callable[[str], str], rubric_tiers: Callable[[Signal, Reading], Collection[Tier]]
) -> SignalSet:
    """All of the table's signals, or an error that lists its bad rows.

    `condition_slug` raises a WhelError for a condition that is not listed. A tier beside a row's scores must be among
    the `rubric_tiers` of its signal and reading.
    """
    table = read_table(path, _REQUIRED, _OPTIONAL, _ALIASES)
    if not table.rows:
        raise InputError(f"{table.source} has a header but no signals. Add a row for each drug and condition.")
    evidence_columns = EvidenceColumns(table)
    ignored = [label for label in table.columns if label not in (*_REQUIRED, *_GRADE, *evidence_columns.labels)]
    _refuse_misnamed_columns(table, ignored)
    pairs: dict[str, _Pair] = {}
    tiers_beside_scores: dict[int, tuple[str, Reading, Tier]] = {}

    def add(row: Row) -> None:
        drug = _name(row, "drug")
        condition = _name(row, "condition")
        try:
            slug = condition_slug(condition)
        except WhelError as error:
            raise row.error("condition", str(error)) from None
        key = signal_id(drug, slug)
        pair = pairs.setdefault(key, _Pair(drug, condition))
        if statement := evidence_columns.statement(row):
            pair.statements.append(statement)
        tier = row.optional_choice("tier", Tier)
        if reading := _reading(row):
            pair.add_reading(reading, row)
            if tier:
                tiers_beside_scores[id(row)] = key, reading, tier
        elif tier:
            pair.add_tier(tier, row)

    def check_tier(row: Row) -> None:
        if id(row) in tiers_beside_scores:
            key, reading, tier = tiers_beside_scores[id(row)]
            allowed = rubric_tiers(signals[key], reading)
            if tier not in allowed:
                given = " or ".join(sorted(allowed))
                raise row.error("tier", f"the scores give {given}, not {tier}. Empty the tier, or correct the scores.")

    table.convert(add)
    signals = {key: pair.signal(key) for key, pair in pairs.items()}
    table.convert(check_tier)
    statements = [(key, statement) for key, pair in pairs.items() for statement in pair.statements]
    claims = {claim.id: claim for key, statement in statements for claim in statement.claims(key)}
    documents = {document.id: document for _, statement in statements for document in statement.documents}
    disputes = (dispute for key, pair in pairs.items() for dispute in contradictions(pair.statements, key))
    return SignalSet(
        signals=tuple(signals.values()),
        claims=tuple(claims.values()),
        documents=tuple(documents.values()),
        contradictions=tuple(dict.fromkeys(disputes)),
        notes=(_ignored_note(ignored),) if ignored else (),
    )


def _ignored_note(labels: Sequence[str]) -> str:
    """It names no file, since notes are stored in the snapshot, which is the same wherever its inputs lie."""
    return (
        f"Ignored {counted(len(labels), 'column')} of a signal table: "
        f"{listed([shown(label) for label in labels], shown=100)}. "
        f"The columns that are read are {', '.join((*_REQUIRED, *_OPTIONAL))}, citation and note."
    )


def _refuse_misnamed_columns(table: Table, ignored: Sequence[str]) -> None:
    """Passed over, `teir` or `Grade` would leave every signal ungraded, and `Kind` would turn harms into benefits."""
    for label in ignored:
        cells = {fold(row.raw(label)) for row in table} - {""}
        holds = {
            "tier": bool(cells) and cells <= {*Tier} and "arm" not in table.columns,
            "aspect": Aspect.SAFETY in cells and cells <= {*Aspect},
            "direction": cells <= {*EFFECT_WORDS} and StatedEffect.HARM in map(EFFECT_WORDS.get, cells),
        }
        for wanted, holds_its_values in holds.items():
            if wanted not in table.columns and (holds_its_values or OSA.distance(fold(label), wanted) == 1):
                raise InputError(
                    f"{table.source}: the column {label!r} looks like '{wanted}'. "
                    f"Name it '{wanted}', or add an empty column '{wanted}' if it is something else."
                )


def _name(row: Row, column: str) -> str:
    name = " ".join(row.text(column).split())
    if len(name) > MAX_NAME_CHARACTERS:
        raise row.error(column, f"the name is over {MAX_NAME_CHARACTERS} characters long. Give the name alone.")
    return name


def _reading(row: Row) -> Reading | None:
    arm = row.optional_choice("arm", Arm)
    band = row.optional_choice("band", Band)
    aspect = row.optional_choice("aspect", Aspect) or Aspect.EFFICACY
    scores = [row.optional_integer(name, 0, 2) for name in DIMENSIONS]
    missing = [column for column, value in zip(_READING, (arm, *scores, band), strict=True) if value is None]
    if arm and band and not missing:
        return Reading(arm, aspect, Dimensions(*(score for score in scores if score is not None)), band)
    if len(missing) < len(_READING):
        hint = " (F4 where the sex is not stated)" if missing[-1] == "band" else ""
        raise row.error(
            missing[0],
            f"a reading needs an arm, five dimensions and a band. Fill in {', '.join(missing)}{hint}, "
            "or empty the others to give a tier alone.",
        )
    if aspect is Aspect.SAFETY:
        raise row.error(
            "aspect", "without scores this would read as evidence of benefit. Add an arm, five dimensions and a band."
        )
    return None
