"""The conditions that a graph covers, and the ontology terms around them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Condition:
    """An entry of conditions.yaml, which explains the fields."""

    slug: str
    id: str
    name: str
    aliases: tuple[str, ...] = ()
    xrefs: tuple[str, ...] = ()
    proxies: tuple[str, ...] = ()
    symptoms: tuple[str, ...] = ()
    indication_terms: tuple[str, ...] = ()
    related: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Term:
    """A Mondo term. `synonyms` are the exact ones; `xrefs` are equivalent ids, upper-cased, retired EFO ids too."""

    id: str
    name: str
    synonyms: tuple[str, ...] = ()
    xrefs: tuple[str, ...] = ()
    parents: tuple[str, ...] = ()
    obsolete: bool = False
    replaced_by: tuple[str, ...] = ()
    consider: tuple[str, ...] = ()
