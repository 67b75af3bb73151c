"""Which node stands for each id that a source may use for a disease."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from adapters.opentargets.adapter import Disease
from domain.conditions import Condition, Term
from domain.errors import InputError
from domain.identifiers import fold

# Open Targets' diseases, under ids that keep their own case (`Orphanet:558`).
Diseases = Mapping[str, Disease]


def with_open_targets_ids(terms: Mapping[str, Term], diseases: Diseases) -> dict[str, Term]:
    """Mondo's terms, whose xrefs also hold the ids that Open Targets treats as the same disease."""
    claimed = {xref for term in terms.values() if not term.obsolete for xref in term.xrefs}
    added: defaultdict[str, set[str]] = defaultdict(set)
    for disease_id, disease in diseases.items():
        retired = [old_id for old_id in disease.retired if old_id not in terms]
        if disease_id in terms:
            added[disease_id].update(retired)
        elif disease_id.upper() not in claimed and (term_id := _replaced_namesake(disease, terms)):
            added[term_id].update([disease_id.upper(), *(old_id for old_id in retired if old_id not in claimed)])
    changed = {
        term_id: replace(terms[term_id], xrefs=tuple(sorted({*terms[term_id].xrefs, *ids})))
        for term_id, ids in added.items()
        if ids
    }
    return {**terms, **changed}


def _replaced_namesake(disease: Disease, terms: Mapping[str, Term]) -> str | None:
    """The current Mondo term that an EFO id replaced in Open Targets. Under another name, it was only merged in."""
    replaced = (terms[old_id] for old_id in disease.retired if old_id in terms and not terms[old_id].obsolete)
    namesakes = [term.id for term in replaced if fold(disease.name) in map(fold, (term.name, *term.synonyms))]
    return namesakes[0] if len(namesakes) == 1 else None


def listed_ids(conditions: Sequence[Condition], terms: Mapping[str, Term], diseases: Diseases) -> dict[str, str]:
    """Every id under which a source may list a condition or proxy, to the id of its node."""
    declared: dict[str, tuple[str, ...]] = {proxy: () for condition in conditions for proxy in condition.proxies}
    declared |= {condition.id: condition.xrefs for condition in conditions}
    _check_current(declared, terms, diseases)
    obsolete: defaultdict[str, list[str]] = defaultdict(list)
    for term in terms.values():
        if len(term.replaced_by) == 1:
            obsolete[term.replaced_by[0]].append(term.id)
    spelled = {disease_id.upper(): disease_id for disease_id in diseases}
    ids = {}
    for node_id, xrefs in declared.items():
        own = terms.get(node_id) or _term_with_xref(node_id, terms)
        equivalents = (own.id, *own.xrefs, *obsolete[own.id]) if own else obsolete[node_id]
        listed_as = spelled.get(node_id) or spelled.get(own.id if own else node_id)
        retired = diseases[listed_as].retired if listed_as else ()
        for other_id in (*equivalents, *retired, *xrefs):
            ids[spelled.get(other_id, other_id)] = node_id
    return ids | {spelled.get(node_id, node_id): node_id for node_id in declared}


def all_ids(
    listed: Mapping[str, str], used: Iterable[str], terms: Mapping[str, Term], diseases: Diseases
) -> dict[str, str]:
    """`listed_ids`, widened to every disease. An id moves to a Mondo term only if exactly one term claims it."""
    claims: defaultdict[str, set[str]] = defaultdict(set)
    for term in terms.values():
        if not term.obsolete:
            for xref in term.xrefs:
                claims[xref].add(term.id)
        elif len(term.replaced_by) == 1:
            claims[term.id].add(term.replaced_by[0])
    moved = {old_id: min(owners) for old_id, owners in claims.items() if len(owners) == 1}
    own = {disease_id: moved.get(disease_id.upper(), disease_id) for disease_id in (*used, *diseases)}
    retired = {
        old_id: own[disease_id]
        for disease_id, disease in diseases.items()
        for old_id in disease.retired
        if old_id not in diseases and old_id not in moved
    }
    current = {term.id: term.id for term in terms.values() if not term.obsolete}
    # Nothing more is moved to a listed condition, so that its answers are the same in a build of all diseases.
    listed_nodes = set(listed.values())
    ids = moved | own | retired | current
    return {other_id: node_id for other_id, node_id in ids.items() if node_id not in listed_nodes} | dict(listed)


def _term_with_xref(xref: str, terms: Mapping[str, Term]) -> Term | None:
    """A condition may be listed under another ontology's id, while the sources use Mondo's."""
    found = [term for term in terms.values() if xref in term.xrefs and not term.obsolete]
    return found[0] if len(found) == 1 else None


def _check_current(term_ids: Iterable[str], terms: Mapping[str, Term], diseases: Diseases) -> None:
    """A retired id would find no association, and so make a covered condition look absent."""
    successors = {
        old_id: disease_id
        for disease_id, disease in diseases.items()
        for old_id in disease.retired
        if old_id not in terms
    }
    for term in terms.values():
        if term.obsolete:
            successors[term.id] = " or ".join(term.replaced_by) or "a current term"
    for term_id in term_ids:
        if term_id in successors and (term_id in terms or term_id not in diseases):
            raise InputError(f"conditions.yaml lists {term_id}, which is obsolete. Use {successors[term_id]} instead.")
