"""Records of the registry that are one drug.

ChEMBL holds some drugs twice, with the mechanism on one record and the brands on the other (liraglutide). It also has
salts and formulations that it links to no parent ("METFORMIN XR"). Whichever is named, the answer must be the same.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from domain.drugs import Drug
from knowledge_graph.resolution.salts import parent_name
from knowledge_graph.resolution.spelling import name_key, uninverted


def main_records(drugs: Sequence[Drug], keys: Sequence[str], generic_keys: Mapping[str, str]) -> dict[str, Drug]:
    """The record that stands for each of the others, by the other's id.

    `keys` holds the key of each drug's name, and `generic_keys` are the listed synonyms.
    """
    known = set(keys)
    families: dict[str, list[tuple[Drug, bool]]] = defaultdict(list)
    for drug, key in zip(drugs, keys, strict=True):
        other_keys = [name_key(name) for name in _other_names(drug.name)]
        if not drug.mechanisms and key in generic_keys:
            other_keys.append(generic_keys[key])
        family_key = next((other for other in other_keys if other in known), key)
        families[family_key].append((drug, family_key == key))

    found: dict[str, Drug] = {}
    for family in families.values():
        if len(family) > 1:
            main, _ = min(family, key=lambda member: _preference(*member))
            found |= {drug.id: main for drug, _ in family if drug is not main}
    # A salt's parent may itself be another record's twin. The chain is cut short should two synonyms name each other.
    return {drug_id: found.get(main.id, main) for drug_id, main in found.items()}


def _other_names(name: str) -> list[str]:
    if " " not in name:
        return []
    return [other for other in (parent_name(name), uninverted(name)) if other]


def _preference(drug: Drug, has_the_plain_name: bool) -> tuple[object, ...]:
    """Sorts the best-annotated record first."""
    return (
        not drug.mechanisms,
        not has_the_plain_name,
        not drug.atc_codes,
        not any(curie.startswith("DRUGBANK:") for curie in drug.other_ids),
        -(drug.max_phase or 0),
        -len(drug.mechanisms),
        drug.id,
    )
