"""Free-text search of signals. A term is read as a condition, a drug or a gene, and as whole words of the evidence."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from anyascii import anyascii

from domain.biology import Named
from domain.conditions import Condition
from domain.english import STOP_WORDS
from domain.grades import GradedSignal
from domain.resolution import EntityKind
from knowledge_graph.served import ServedGraph
from knowledge_graph.signals.genes import get_gene
from knowledge_graph.signals.matching import SAME, DrugMatcher, SignalMatch, SignalRelation, target_ids

# Reading a word as a name takes milliseconds, so a longer query is searched as plain text.
_MAX_WORDS_READ_AS_NAMES = 10

_WORD = re.compile(r"[a-z0-9]+")
# British spellings differ by a vowel pair: oestrogen, dysmenorrhoea, anaemia.
_VOWEL_PAIR = re.compile(r"[ao]e(?=[a-z])")
_PLURAL_ENDINGS = (("ies", "y"), ("shes", "sh"), ("ches", "ch"), ("sses", "ss"), ("ss", "ss"), ("s", ""))
# Patients and papers have different words for a symptom. A search for any of a group finds them all.
_SAME_SYMPTOM = (
    ("hot flashes", "hot flushes", "vasomotor symptoms", "VMS"),
    ("painful periods", "period pain", "menstrual pain", "dysmenorrhea"),
    ("heavy periods", "heavy menstrual bleeding", "menorrhagia"),
    ("painful sex", "painful intercourse", "dyspareunia"),
)
_IN_EVIDENCE = SignalMatch(SignalRelation.TEXT, "Found in the text of its evidence.")


def _searchable(text: str) -> str:
    """The words in one spelling, each between spaces, so that a phrase is found only as whole words."""
    words = _WORD.findall(_VOWEL_PAIR.sub("e", anyascii(text).lower()))
    return f" {' '.join(map(_singular, words))} "


def _singular(word: str) -> str:
    if len(word) > 3:
        for plural, singular in _PLURAL_ENDINGS:
            if word.endswith(plural):
                return word.removesuffix(plural) + singular
    return word


@dataclass(frozen=True, slots=True)
class _Texts:
    names: str
    evidence: str


_TEXTS: WeakKeyDictionary[ServedGraph, dict[str, _Texts]] = WeakKeyDictionary()


def _texts(graph: ServedGraph) -> dict[str, _Texts]:
    if graph not in _TEXTS:
        _TEXTS[graph] = {
            graded.signal.id: _Texts(names=_joined(_names(graded)), evidence=_joined(_evidence(graph, graded)))
            for graded in graph.signals
        }
    return _TEXTS[graph]


def _joined(texts: Iterable[str | None]) -> str:
    """Two spaces stand between texts, so no phrase runs from one into the next."""
    return "".join(_searchable(text) for text in dict.fromkeys(texts) if text)


def _names(graded: GradedSignal) -> tuple[str | None, ...]:
    signal = graded.signal
    return signal.drug, signal.alias, signal.id, graded.condition.slug, graded.condition.name


def _evidence(graph: ServedGraph, graded: GradedSignal) -> Iterator[str | None]:
    for scored in graded.readings:
        yield from (scored.reading.synthesis, scored.reading.mechanism)
    for claim in graded.claims:
        document = graph.documents[claim.document_id]
        yield from (claim.text, claim.quote, claim.outcome, document.title, document.external_id)
    if published := graded.signal.published:
        yield from (published.rationale, published.mechanism)


@dataclass(frozen=True, slots=True)
class _Term:
    """`phrases` are the term as it was typed and its other names: a drug's generic one, a symptom's synonyms."""

    phrases: tuple[str, ...]
    drug: DrugMatcher | None = None
    gene: Named | None = None


class TextSearch:
    """A signal must match every term. A condition's name narrows the search to that condition."""

    def __init__(self, graph: ServedGraph, query: str) -> None:
        self._graph = graph
        self._conditions, words = _split_off_conditions(graph, query)
        symptoms, words = _split_off_symptoms(words)
        self._terms = [*symptoms, *_terms(graph, words)]

    def match(self, graded: GradedSignal) -> SignalMatch | None:
        """The least close of the terms' matches, since that is the one that needs explaining."""
        if not self._terms and not self._conditions:
            return None
        if self._conditions and graded.condition not in self._conditions:
            return None
        matches = [SAME]
        for term in self._terms:
            match = self._match_term(term, graded)
            if match is None:
                return None
            matches.append(match)
        return max(matches, key=lambda match: match.distance)

    def _match_term(self, term: _Term, graded: GradedSignal) -> SignalMatch | None:
        if term.drug and (match := term.drug.match(graded)):
            return match
        texts = _texts(self._graph)[graded.signal.id]
        if any(phrase in texts.names for phrase in term.phrases):
            return SAME
        if term.gene and term.gene.id in target_ids(self._graph, graded):
            actor = "It" if graded.resolution.kind is EntityKind.DRUG else "One of its drugs"
            return SignalMatch(SignalRelation.TARGET, f"{actor} acts on {term.gene.name}.")
        return _IN_EVIDENCE if any(phrase in texts.evidence for phrase in term.phrases) else None


def _split_off_conditions(graph: ServedGraph, query: str) -> tuple[list[Condition], list[str]]:
    """The listed conditions that the query names, and its other words."""
    if condition := graph.conditions.get(query):
        return [condition], []
    names = [(name, listed) for listed in graph.conditions for name in (listed.slug, listed.name, *listed.aliases)]
    named = []
    for name, listed in sorted(names, key=lambda pair: -len(pair[0])):
        query, count = re.subn(rf"(?<![\w-]){re.escape(name)}(?![\w-])", " ", query, flags=re.IGNORECASE)
        if count:
            named.append(listed)
    return named, [word for word in query.split() if word == "+" or _searchable(word).strip()]


def _split_off_symptoms(words: list[str]) -> tuple[list[_Term], list[str]]:
    terms = []
    for group in _SAME_SYMPTOM:
        phrases = tuple(map(_searchable, group))
        for phrase in phrases:
            length = len(phrase.split())
            for start in range(len(words)):
                if _searchable(" ".join(words[start : start + length])) == phrase:
                    terms.append(_Term(phrases=phrases))
                    words = words[:start] + words[start + length :]
                    break
    return terms, words


def _terms(graph: ServedGraph, words: list[str]) -> list[_Term]:
    """Words that together name a drug, as "aromatase inhibitors" do, are one term. Otherwise each is its own."""
    telling = [word for word in words if word.lower() not in STOP_WORDS and word != "+"]
    if len(telling) > _MAX_WORDS_READ_AS_NAMES:
        return [_Term(phrases=(_searchable(word),)) for word in telling]
    if len(telling) > 1:
        name = " ".join(words[words.index(telling[0]) : len(words) - words[::-1].index(telling[-1])])
        if graph.resolver.drug(name).ids:
            return [_term(graph, name)]
    return [_term(graph, word) for word in telling]


def _term(graph: ServedGraph, text: str) -> _Term:
    resolution = graph.resolver.drug(text)
    gene = get_gene(graph, text.strip(",;\"'"))
    phrases = [text]
    if gene:
        phrases.append(gene.name)
    if resolution.kind is EntityKind.DRUG:
        phrases.append(graph.drugs[resolution.ids[0]].name)
    return _Term(
        phrases=tuple(map(_searchable, phrases)),
        drug=DrugMatcher(graph, resolution) if resolution.ids else None,
        gene=gene,
    )
