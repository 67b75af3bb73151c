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

    `words_in_papers` are those of every paper that the search returned, on the subject or not.
    """
    claim = subject.question.claim
    unknown = _unknown_words(subject, words_in_papers)
    if not unknown:
        return None
    for word in unknown:
        meant = _drug_meant(word, graph, words_in_papers)
        if meant is None and subject.condition is None:
            meant = _condition_meant(word, graph, words_in_papers)
        if meant:
            return f'No paper that was found has the word "{word}". If you meant {meant}, check the claim so spelt.'
    names_a_drug = bool(subject.drug_ids or subject.drugs_named)
    if names_a_drug and subject.condition:
        return None  # the two names were also searched for alone, whatever the other words are
    shown = listed([f'"{word}"' for word in unknown], _WORDS_SHOWN)
    if not is_english(claim):
        return f"The claim may not be in English: no paper that was found has {shown}. Write it in English."
    if names_a_drug or has_bearing_paper:
        return None
    return (
        f"No drug was recognised in the claim, and no paper that was found has {shown}. "
        "Check the spelling, or give the drug's generic name."
    )


def _unknown_words(subject: Subject, words_in_papers: Iterable[str]) -> list[str]:
    """The claim's words that neither a paper nor a resolved name vouches for."""
    known = {stem(word) for word in words_in_papers}
    if subject.drug_ids:
        known.update(terms(" ".join(subject.question.drug_names)))
    if subject.condition:
        known.update(terms(" ".join(subject.question.condition_names)))
    words = dict.fromkeys(content_words(subject.question.claim))
    return [word for word in words if stem(word) not in known and not word.isdigit() and not is_everyday_word(word)]


def _drug_meant(word: str, graph: ServedGraph | None, words_in_papers: Iterable[str]) -> str | None:
    if len(word) < _SHORTEST_MISSPELLING:
        return None
    names = [near for near in _near(word, words_in_papers) if named_drugs(near, no_registry)]
    if graph:
        resolution = graph.resolver.drug(word)
        if resolution.ids:
            return None
        names += _near(word, (candidate.name.lower() for candidate in resolution.candidates))
    return names[0] if names else None


def _condition_meant(word: str, graph: ServedGraph | None, words_in_papers: Iterable[str]) -> str | None:
    if graph and graph.resolver.condition(word).ids:
        return None
    names = [condition.name for condition in graph.conditions.suggestions(word)] if graph else []
    if len(word) >= _LONG_WORD:
        names += _near(word, words_in_papers, most_slips=1)
    return names[0] if names else None


def _near(word: str, others: Iterable[str], most_slips: int | None = None) -> list[str]:
    """A slip is a letter that is added, lost, changed or swapped with the next."""
    allowed = most_slips or (2 if len(word) >= _LONG_WORD else 1)
    return sorted(other for other in others if 0 < OSA.distance(word, other, score_cutoff=allowed) <= allowed)
