"""The two graders' joint reading of each paper, and the evidence score that follows from it."""

from collections.abc import Sequence
from dataclasses import replace
from math import exp, log10
from urllib.parse import quote

from claim_verdicts.prompts.grading import PaperReading, paper_text
from claim_verdicts.vocabulary import CitedPaper, ScoreParts, Stance
from domain.publications import Publication
from scoring.evidence import Design
from scoring.prompts.extraction import borne_out
from scoring.quotes import find_quote, with_qualifiers

DESIGN_WEIGHTS = {
    Design.SYSTEMATIC_REVIEW: 1.0,
    Design.GUIDELINE: 1.0,
    Design.RCT: 0.8,
    Design.NONRANDOMIZED_TRIAL: 0.5,
    Design.OBSERVATIONAL: 0.4,
    Design.NARRATIVE_REVIEW: 0.2,
    None: 0.2,
    Design.CASE_REPORT: 0.1,
    Design.PRECLINICAL: 0.1,
    Design.PROTOCOL: 0.0,
}
FULL_SAMPLE = 1000

_FOR = {Stance.SUPPORTS: 1.0, Stance.MIXED: 0.5}
_AGAINST = {Stance.CONTRADICTS: 1.0, Stance.MIXED: 0.5}


def cite(paper: Publication) -> CitedPaper:
    """For a paper with a PMID or a DOI."""
    if paper.pmid:
        url = f"https://pubmed.ncbi.nlm.nih.gov/{quote(paper.pmid)}/"
        return CitedPaper(f"PMID:{paper.pmid}", paper.title, paper.year, url)
    return CitedPaper(f"DOI:{paper.doi}", paper.title, paper.year, f"https://doi.org/{quote(paper.doi or '')}")


def joint_reading(paper: Publication, readings: Sequence[PaperReading]) -> CitedPaper:
    """Doubt counts against the claim: support needs both graders, and each one's quote to be in the paper."""
    text = paper_text(paper)
    spans = [find_quote(reading.quote or "", text) for reading in readings]
    stances = {
        reading.stance if span or reading.stance in _AGAINST else Stance.UNRELATED
        for reading, span in zip(readings, spans, strict=True)
    }
    stance = _joint_stance(stances)
    if stance is Stance.UNRELATED:
        return replace(cite(paper), stance=stance, weight=0.0)
    bearing = [reading for reading in readings if reading.stance is not Stance.UNRELATED]
    design = min((reading.design for reading in bearing), key=DESIGN_WEIGHTS.__getitem__)
    sizes = [borne_out(reading.sample_size, text, 0) for reading in bearing]
    size = min(filter(None, sizes), default=None)
    weight = DESIGN_WEIGHTS[design] * (1 + min(1.0, log10(size or 1) / log10(FULL_SAMPLE))) / 2
    shown = next((with_qualifiers(span, text).text for span in spans if span), None)
    return replace(cite(paper), stance=stance, design=design, sample_size=size, weight=round(weight, 3), quote=shown)


def _joint_stance(stances: set[Stance]) -> Stance:
    if stances.isdisjoint(_AGAINST):
        return Stance.UNRELATED if Stance.UNRELATED in stances else Stance.SUPPORTS
    return Stance.CONTRADICTS if stances.isdisjoint(_FOR) else Stance.MIXED


def evidence_score(papers: Sequence[CitedPaper]) -> ScoreParts:
    """100 x the mean of strength and convergence x (1 - contradiction). A mixed paper counts half for each side."""
    read = [(paper.stance, paper.weight or 0.0) for paper in papers if paper.stance]
    support = [weight * _FOR.get(stance, 0.0) for stance, weight in read]
    against = sum(weight * _AGAINST.get(stance, 0.0) for stance, weight in read)
    strength = max(support, default=0.0)
    convergence = 1 - exp(-sum(support))
    contradiction = against / (sum(support) + against) if against else 0.0
    score = int(100 * (strength + convergence) / 2 * (1 - contradiction) + 0.5)
    return ScoreParts(round(strength, 3), round(convergence, 3), round(contradiction, 3), score)
