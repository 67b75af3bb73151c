"""The gold files of the gates, as tables in any format that the project reads."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from adapters.tables import Row, Table, read_table
from adapters.transcripts.reading import Cue
from claim_verdicts.extraction import cues_of
from claim_verdicts.rules.canonical import claim_id, spoken_words
from claim_verdicts.rules.terms import terms
from claim_verdicts.vocabulary import MAX_CLAIM_LENGTH, CanonicalClaim, EvidenceGrade, Risk
from domain.errors import InputError, TooLargeError
from domain.publications import AbstractSection, Publication

MAX_CASES = 5000
MAX_POOL = 100_000

_ALIASES = {"evidence_grade": ["grade"], "risk_level": ["risk"], "text": ["segment", "transcript"]}
_OPENING_CHARS = 150


@dataclass(frozen=True, slots=True)
class GoldClaim:
    claim: CanonicalClaim
    evidence_grade: EvidenceGrade | None = None
    risk_level: Risk | None = None
    papers: list[Publication] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class GoldSegment:
    """`hedges` and `negations` are the words that must survive."""

    line: int
    cues: list[Cue]
    hedges: list[str]
    negations: list[str]


def read_gold_claims(path: Path, *, with_papers: bool) -> list[GoldClaim]:
    """Rows with the same claim are one case, with the papers of them all."""
    required = ("claim", "abstract") if with_papers else ("claim",)
    optional = [
        c for c in ("abstract", "title", "drug", "condition", "evidence_grade", "risk_level") if c not in required
    ]
    cases: dict[str, GoldClaim] = {}
    for case in _cases(path, required, optional).convert(lambda row: _gold_claim(row, with_papers)):
        known = cases.setdefault(case.claim.id, case)
        known.papers.extend(paper for paper in case.papers if paper not in known.papers)
    return list(cases.values())


def read_gold_segments(path: Path) -> list[GoldSegment]:
    segments = _cases(path, ("text",), ("hedges", "negations")).convert(_segment)
    if not any(segment.hedges or segment.negations for segment in segments):
        raise InputError(f"{path} marks nothing to survive. Put the words in the columns hedges and negations.")
    return segments


def read_pool(paths: Sequence[Path]) -> list[Publication]:
    tables = [read_table(path, ("abstract",), ("title",), {"abstract": ["text"]}) for path in paths]
    return [paper for table in tables for paper in table.convert(_paper) if paper]


def distinct_papers(papers: Iterable[Publication]) -> dict[str, Publication]:
    """By `paper_key`, so that a copy of a wanted paper never competes with it."""
    pool: dict[str, Publication] = {}
    for paper in papers:
        pool.setdefault(paper_key(paper), paper)
    if len(pool) > MAX_POOL:
        raise TooLargeError(f"The pool has {len(pool):,} papers, and may have {MAX_POOL:,}. Use fewer.")
    return pool


def paper_key(paper: Publication) -> str:
    return "".join(filter(str.isalnum, paper.abstract[: 4 * _OPENING_CHARS].casefold()))[:_OPENING_CHARS]


def holds(text: str, phrase: str) -> bool:
    return f" {' '.join(spoken_words(phrase))} " in f" {' '.join(spoken_words(text))} "


def _cases(path: Path, required: Sequence[str], optional: Sequence[str]) -> Table:
    table = read_table(path, required, optional, _ALIASES | {"hedges": ["hedge"], "negations": ["negation"]})
    if not 0 < len(table) <= MAX_CASES:
        raise InputError(f"{path} has {len(table):,} rows. A gold file needs 1 to {MAX_CASES:,}.")
    return table


def _gold_claim(row: Row, with_papers: bool) -> GoldClaim:
    text = " ".join(row.text("claim").split())
    if len(text) > MAX_CLAIM_LENGTH or not terms(text):
        raise row.error("claim", f"write one sentence of up to {MAX_CLAIM_LENGTH:,} characters.")
    if with_papers:
        row.text("abstract")
    drug = row.optional_text("drug")
    condition = row.optional_text("condition")
    paper = _paper(row)
    return GoldClaim(
        CanonicalClaim(claim_id(f"{text} {drug or ''} {condition or ''}"), text, drug, condition),
        row.optional_choice("evidence_grade", EvidenceGrade),
        row.optional_choice("risk_level", Risk),
        [paper] if paper else [],
    )


def _paper(row: Row) -> Publication | None:
    abstract = row.optional_text("abstract")
    if abstract is None:
        return None
    return Publication(row.optional_text("title") or "", sections=(AbstractSection(abstract),))


def _segment(row: Row) -> GoldSegment:
    cues = cues_of(row.text("text"), "the text")
    spoken = " ".join(cue.text for cue in cues)
    return GoldSegment(
        row.line, cues, hedges=_marked(row, "hedges", spoken), negations=_marked(row, "negations", spoken)
    )


def _marked(row: Row, column: str, spoken: str) -> list[str]:
    phrases = [part.strip() for part in (row.optional_text(column) or "").split("|") if part.strip()]
    for phrase in phrases:
        if not holds(spoken, phrase):
            raise row.error(column, f"the text does not hold {phrase[:60]!r}. Give its own words, joined by |.")
    return phrases
