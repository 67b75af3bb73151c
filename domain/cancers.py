"""Which diseases are cancers."""

from collections.abc import Mapping

from domain.hierarchy import Links, children_of, reachable

# Each in Mondo, and under its former EFO id.
_CANCER = ("MONDO:0004992", "EFO:0000311")
_NEOPLASM = ("MONDO:0005070", "EFO:0000616")
_BENIGN_NEOPLASM = ("MONDO:0005165", "EFO:0002422")


def cancers_among(parents: Links, names: Mapping[str, str]) -> frozenset[str]:
    """Malignant tumours, and those not said to be benign: sources file many cancer drugs under plain "neoplasm"."""
    children = children_of(parents)
    tumours = reachable(_NEOPLASM, children) - reachable(_BENIGN_NEOPLASM, children)
    # EFO files metastasis as a process, outside the tumours.
    metastases = {term_id for term_id, name in names.items() if "metasta" in name.casefold()}
    return frozenset(tumours | metastases | reachable(_CANCER, children)).intersection(parents)
