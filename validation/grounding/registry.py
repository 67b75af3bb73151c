"""Find the snapshot's drugs in running text, so that a brand and its generic name count as one."""

import re
from collections.abc import Mapping
from weakref import WeakKeyDictionary

from domain.drugs import NameKind
from domain.errors import UnavailableError
from knowledge_graph.resolution.resolver import Resolver
from knowledge_graph.served import ServedGraph
from knowledge_graph.service import Service
from validation.grounding.drug_names import DrugFinder, no_registry

_WORD = re.compile(r"[^\W\d_]{5,}")
_NAMES: WeakKeyDictionary[Resolver, dict[str, bool]] = WeakKeyDictionary()


def drug_finder(service: Service) -> DrugFinder:
    """Without a snapshot, only the endings of generic names tell a drug."""
    try:
        graph = service.graph()
    except UnavailableError:
        return no_registry

    def find(text: str) -> Mapping[str, frozenset[str]]:
        names = _names(graph)
        # In lower case, a trade name such as "Patch" is an ordinary word.
        words = {w for w in _WORD.findall(text) if w.lower() in names and (names[w.lower()] or w[0].isupper())}
        return {word: frozenset(ids) for word in sorted(words) if (ids := graph.resolver.drug(word).ids)}

    return find


def _names(graph: ServedGraph) -> dict[str, bool]:
    """The one-word names of medicines (not of every molecule), and whether each is a generic name."""
    if graph.resolver not in _NAMES:
        medicines = [drug for drug in graph.drugs.values() if drug.mechanisms or drug.atc_codes]
        others = [name.text for drug in medicines for name in drug.names if name.kind is NameKind.SYNONYM]
        names = dict.fromkeys(others, False) | {drug.name: True for drug in medicines}
        _NAMES[graph.resolver] = {name.lower(): generic for name, generic in names.items() if _WORD.fullmatch(name)}
    return _NAMES[graph.resolver]
