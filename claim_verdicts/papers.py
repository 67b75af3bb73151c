"""Find the papers that a claim is graded on."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from pydantic import TypeAdapter

from adapters.literature.clients import LiteratureClients
from adapters.literature.pubmed import PUBMED_BATCH
from claim_verdicts.rules.evidence_score import cite
from claim_verdicts.rules.ranking import Candidate, Question, Ranker
from claim_verdicts.rules.terms import content_words, is_english
from domain.errors import UnavailableError
from domain.identifiers import fold
from domain.publications import Publication
from knowledge_graph.service import Service
from validation.citations.lookups import Lookup, RecordCache

MAX_PAPERS = 8

_HITS = 30
_QUERY_WORDS = 12
_NOTICES = frozenset({"Retraction of Publication", "Retraction Notice", "Published Erratum", "Expression of Concern"})
_RETRACTED_TITLES = ("RETRACTED", "WITHDRAWN", "Retracted:", "[Retracted")
_KEPT = TypeAdapter(list[Candidate])


@dataclass(frozen=True, slots=True)
class Found:
    """`search` says where the papers came from and what was left out. `words` are those of all the English hits."""

    papers: tuple[Publication, ...]
    retracted_ids: tuple[str, ...]
    search: str
    words: frozenset[str]


class PaperSearch:
    """One run's searches. A service that has failed is not asked again, and no retraction check outlives the run."""

    def __init__(self, service: Service, clients: LiteratureClients) -> None:
        self._clients = clients
        self._kept = service.workspace.shelf("claim_papers")
        self._down: dict[str, str] = {}
        pubmed = clients.pubmed
        crossref = clients.crossref
        uncached = RecordCache(self._kept, timedelta(0))
        self._pubmed = Lookup(Publication, pubmed.http, pubmed.fetch, PUBMED_BATCH, uncached)
        self._crossref = Lookup(Publication, crossref.http, lambda dois: {dois[0]: crossref.work(dois[0])}, 1, uncached)

    def find(self, claim_id: str, question: Question) -> Found:
        """The last check's papers compete again, so that none drops out only because a search missed it this time.

        Raises UnavailableError if no search could be made, or a paper could not be checked for retraction.
        """
        hits, origin = self._hits(_queries(question))
        kept = self._kept.get(claim_id)
        earlier = _KEPT.validate_python(kept.value["papers"]) if kept else []
        candidates = _distinct(self._indexed([*hits, *earlier]))
        readable = [candidate for candidate in candidates if _can_be_graded(candidate.publication)]
        relevant = list(Ranker(readable).rank(question))
        chosen: list[Candidate] = []
        retracted = []
        for candidate in relevant:
            if len(chosen) == MAX_PAPERS:
                break
            if self._is_retracted(candidate.publication):
                retracted.append(cite(candidate.publication).id)
            else:
                chosen.append(candidate)
        self._kept.put(claim_id, {"format": 1, "papers": _KEPT.dump_python(chosen, mode="json")})
        search = (
            f"{origin} Of {len(candidates)} found, {len(candidates) - len(readable)} had no abstract or identifier, "
            f"{len(readable) - len(relevant)} were off the subject and {len(retracted)} retracted."
        )
        returned = [candidate.publication for candidate in candidates]
        retracted += [cite(paper).id for paper in returned if paper.retracted]
        return Found(
            papers=tuple(candidate.publication for candidate in chosen),
            retracted_ids=tuple(dict.fromkeys(retracted)),
            search=search,
            words=_english_words(returned),
        )

    def _hits(self, queries: Sequence[Sequence[str]]) -> tuple[list[Candidate], str]:
        searches: dict[str, Callable[[Sequence[Sequence[str]]], list[Candidate]]] = {
            "Semantic Scholar": self._in_semantic_scholar,
            "PubMed": self._in_pubmed,
        }
        for name, search in searches.items():
            if name not in self._down:
                try:
                    return search(queries), " ".join([*self._down.values(), f"Searched {name}."])
                except UnavailableError as error:
                    self._down[name] = str(error)
        raise UnavailableError(" ".join(self._down.values()))

    def _in_semantic_scholar(self, queries: Sequence[Sequence[str]]) -> list[Candidate]:
        client = self._clients.semantic_scholar
        hits = {hit.paper_id: hit.publication for words in queries for hit in client.search(words, _HITS)}
        cites = client.references(list(hits)) if hits else {}
        return [Candidate(paper, node, cites.get(node, frozenset())) for node, paper in hits.items()]

    def _in_pubmed(self, queries: Sequence[Sequence[str]]) -> list[Candidate]:
        """PubMed wants every word, and one lay word can leave nothing. So it is also asked for any of them."""
        asked = [*(" AND ".join(words) for words in queries), " OR ".join(queries[0])]
        pmids = [pmid for term in dict.fromkeys(asked) for pmid in self._clients.pubmed.search(term, _HITS).pmids]
        return [Candidate(Publication(pmid=pmid)) for pmid in pmids]

    def _indexed(self, candidates: Sequence[Candidate]) -> Iterator[Candidate]:
        """PubMed's record stands for a paper that it has: it brings retractions, MeSH terms and withheld abstracts."""
        self._pubmed.load(candidate.publication.pmid for candidate in candidates if candidate.publication.pmid)
        for candidate in candidates:
            paper = candidate.publication
            record = self._pubmed.get(paper.pmid) if paper.pmid else None
            if record:
                paper = replace(record, sections=record.sections or paper.sections, doi=record.doi or paper.doi)
            else:
                paper = replace(paper, pmid=None)
            yield replace(candidate, publication=paper)

    def _is_retracted(self, paper: Publication) -> bool:
        if paper.retracted or paper.title.startswith(_RETRACTED_TITLES):
            return True
        record = self._crossref.get(paper.doi) if paper.doi else None
        return bool(record and record.retracted)


def _queries(question: Question) -> list[list[str]]:
    """The claim's own words, and its drug and condition alone: that also finds the papers that word it otherwise."""
    names = (*question.drug_names[:1], *question.condition_names[:1])
    texts = [question.claim, *([" ".join(names)] if len(names) == 2 else [])]
    return [list(dict.fromkeys(content_words(text)))[:_QUERY_WORDS] for text in texts]


def _english_words(papers: Sequence[Publication]) -> frozenset[str]:
    texts = [f"{paper.title} {paper.abstract}" for paper in papers]
    return frozenset(word for text in texts if is_english(text) for word in content_words(text))


def _can_be_graded(paper: Publication) -> bool:
    is_citable = bool(paper.pmid or paper.doi)
    return is_citable and bool(paper.abstract) and _NOTICES.isdisjoint(paper.publication_types)


def _distinct(candidates: Iterator[Candidate]) -> list[Candidate]:
    """A preprint and its paper are one study. The indexed one stands for it, and above all a retracted one."""
    seen: set[str] = set()
    distinct = []
    for candidate in sorted(candidates, key=_precedence):
        paper = candidate.publication
        title = "".join(filter(str.isalnum, fold(paper.title)))
        keys = {key for key in (paper.pmid, fold(paper.doi or ""), title) if key}
        if seen.isdisjoint(keys):
            distinct.append(candidate)
        seen |= keys
    return sorted(distinct, key=lambda candidate: cite(candidate.publication).id)


def _precedence(candidate: Candidate) -> tuple[bool, bool]:
    return not candidate.publication.retracted, not candidate.publication.pmid
