"""Whether a search that found little says something about the research, or only about the claim's wording.

A misspelt name or another language finds no papers either, and must not be published as "Limited research".
"""

from collections.abc import Collection, Iterable

from rapidfuzz.distance import OSA

from claim_verdicts.rules.terms import content_words, is_english, is_everyday_word, stem, terms
from claim_verdicts.subjects import Subject
from domain.wording import listed
from knowledge_graph.served import ServedGraph
from validation.grounding.drug_names import named_drugs, no_registry

# Shorter words are one slip from a name by chance. From the second length on, two slips still point to one name.
_SHORTEST_MISSPELLING = 6
_LONG_WORD = 9
_WORDS_SHOWN = 4


def wording_fault(
    graph: ServedGraph | None, subject: Subject, *, words_in_papers: Collection[str], has_bearing_paper: bool
) -> str | None:
    """Why the search cannot be trusted, and the remedy; or None if it can.

    `words_in_papers` are those of every English paper that the search returned, on the subject or not.
    """
    claim = subject.question.claim
    stems_in_papers = {stem(word) for word in words_in_papers}
    unresolved = _unresolved_words(subject)
    unknown = [word for word in unresolved if stem(word) not in stems_in_papers]
    # A few papers share a common misspelling, so while a name is missing they vouch for no word that is near one.
    suspects = unknown if subject.drug_ids and subject.condition else unresolved
    for word in suspects:
        meant = _listed_name_meant(word, graph, subject) if graph else None
        if meant is None and word in unknown:
            meant = _word_in_papers_meant(word, words_in_papers, subject)
        if meant:
            return f'The word "{word}" may be misspelt. If you meant {meant}, correct the claim and check it again.'
    if not unknown:
        return None
    shown = listed([f'"{word}"' for word in unknown], _WORDS_SHOWN)
    if not is_english(claim):
        return f"The claim may not be in English: no paper that was found has {shown}. Write it in plain English."
    if subject.drug_ids or subject.drugs_named or has_bearing_paper:
        return None
    return (
        f"No drug was recognised in the claim, and no paper that was found has {shown}. "
        "Check the spelling, or give the drug's generic name."
    )


def _unresolved_words(subject: Subject) -> list[str]:
    """The claim's words, but for its resolved names, its numbers and everyday words."""
    names: list[str] = []
    if subject.drug_ids:
        names += subject.question.drug_names
    if subject.condition:
        names += subject.question.condition_names
    resolved = set(terms(" ".join(names)))
    words = dict.fromkeys(content_words(subject.question.claim))
    return [word for word in words if stem(word) not in resolved and not word.isdigit() and not is_everyday_word(word)]


def _listed_name_meant(word: str, graph: ServedGraph, subject: Subject) -> str | None:
    """A drug of the registry, or a listed condition, that the word misses narrowly."""
    drug = graph.resolver.drug(word)
    if drug.ids:
        return None
    names = _near(word, (candidate.name.lower() for candidate in drug.candidates))
    if subject.condition is None:
        names += [condition.name for condition in graph.conditions.suggestions(word)]
    return names[0] if names else None


def _word_in_papers_meant(word: str, words_in_papers: Iterable[str], subject: Subject) -> str | None:
    """A drug that the papers name, or a long word of theirs that may be the condition."""
    may_be_condition = subject.condition is None and len(word) >= _LONG_WORD
    for near in _near(word, words_in_papers):
        if named_drugs(near, no_registry):
            return near
        if may_be_condition and OSA.distance(word, near) == 1:
            return near
    return None


def _near(word: str, others: Iterable[str]) -> list[str]:
    """Those within a slip or two. A slip is a letter that is added, lost, changed or swapped with the next."""
    if len(word) < _SHORTEST_MISSPELLING:
        return []
    slips = 2 if len(word) >= _LONG_WORD else 1
    return sorted(other for other in others if 0 < OSA.distance(word, other, score_cutoff=slips) <= slips)
