"""Rank papers for a claim: BM25 on title and abstract, raised by closeness in the citation graph."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import log

from claim_verdicts.rules.terms import STOP_WORDS, terms
from domain.identifiers import content_id
from domain.publications import Publication

# BM25's usual values. Neither they nor the weights were fitted.
_K1 = 1.2
_B = 0.75
_TITLE_WEIGHT = 2
_SEEDS = 5
_PROXIMITY_WEIGHT = 0.25
_MANY_TERMS = 3  # chosen on PubMedQA, HealthVer and Citation-Integrity
_REVISION = 1  # raise it with any change to how papers are ranked

_SETTINGS = (_REVISION, _K1, _B, _TITLE_WEIGHT, _SEEDS, _PROXIMITY_WEIGHT, _MANY_TERMS)
RANKER_HASH = content_id(*map(str, _SETTINGS), *sorted(STOP_WORDS))


@dataclass(frozen=True, slots=True)
class Candidate:
    """`node` is the paper's id in the citation graph, and `cites` holds those of its references."""

    publication: Publication
    node: str | None = None
    cites: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Question:
    """A claim, with the names that its drug and its condition may go by in a paper, the most usual first."""

    claim: str
    drug_names: tuple[str, ...] = ()
    condition_names: tuple[str, ...] = ()

    @property
    def terms(self) -> set[str]:
        return set(terms(" ".join((self.claim, *self.drug_names[:2], *self.condition_names[:2]))))

    def concerns(self, paper: Publication) -> bool:
        """It names the drug, if there is one, and either the condition or most (or many) of the claim's terms."""
        held = set(terms(f"{paper.title} {paper.abstract}"))
        wanted = set(terms(self.claim))
        if self.drug_names:
            if not is_named(self.drug_names, held):
                return False
            if is_named(self.condition_names, held):
                return True
        return len(wanted & held) >= min(_MANY_TERMS, len(wanted) // 2 + 1)


def is_named(names: Iterable[str], held: Collection[str]) -> bool:
    return any(parts and all(part in held for part in parts) for parts in map(terms, names))


class Ranker:
    def __init__(self, candidates: Sequence[Candidate]) -> None:
        self._candidates = candidates
        self._postings: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
        self._lengths = []
        for index, candidate in enumerate(candidates):
            counts = Counter(terms(candidate.publication.title) * _TITLE_WEIGHT + terms(candidate.publication.abstract))
            self._lengths.append(counts.total())
            for term, count in counts.items():
                self._postings[term].append((index, count))

    def rank(self, question: Question) -> Iterator[Candidate]:
        """Those that concern the question, the best first."""
        relevance = self._relevance(question)
        seeds = sorted(relevance, key=lambda index: (-relevance[index], index))[:_SEEDS]
        scores = {i: value * (1 + _PROXIMITY_WEIGHT * self._proximity(i, seeds)) for i, value in relevance.items()}
        ranked = (self._candidates[index] for index in sorted(scores, key=lambda index: (-scores[index], index)))
        return (candidate for candidate in ranked if question.concerns(candidate.publication))

    def _relevance(self, question: Question) -> dict[int, float]:
        size = len(self._lengths)
        total_length = sum(self._lengths)
        scores: defaultdict[int, float] = defaultdict(float)
        for postings in (self._postings.get(term, ()) for term in sorted(question.terms)):
            rarity = log(1 + (size - len(postings) + 0.5) / (len(postings) + 0.5))
            for index, count in postings:
                length = self._lengths[index] * size / total_length
                scores[index] += rarity * count * (_K1 + 1) / (count + _K1 * (1 - _B + _B * length))
        return scores

    def _proximity(self, index: int, seeds: Sequence[int]) -> float:
        """The mean closeness to the most relevant papers."""
        paper = self._candidates[index]
        closeness = [_closeness(paper, self._candidates[seed]) for seed in seeds if seed != index]
        return sum(closeness) / max(1, len(closeness))


def _closeness(paper: Candidate, other: Candidate) -> float:
    """1 for a citation either way, and else the share of their references that both have."""
    if paper.node in other.cites or other.node in paper.cites:
        return 1.0
    return len(paper.cites & other.cites) / max(1, len(paper.cites | other.cites))
