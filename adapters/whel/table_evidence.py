"""What the rows of a signal table say beside their grade: a direction, citations and a note."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from adapters.tables import Row, Table
from adapters.tables.columns import key
from domain.cited_ids import Identifier, Scheme, find_identifiers, parse_identifier
from domain.identifiers import content_id, fold
from domain.signals import Aspect, Claim, Contradiction, Direction, Document, Pipeline, StatedEffect

MAX_CELL_CHARACTERS = 5_000

_WORDS_FOR_EFFECT = {
    StatedEffect.BENEFIT: (
        "beneficial",
        "benefits",
        "better",
        "effective",
        "helps",
        "improves",
        "positive",
        "supports",
    ),
    StatedEffect.HARM: ("adverse", "harmful", "harms", "worse", "worsens"),
    # A "negative" result may mean harm or only a lack of benefit. It is read as the least that it can mean.
    StatedEffect.NO_EFFECT: (
        *("contradicts", "ineffective", "negative", "neutral"),
        *("no benefit", "no difference", "null"),
    ),
    StatedEffect.UNCLEAR: ("inconclusive", "mixed", "silent", "uncertain", "unknown"),
}
EFFECT_WORDS = {word: effect for effect, words in _WORDS_FOR_EFFECT.items() for word in (effect.value, *words)}

_CLAIM_DIRECTIONS = {
    StatedEffect.BENEFIT: Direction.POSITIVE,
    StatedEffect.HARM: Direction.NEGATIVE,
    StatedEffect.NO_EFFECT: Direction.NULL,
    StatedEffect.UNCLEAR: Direction.UNCLEAR,
}
_CLAIM_TEXTS = {
    StatedEffect.BENEFIT: "The table reports a benefit.",
    StatedEffect.HARM: "The table reports harm.",
    StatedEffect.NO_EFFECT: "The table reports no benefit.",
    StatedEffect.UNCLEAR: "The table reports an unclear result.",
    None: "The table cites this source.",
}
# A table may have several columns of each kind, as with a PMID beside a DOI.
_CITATION_LABELS = {"citation", "doi", "link", "nct", "nctid", "pmid", "pubmedid", "reference", "source", "url"}
_NOTE_LABELS = {"comment", "note", "remark"}
_REGISTRIES = {
    Scheme.PMID: (Pipeline.PUBMED, "https://pubmed.ncbi.nlm.nih.gov/{}/"),
    Scheme.NCT: (Pipeline.CLINICALTRIALS, "https://clinicaltrials.gov/study/{}"),
    Scheme.DOI: (Pipeline.TABLE, "https://doi.org/{}"),
}
_GROUPED_DIGITS = re.compile(r"\d{1,3}([,. ']\d{3})+")
_UNCITED = Document(id=content_id("table", ""), pipeline=Pipeline.TABLE, title="No citation given")


@dataclass(frozen=True, slots=True)
class Statement:
    """One row's direction, sources and note."""

    aspect: Aspect
    effect: StatedEffect | None
    documents: tuple[Document, ...]
    note: str | None

    def claims(self, signal_id: str) -> Iterator[Claim]:
        """A note is the user's own words, so the claim has no quote."""
        text = self.note or _CLAIM_TEXTS[self.effect]
        for document in self.documents:
            yield Claim(
                id=content_id(signal_id, document.id, text, self.aspect, self.effect or ""),
                document_id=document.id,
                text=text,
                quote="",
                aspect=Aspect.SAFETY if self.effect is StatedEffect.HARM else self.aspect,
                direction=_CLAIM_DIRECTIONS[self.effect] if self.effect else None,
            )


