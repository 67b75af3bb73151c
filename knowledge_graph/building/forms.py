"""Which drugs are forms of each other: a drug's esters, its prodrugs and its active form."""

from collections import defaultdict
from collections.abc import Iterator

from pydantic import BaseModel, ConfigDict

from adapters.yaml_files import parse_yaml
from domain.hierarchy import reachable
from domain.identifiers import fold
from knowledge_graph.building.registry import Registry

FORMS = "drug_forms.yaml"


class FormRules(BaseModel):
    """drug_forms.yaml, which explains the fields."""

    model_config = ConfigDict(extra="forbid")

    ester_words: set[str] = set()
    not_drugs: set[str] = set()
    groups: list[list[str]] = []


def parse_forms(text: str) -> FormRules:
    return parse_yaml(text, FORMS, FormRules)


def find_forms(registry: Registry, rules: FormRules) -> dict[str, tuple[str, ...]]:
    """The other forms of each drug that has any. A form of a form is a form too."""
    links: defaultdict[str, set[str]] = defaultdict(set)
    for first, second in (*registry.active_forms, *_esters(registry, rules), *_listed(registry, rules)):
        links[first].add(second)
        links[second].add(first)
    drug_ids = links.keys() & registry.drugs.keys()
    forms = {drug_id: (reachable([drug_id], links) & drug_ids) - {drug_id} for drug_id in drug_ids}
    return {drug_id: tuple(sorted(others)) for drug_id, others in forms.items() if others}


def _esters(registry: Registry, rules: FormRules) -> Iterator[tuple[str, str]]:
    """Each ester with its stem's drug. A stem that is no drug stands for itself, so that its esters are linked."""
    ester_words = set(map(fold, rules.ester_words))
    not_drugs = set(map(fold, rules.not_drugs))
    for drug in registry.drugs.values():
        words = fold(drug.name).split()
        stem_words = list(words)
        while stem_words and stem_words[-1] in ester_words:
            stem_words.pop()
        if stem_words in ([], words):
            continue
        # A stem in -yl is a chemical radical, as in ethyl acetate.
        if not_drugs.isdisjoint(stem_words) and not stem_words[-1].endswith("yl"):
            stem = " ".join(stem_words)
            yield drug.id, registry.drug_named(stem) or stem


def _listed(registry: Registry, rules: FormRules) -> Iterator[tuple[str, str]]:
    for group in rules.groups:
        drug_ids = [drug_id for drug_id in map(registry.drug_named, group) if drug_id]
        yield from ((drug_ids[0], other_id) for other_id in drug_ids[1:])
