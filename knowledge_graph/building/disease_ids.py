"""Which node stands for each id that a source may use for a disease."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from domain.conditions import Condition, Term
from domain.errors import InputError

# Open Targets' diseases: each one's name and retired ids, under an id that keeps its own case (`Orphanet:558`).
Diseases = Mapping[str, tuple[str, tuple[str, ...]]]


def listed_ids(conditions: Sequence[Condition], terms: Mapping[str, Term], diseases: Diseases) -> dict[str, str]:
    """Every id under which a source may list a condition or proxy, to the id of its node."""
    declared = {proxy: () for c in conditions for proxy in c.proxies} | {c.id: c.xrefs for c in conditions}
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
        retired = diseases[listed_as][1] if listed_as else ()
        for other in (*equivalents, *retired, *xrefs):
            ids[spelled.get(other, other)] = node_id
    return ids | {spelled.get(node_id, node_id): node_id for node_id in declared}


def all_ids(used: Iterable[str], terms: Mapping[str, Term], diseases: Diseases) -> dict[str, str]:
    """As `listed_ids`, for every disease. An id moves to a Mondo term only if exactly one term claims it."""
    claims: defaultdict[str, set[str]] = defaultdict(set)
    for term in terms.values():
        if not term.obsolete:
            for xref in term.xrefs:
                claims[xref].add(term.id)
        elif len(term.replaced_by) == 1:
            claims[term.id].add(term.replaced_by[0])
    moved = {old: min(owners) for old, owners in claims.items() if len(owners) == 1}
    current = [term.id for term in terms.values() if not term.obsolete]
    own = {disease_id: moved.get(disease_id.upper(), disease_id) for disease_id in (*used, *diseases)}
    retired = {old: own[disease_id] for disease_id, (_, old_ids) in diseases.items() for old in old_ids}
    retired = {old: node for old, node in retired.items() if old not in diseases and old not in moved}
    return moved | own | retired | {term_id: term_id for term_id in current}


def _term_with_xref(xref: str, terms: Mapping[str, Term]) -> Term | None:
    """A condition may be listed under another ontology's id, while the sources use Mondo's."""
    found = [term for term in terms.values() if xref in term.xrefs and not term.obsolete]
    return found[0] if len(found) == 1 else None


def _check_current(term_ids: Iterable[str], terms: Mapping[str, Term], diseases: Diseases) -> None:
    """A retired id would find no association, and so make a covered condition look absent."""
    successors = {old: current for current, (_, retired) in diseases.items() for old in retired if old not in terms}
    successors |= {t.id: " or ".join(t.replaced_by) or "a current term" for t in terms.values() if t.obsolete}
    for term_id in term_ids:
        if term_id in successors and (term_id in terms or term_id not in diseases):
            raise InputError(f"conditions.yaml lists {term_id}, which is obsolete. Use {successors[term_id]} instead.")
