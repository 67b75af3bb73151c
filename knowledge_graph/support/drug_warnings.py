"""The warnings that stand beside every answer. They change no tag."""

from collections.abc import Sequence

from domain.biology import Biology, DrugWarning, WarningKind
from domain.resolution import EntityKind, Resolution
from domain.wording import listed

_MOST_SPELLED_OUT = 6
_NAMES_SHOWN = 3
_LABELS = {
    WarningKind.TERATOGENICITY: "risk in pregnancy",
    WarningKind.WITHDRAWN: "reported withdrawn",
    WarningKind.BOXED_WARNING: "boxed warning",
    WarningKind.OTHER: "other warning",
}


def warnings_of(biology: Biology, drug_ids: Sequence[str]) -> tuple[DrugWarning, ...]:
    """Those of the drugs and of their other forms, each once, with those on pregnancy first."""
    found = dict.fromkeys(warning for drug_id in drug_ids for warning in biology.warnings_of(drug_id))
    return tuple(sorted(found, key=lambda warning: not warning.concerns_pregnancy))


def warnings_summary(biology: Biology, resolution: Resolution, warnings: Sequence[DrugWarning]) -> str:
    if not resolution.ids:
        return "No warnings were looked up, as the name was not tied to a drug. That says nothing about safety."
    if not warnings:
        return biology.no_warning_note
    if resolution.kind is EntityKind.DRUG and len(warnings) <= _MOST_SPELLED_OUT:
        return " ".join(warning.summary for warning in warnings)

    # A warning stays with the molecule that it names: one withdrawn member does not withdraw its class.
    names_by_kind: dict[str, set[str]] = {}
    for warning in warnings:
        kind = WarningKind.TERATOGENICITY if warning.concerns_pregnancy else warning.kind
        names_by_kind.setdefault(_LABELS[kind], set()).add(warning.reported_for.name.lower())
    kinds = [f"{kind} ({listed(sorted(names), shown=_NAMES_SHOWN)})" for kind, names in names_by_kind.items()]
    sources = sorted({source for warning in warnings for source in warning.provenance.source.split("; ")})
    return f"Warnings reported by {listed(sources)}: {'; '.join(kinds)}."