class EvidenceColumns:
    def __init__(self, table: Table) -> None:
        self._citations = [label for label in table.columns if key(label).removesuffix("s") in _CITATION_LABELS]
        self._notes = [label for label in table.columns if key(label).removesuffix("s") in _NOTE_LABELS]
        # Our own exports have a column of this name, for the graph's direction of effect.
        directions = {key(row.raw("direction")) for row in table} - {""}
        is_exported = "tag" in table.columns and directions <= {"aligned", "opposed", "mixed", "unknown"}
        self._has_direction = "direction" in table.columns and not is_exported

    @property
    def labels(self) -> list[str]:
        return [*self._citations, *self._notes, *(["direction"] if self._has_direction else [])]

    def statement(self, row: Row) -> Statement | None:
        effect = row.optional_choice("direction", StatedEffect, EFFECT_WORDS) if self._has_direction else None
        documents = [document for label in self._citations for document in _documents(row, label)]
        note = " ".join(filter(None, (_text(row, label) for label in self._notes)))
        if not (effect or documents or note):
            return None
        aspect = row.optional_choice("aspect", Aspect) or Aspect.EFFICACY
        return Statement(aspect=aspect, effect=effect, documents=tuple(documents) or (_UNCITED,), note=note or None)


def overall_effect(statements: Sequence[Statement]) -> StatedEffect | None:
    """A side effect, on a row about safety, says nothing of whether the drug works."""
    effects = {statement.effect for statement in statements if statement.aspect is not Aspect.SAFETY}
    if StatedEffect.BENEFIT in effects:
        is_disputed = StatedEffect.HARM in effects or StatedEffect.NO_EFFECT in effects
        return StatedEffect.UNCLEAR if is_disputed else StatedEffect.BENEFIT
    return next((effect for effect in StatedEffect if effect in effects), None)


def contradictions(statements: Sequence[Statement], signal_id: str) -> Iterator[Contradiction]:
    """The first row that reports a benefit, against each that reports harm or no benefit."""
    on_efficacy = [statement for statement in statements if statement.aspect is not Aspect.SAFETY]
    benefit = next((statement for statement in on_efficacy if statement.effect is StatedEffect.BENEFIT), None)
    for statement in on_efficacy:
        if benefit and statement.effect in (StatedEffect.HARM, StatedEffect.NO_EFFECT):
            yield Contradiction(
                claim_a=next(benefit.claims(signal_id)).id,
                claim_b=next(statement.claims(signal_id)).id,
                rationale="The table's rows disagree on whether it helps.",
            )


def _text(row: Row, label: str) -> str:
    text = " ".join((row.optional_text(label) or "").split())
    if len(text) > MAX_CELL_CHARACTERS:
        raise row.error(label, f"the cell is over {MAX_CELL_CHARACTERS:,} characters long. Shorten it.")
    return text


def _documents(row: Row, label: str) -> list[Document]:
    """One for each id that the cell cites, or else the cell as it is written."""
    text = _text(row, label)
    if key(text) in ("", "na", "nan", "none"):
        return []
    identifiers = [mention.identifier for mention in find_identifiers(text)]
    if not identifiers and key(label).removesuffix("s") in ("pmid", "pubmedid"):
        identifiers = _bare_pmids(fold(text))
    if identifiers:
        return [_registered(identifier) for identifier in identifiers]
    url = text if text.startswith(("http://", "https://")) else None
    return [Document(id=content_id("table", text), pipeline=Pipeline.TABLE, title=text, url=url)]


def _bare_pmids(text: str) -> list[Identifier]:
    """None unless the whole cell is PMIDs. A spreadsheet may have written one with thousands marks."""
    numbers = [re.sub(r"\D", "", text)] if _GROUPED_DIGITS.fullmatch(text) else re.split(r"[;,| ]+", text)
    identifiers = [parse_identifier(number, Scheme.PMID) for number in numbers]
    return list(filter(None, identifiers)) if all(identifiers) else []


def _registered(identifier: Identifier) -> Document:
    pipeline, address = _REGISTRIES.get(identifier.scheme, (Pipeline.TABLE, ""))
    return Document(
        id=content_id("table", str(identifier)),
        pipeline=pipeline,
        external_id=str(identifier) if pipeline is Pipeline.TABLE else identifier.value,
        url=address.format(identifier.value) or None,
    )
