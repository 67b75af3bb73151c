"""The BioCypher adapter for Mondo's OBO file."""

import io
import re
import warnings
import zlib
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from adapters.contract import UNKNOWN_RELEASE, Adapter, Scope
from adapters.expansion import BoundedGzip
from domain.conditions import Term
from domain.errors import InputError
from domain.graph import Edge, Label, Node, Origin, Relation, edge
from domain.hierarchy import children_of, reachable
from domain.identifiers import parse_term_id
from domain.rejections import Rejections

if TYPE_CHECKING:
    from pronto.term import Term as OboTerm

_TERM_TAGS = ("name:", "is_obsolete:", "replaced_by:", "consider:")
# The type that follows an exact synonym's quoted text, as in: synonym: "PCOS" EXACT ABBREVIATION []
_SYNONYM_TYPE = re.compile(r'synonym: "(?:[^"\\]|\\.)*+" EXACT ([^\s\[]+)')
_DOUBTFUL_SYNONYMS = {"AMBIGUOUS", "DUBIOUS", "EXCLUDE", "NON_HUMAN"}


class MondoAdapter(Adapter):
    def __init__(self, folder: Path, rejections: Rejections) -> None:
        found = sorted(path for path in (*folder.glob("*.obo"), *folder.glob("*.obo.gz")) if path.name[0] != ".")
        if not found:
            raise InputError(f"{folder} has no mondo.obo or mondo.obo.gz. Download it there, or run `whel fetch`.")
        self.path = next((path for path in found if path.name.startswith("mondo.obo")), found[0])
        self._rejections = rejections

    @property
    def inputs(self) -> dict[Origin, Collection[Path]]:
        return {self._origin: [self.path]}

    @property
    def terms(self) -> dict[str, Term]:
        return self._parsed[1]

    @property
    def _origin(self) -> Origin:
        return self._parsed[0]

    @cached_property
    def children(self) -> dict[str, list[str]]:
        return children_of(self._parents)

    @cached_property
    def _parents(self) -> dict[str, tuple[str, ...]]:
        return {term.id: term.parents for term in self.terms.values()}

    def get_nodes(self, wanted: Collection[str]) -> Iterator[Node]:
        for term in self.terms.values():
            if term.id in wanted:
                properties = {"name": term.name, "synonyms": list(term.synonyms), "xrefs": list(term.xrefs)}
                yield Node(term.id, Label.CONDITION, properties, (self._origin,))

    def get_edges(self, scope: Scope) -> Iterator[Edge]:
        """The lineage of the conditions in scope: all their ancestors and descendants."""
        term_ids = scope.conditions.values()
        lineage = reachable(term_ids, self._parents) | reachable(term_ids, self.children)
        for term in self.terms.values():
            if term.id in lineage:
                for parent in term.parents:
                    if parent in lineage:
                        yield edge(Relation.SUBCLASS_OF, term.id, parent, self._origin)

    @cached_property
    def _parsed(self) -> tuple[Origin, dict[str, Term]]:
        from pronto.ontology import Ontology  # slow to import, and a rebuild may not need it

        try:
            with warnings.catch_warnings(action="ignore"):
                ontology = Ontology(io.BytesIO(self._prepared().encode()), 0, threads=1, encoding="utf-8")
        except InputError:
            raise
        except (OSError, EOFError, zlib.error, SyntaxError, ValueError, KeyError) as error:
            # A line number would be that of the prepared text, so quote the line instead.
            cause = f"{error.msg}, in: {error.text}" if isinstance(error, SyntaxError) else error
            raise InputError(f"{self.path} cannot be read as OBO ({cause}). Download it again.") from error
        terms = {term.id: _term(term) for term in ontology.terms()}
        if not terms:
            raise InputError(f"{self.path} holds no Mondo term. Download mondo.obo again.")
        release = (ontology.metadata.data_version or UNKNOWN_RELEASE).removeprefix("mondo/").removeprefix("releases/")
        return Origin("Mondo", release.split("/")[0], "CC BY 4.0", "mondo"), dict(sorted(terms.items()))

    def _prepared(self) -> str:
        """The file cut down to what pronto can take and we use.

        pronto fetches imports, stops at an undeclared parent or synonym type, and drops the qualifier that marks an
        xref as equivalent.
        """
        with self.path.open("rb") as file:
            stream = BoundedGzip(file, str(self.path)) if file.peek(2).startswith(b"\x1f\x8b") else file
            text = io.TextIOWrapper(stream, "utf-8-sig")
            lines = list(_without_relations(line.strip() for line in text))
        declared = {line.split()[1] for line in lines if line.startswith("id: MONDO:")}
        types = sorted({match[1] for line in lines if (match := _SYNONYM_TYPE.match(line))})
        kept = ["format-version: 1.2", *(f'synonymtypedef: {name} ""' for name in types)]
        term_id = None
        in_header = True
        for line in lines:
            if line.startswith("["):
                term_id = None
                in_header = False
            elif in_header:
                kept += [line] if line.startswith("data-version:") else []
            elif line.startswith("id: MONDO:"):
                term_id = line.split()[1]
                kept += ["", "[Term]", f"id: {term_id}"]
            elif term_id is None:
                continue
            elif line.startswith("is_a: "):
                parent = line.split()[1]
                if parent in declared:
                    kept.append(f"is_a: {parent}")
                else:
                    self._rejections.add("mondo", "parent is not a declared Mondo term", f"{term_id} is_a {parent}")
            elif _is_used(line):
                kept.append(line)
        return "\n".join([*kept, ""])


def _without_relations(lines: Iterable[str]) -> Iterator[str]:
    """The header and the terms. Some of Mondo's relations have a Mondo id too, but are no disease."""
    wanted = True
    for line in lines:
        if line.startswith("["):
            wanted = line.startswith("[Term]")
        if wanted:
            yield line


def _is_used(line: str) -> bool:
    if line.startswith("xref:"):
        return '"MONDO:equivalentTo"' in line
    return line.startswith(_TERM_TAGS) or (line.startswith("synonym:") and '" EXACT' in line)


def _term(term: "OboTerm") -> Term:
    synonyms = {
        synonym.description
        for synonym in term.synonyms
        if synonym.scope == "EXACT" and not (synonym.type and synonym.type.id in _DOUBTFUL_SYNONYMS)
    }
    return Term(
        id=term.id,
        name=term.name or term.id,
        synonyms=tuple(sorted(synonyms)),
        xrefs=tuple(sorted({curie for xref in term.xrefs if (curie := parse_term_id(xref.id))})),
        parents=tuple(sorted(parent.id for parent in term.superclasses(distance=1, with_self=False))),
        obsolete=term.obsolete,
        replaced_by=tuple(sorted(term.replaced_by.ids)),
        consider=tuple(sorted(term.consider.ids)),
    )
