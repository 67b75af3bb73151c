"""The releases that a user insists on."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from domain.errors import InputError

_FORMS = {
    "opentargets": (r"[0-9]{2}\.[0-9]{2}", "26.09"),
    "chembl": (r"[0-9]{1,3}", "37"),
    "mondo": (r"[0-9]{4}-[0-9]{2}-[0-9]{2}", "2026-05-05"),
}


@dataclass(frozen=True, slots=True)
class Pins:
    """None takes the current release."""

    opentargets: str | None = None
    chembl: str | None = None
    mondo: str | None = None

    def __post_init__(self) -> None:
        for source, (form, example) in _FORMS.items():
            if (pin := getattr(self, source)) is not None and not re.fullmatch(form, pin):
                raise InputError(f"--{source}-release is {pin!r}. Write it like {example}.")

    def require(self, served: Mapping[str, str]) -> None:
        for source, release in served.items():
            if (pin := getattr(self, source)) not in (None, release):
                raise InputError(
                    f"--{source}-release asks for {pin}, but the API serves only its current release, {release}. "
                    "Leave the option out, or build from that release's bulk download."
                )
