"""The ids under which a release of Open Targets may hold a condition. A wrong one answers empty, with no error."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path

from adapters.opentargets.datasets import find_dataset
from domain.conditions import Term
from domain.identifiers import parse_term_id


class DiseaseIds:
    def __init__(self, opentargets: Path, release: str, terms: Mapping[str, Term]) -> None:
        self._terms = terms
        self._listed: dict[str, str] = {}
        renamings = [(term.id, new) for term in terms.values() for new in term.replaced_by]
        index = find_dataset(opentargets, release, "disease")
        for row in index.rows(["id"], ["obsoleteTerms"]) if index else ():
            if curie := parse_term_id(row["id"] or ""):
                self._listed[curie] = row["id"]
                renamings += [
                    (old, curie) for term in row.get("obsoleteTerms") or () if (old := parse_term_id(term or ""))
                ]
        self._renamed: defaultdict[str, set[str]] = defaultdict(set)
        for old, new in renamings:
            self._renamed[old].add(new)
            self._renamed[new].add(old)

    def to_ask(self, term_id: str, xrefs: Collection[str] = ()) -> dict[str, bool]:
        """Each id in Open Targets' spelling, and whether the release's index lists it.

        The configured ids are asked whatever the index says; their equivalents only where it lists them.
        """
        configured = {term_id.upper(), *map(str.upper, xrefs)}
        same = set(self._renamed[term_id.upper()])
        if term := self._terms.get(term_id):
            same.update(term.xrefs)
        return {
            self._listed.get(curie, curie.replace(":", "_", 1)): curie in self._listed
            for curie in sorted(configured | (same & self._listed.keys()))
        }
