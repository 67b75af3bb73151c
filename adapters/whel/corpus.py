"""Whel's corpus snapshot: the JSON file that its front end reads."""

import json
import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, field_validator
from pydantic.alias_generators import to_camel

from adapters.expansion import refuse_dense_json
from adapters.tables import read_text
from adapters.whel.published import read_published
from adapters.yaml_files import validated
from domain.errors import InputError
from domain.identifiers import content_id, fold
from domain.rejections import Rejections
from domain.signals import (
    DIMENSIONS,
    Arm,
    Aspect,
    Band,
    Claim,
    Dimensions,
    Document,
    Pipeline,
    PublishedCap,
    Reading,
    Signal,
    SignalSet,
    Tier,
)

_PIPELINES = {
    "pubmed": Pipeline.PUBMED,
    "clinicaltrials": Pipeline.CLINICALTRIALS,
    "aems": Pipeline.AEMS,
    "sider": Pipeline.SIDER,
    "open targets": Pipeline.OPENTARGETS,
    "community": Pipeline.REDDIT,
}
# The id within a label such as "PubMed · PMID 123", or within a link.
_EXTERNAL_ID = re.compile(r"(?<=PMID )\d+|NCT\d{8}|CHEMBL\d+")

_Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]
_Lower = BeforeValidator(lambda value: fold(value) if isinstance(value, str) else value)


class _Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class _Dimension(_Model):
    key: str
    score: int = Field(ge=0, le=2)
    rationale: str | None = None


class _Female(_Model):
    band: Band
    rationale: str | None = None


class _Reading(_Model):
    arm: Annotated[Arm, _Lower]
    aspect: Annotated[Aspect, _Lower]
    dimensions: list[_Dimension]
    female: _Female
    synthesis: str | None = None
    mechanism: str | None = None
    precision_note: str | None = None
    needs_fulltext: bool = False
    num_contradictions: int = Field(default=0, ge=0, le=10**6)

    @field_validator("dimensions")
    @classmethod
    def _all_five(cls, dimensions: list[_Dimension]) -> list[_Dimension]:
        if sorted(dimension.key for dimension in dimensions) != sorted(DIMENSIONS):
            raise ValueError(f"give each of {', '.join(DIMENSIONS)} once")
        return dimensions


class _Claim(_Model):
    text: str
    src: str = ""
    href: str | None = None


class _Candidate(_Model):
    id: str | None = None
    signal_id: _Name
    drug: _Name
    condition_id: _Name
    tier: Annotated[Tier | None, _Lower] = None
    evidence_caveat: str | None = None
    arms: list[_Reading] | None = None
    safety_arms: list[_Reading] | None = None
    claims: list[_Claim] | None = None


class _Meta(_Model):
    built: str | None = None
    illustrative: bool = False


class _Corpus(_Model):
    meta: _Meta = Field(default=_Meta(), alias="_meta")
    candidates: list[_Candidate]


def read_corpus(path: Path, rejections: Rejections) -> SignalSet:
    """Published scores are not read: the rubric computes them. Only a tier that comes with a caveat is kept."""
    loaded = _load(path)
    corpus = validated(loaded, str(path), _Corpus)
    signals: list[Signal] = []
    claims: dict[str, Claim] = {}
    documents: dict[str, Document] = {}
    for candidate, all_fields in zip(corpus.candidates, loaded["candidates"], strict=True):
        cited = [_cited(candidate.signal_id, claim) for claim in candidate.claims or ()]
        claims.update((claim.id, claim) for claim, _ in cited)
        documents.update((document.id, document) for _, document in cited)
        readings = _readings(candidate, rejections)
        caveat = candidate.evidence_caveat
        tier = candidate.tier
        signals.append(
            Signal(
                id=candidate.signal_id,
                drug=candidate.drug,
                condition=candidate.condition_id,
                readings=readings,
                claim_ids=tuple(dict.fromkeys(claim.id for claim, _ in cited)),
                pipelines=tuple(sorted({document.pipeline for _, document in cited})),
                alias=candidate.id,
                stated_tier=None if readings else tier,
                published_cap=PublishedCap(tier, caveat) if tier and caveat else None,
                illustrative=corpus.meta.illustrative,
                published=read_published(all_fields, candidate.signal_id, rejections),
            )
        )
    release = corpus.meta.built[:10] if corpus.meta.built else None
    return SignalSet(tuple(signals), tuple(claims.values()), tuple(documents.values()), release=release)


def _load(path: Path) -> Any:
    text = read_text(path)
    refuse_dense_json(text, str(path))
    try:
        value = json.loads(text)
        json.dumps(value, ensure_ascii=False).encode()  # a lone surrogate escape would fail much later
    except (json.JSONDecodeError, UnicodeError, RecursionError) as error:
        raise InputError(
            f"{path} is not valid JSON ({error}). Export it again; a table in JSON Lines must be named .jsonl."
        ) from None
    if not isinstance(value, dict) or "candidates" not in value:
        raise InputError(
            f'{path} has no "candidates" list, so it is not Whel\'s corpus. '
            "Save a table of your own signals as CSV, TSV, XLSX or JSON Lines (.jsonl)."
        )
    return value


def _readings(candidate: _Candidate, rejections: Rejections) -> tuple[Reading, ...]:
    """A signal that rests on safety alone lists the same reading under `arms` and under `safetyArms`."""
    readings: dict[tuple[Arm, Aspect], Reading] = {}
    for entry in (*(candidate.arms or ()), *(candidate.safety_arms or ())):
        reading = Reading(
            arm=entry.arm,
            aspect=entry.aspect,
            dimensions=Dimensions(**{dimension.key: dimension.score for dimension in entry.dimensions}),
            band=entry.female.band,
            rationales={scored.key: scored.rationale for scored in entry.dimensions if scored.rationale},
            band_rationale=entry.female.rationale,
            synthesis=entry.synthesis,
            mechanism=entry.mechanism,
            precision_note=entry.precision_note,
            needs_fulltext=entry.needs_fulltext,
            contradiction_count=entry.num_contradictions,
        )
        first = readings.setdefault((reading.arm, reading.aspect), reading)
        if (first.dimensions, first.band) != (reading.dimensions, reading.band):
            rejections.add("signals", "a second, different reading of one arm and aspect", candidate.signal_id)
    return tuple(readings.values())


def _cited(signal_id: str, entry: _Claim) -> tuple[Claim, Document]:
    source = fold(entry.src)
    pipeline = next((named for start, named in _PIPELINES.items() if source.startswith(start)), Pipeline.OTHER)
    external_id = _EXTERNAL_ID.search(f"{entry.src} {entry.href}")
    document = Document(
        id=content_id(entry.src, entry.href or ""),
        pipeline=pipeline,
        external_id=external_id[0] if external_id else None,
        title=entry.src or None,
        url=entry.href,
    )
    claim_id = content_id(signal_id, document.id, entry.text)
    return Claim(id=claim_id, document_id=document.id, text=entry.text, quote=entry.text), document
