"""Write scored signals as a substrate folder, in the tables that `read_substrate` takes."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

from adapters.tables import write_csv
from adapters.tables.writing import restore
from domain.errors import InputError
from domain.identifiers import fold
from domain.signals import DIMENSIONS, Claim, Contradiction, Document, Reading, ReviewedTrial

FORMAT = 1

_MARK = "whel-score.json"
_CLAIM = (
    "id document_id text exact_quote quote_start_char quote_end_char outcome aspect direction provenance_verified "
    "model_name prompt_hash"
)
_COLUMNS = {
    "entities": "id type label",
    "documents": "id source external_id url title raw_text meta",
    "claims": f"{_CLAIM} intervention_id condition_id",
    "held_claims": f"{_CLAIM} intervention condition reason detail",
    "contradictions": "claim_a_id claim_b_id rationale",
    "trials": "id name registry_ids design participants female_percent pooled intervention_id condition_id",
    "trial_reports": "trial_id document_id role",
    "substrate_signals": " ".join(
        [
            "intervention_id condition_id arm aspect",
            *(f"{name}_score {name}_rationale" for name in DIMENSIONS),
            "female_applicability_band female_applicability_rationale synthesis_summary mechanism_hypothesis",
            "precision_note needs_fulltext num_contradictions caps claim_ids model_name prompt_hash subgraph",
        ]
    ),
}


@dataclass(frozen=True, slots=True)
class ScoredPair:
    """`subgraph` is the text that the model saw, in which the facts that a rationale cites can be looked up."""

    drug: str
    condition: str
    readings: tuple[Reading, ...]
    claims: tuple[Claim, ...]
    contradictions: tuple[Contradiction, ...]
    subgraph: str | None
    trials: tuple[ReviewedTrial, ...] = ()

    @property
    def ids(self) -> tuple[str, str]:
        return stable_id("intervention", fold(self.drug)), stable_id("condition", self.condition)


@dataclass(frozen=True, slots=True)
class HeldClaim:
    """A claim that is kept for people to read and is part of no signal."""

    claim: Claim
    drug: str
    condition: str
    reason: str
    detail: str | None = None


def stable_id(*parts: str) -> str:
    """A UUID, as the substrate's ids are, that depends on the parts alone."""
    return str(UUID(bytes=hashlib.sha256("\x1f".join(parts).encode(errors="replace")).digest()[:16], version=4))


def storable(document: Document) -> Document:
    """A cell that starts like a formula is written with an apostrophe, which would move every quote's offsets."""
    return replace(document, text=f"Text: {document.text}") if _is_formula(document.text or "") else document


def storable_start(text: str, start: int) -> int:
    """Where a quote from a storable document must start to stay verbatim in its cell: a word earlier, if need be."""
    if not _is_formula(text[start:]):
        return start
    while start > 0 and (_is_formula(text[start:]) or text[start].isspace() or not text[start - 1].isspace()):
        start -= 1
    return start


def check_destination(folder: Path) -> None:
    """Only an empty folder, or one that holds nothing but an earlier run, is ever replaced."""
    folder.absolute().parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.resolve().parent):  # an unwritable place shows before anything is paid for
        names = {path.name for path in folder.iterdir()} - {".DS_Store"} if folder.is_dir() else set()
    ours = {_MARK, *(f"{table}.csv" for table in _COLUMNS)} if _MARK in names else set()
    if folder.is_file() or names - ours:
        what = f"holds {min(names - ours)}, which Whel Graph did not write" if names else "is a file"
        raise InputError(f"{folder} {what}. Give --out a new or empty folder.")


def write_substrate_tables(
    folder: Path,
    *,
    documents: Sequence[Document],
    pairs: Sequence[ScoredPair],
    held: Sequence[HeldClaim],
    about: Mapping[str, object],
) -> None:
    """Into a folder that does not exist yet. Equal inputs give equal bytes."""
    folder.mkdir()
    for table, rows in _tables(documents, pairs, held).items():
        (folder / f"{table}.csv").write_bytes(write_csv(_COLUMNS[table].split(), rows).encode())
    (folder / _MARK).write_text(json.dumps({"format": FORMAT, **about}, indent=2) + "\n")


def _tables(
    documents: Sequence[Document], pairs: Sequence[ScoredPair], held: Sequence[HeldClaim]
) -> dict[str, Sequence[Sequence[object]]]:
    entities = {pair.ids[0]: ("intervention", pair.drug) for pair in pairs}
    entities |= {pair.ids[1]: ("condition", pair.condition) for pair in pairs}
    disputes = [dispute for pair in pairs for dispute in pair.contradictions]
    trials: dict[str, Sequence[Sequence[object]]] = {
        "trials": [(*_trial(trial), *pair.ids) for pair in pairs for trial in pair.trials],
        "trial_reports": [
            (trial.id, *report) for pair in pairs for trial in pair.trials for report in trial.reports.items()
        ],
    }
    return {
        **(trials if trials["trials"] else {}),
        "entities": [(key, *entity) for key, entity in entities.items()],
        "documents": [tuple(_document(document)) for document in documents],
        "claims": [(*_claim(claim), *pair.ids) for pair in pairs for claim in pair.claims],
        "held_claims": [(*_claim(kept.claim), kept.drug, kept.condition, kept.reason, kept.detail) for kept in held],
        "contradictions": [(dispute.claim_a, dispute.claim_b, dispute.rationale) for dispute in disputes],
        "substrate_signals": [tuple(_reading(pair, reading)) for pair in pairs for reading in pair.readings],
    }


def _document(document: Document) -> Iterator[object]:
    yield from (document.id, document.pipeline, document.external_id, document.url, document.title, document.text)
    yield json.dumps(document.meta, sort_keys=True)


def _claim(claim: Claim) -> Iterator[object]:
    yield from (claim.id, claim.document_id, claim.text, claim.quote, claim.quote_start, claim.quote_end)
    yield from (claim.outcome, claim.aspect, claim.direction, claim.verified, claim.model, claim.prompt_hash)


def _trial(trial: ReviewedTrial) -> Iterator[object]:
    yield from (trial.id, trial.name, _array(trial.registry_ids), trial.design, trial.participants)
    yield from (trial.female_percent, trial.pooled)


def _reading(pair: ScoredPair, reading: Reading) -> Iterator[object]:
    yield from (*pair.ids, reading.arm, reading.aspect)
    for name in DIMENSIONS:
        yield from (getattr(reading.dimensions, name), reading.rationales.get(name))
    yield from (reading.band, reading.band_rationale, reading.synthesis, reading.mechanism, reading.precision_note)
    yield from (reading.needs_fulltext, reading.contradiction_count, _array(reading.caps), _array(reading.claim_ids))
    yield from (reading.model, reading.prompt_hash, pair.subgraph)


def _array(items: Sequence[str]) -> str:
    return "{" + ",".join(items) + "}"


def _is_formula(text: str) -> bool:
    return restore(f"'{text}") == text
