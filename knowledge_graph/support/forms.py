"""Esters, prodrugs and their active forms are distinct drugs, but no independent evidence for each other."""

from collections.abc import Iterable

from domain.biology import Biology


def with_forms(biology: Biology, drug_ids: Iterable[str]) -> frozenset[str]:
    """The drugs, and all their other forms."""
    own = frozenset(drug_ids)
    return own.union(form.id for drug_id in own for form in biology.forms.get(drug_id, ()))
