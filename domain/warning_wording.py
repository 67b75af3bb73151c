"""A drug warning in one sentence. It always says who reports it, as sources disagree and go out of date."""

from collections.abc import Sequence

from domain.biology import WarningKind

_TEMPLATES = {
    WarningKind.TERATOGENICITY: "{molecule}: reported to risk harm in pregnancy (teratogenicity) by {sources}",
    WarningKind.WITHDRAWN: "{molecule}: reported withdrawn by {sources}",
    WarningKind.BOXED_WARNING: "{molecule}: boxed warning reported by {sources}",
    WarningKind.OTHER: "{molecule}: warning reported by {sources}",
}


def warning_summary(
    kind: WarningKind,
    *,
    molecule: str,
    sources: Sequence[str],
    toxicity_class: str | None,
    countries: Sequence[str],
    year: int | None,
    text: str | None,
) -> str:
    sentence = _TEMPLATES[kind].format(molecule=molecule, sources=" and ".join(sources))
    if toxicity_class:
        sentence += f", for {toxicity_class}"
    details = [(text or "").rstrip("."), ", ".join(countries), str(year or "")]
    if any(details):
        sentence += f" ({'; '.join(filter(None, details))})"
    return sentence + "."
