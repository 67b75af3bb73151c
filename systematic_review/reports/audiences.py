"""Who a report is for, and what that changes."""

from dataclasses import dataclass
from enum import StrEnum


class Audience(StrEnum):
    ACADEMIC = "academic"
    CLINICAL = "clinical"
    REGULATORY = "regulatory"
    STAKEHOLDERS = "stakeholders"
    HTA = "hta"
    PAYER = "payer"
    PATIENT = "patient"
    CUSTOM = "custom"


class Register(StrEnum):
    """The kind of reader that a sentence suits."""

    ANY = "any"
    PLAIN = "plain"
    TECHNICAL = "technical"
    STATISTICAL = "statistical"
    NUMBERS_NEEDED = "numbers_needed"


@dataclass(frozen=True, slots=True)
class Style:
    """`brief` is for a model. A draft by rule takes the sentences of its `registers`. `caveat` is what these readers
    would look for and a review here does not hold."""

    label: str
    brief: str
    registers: tuple[Register, ...]
    caveat: str | None = None
    safety_first: bool = False


_TECHNICAL = (Register.ANY, Register.TECHNICAL)
_FULL = (*_TECHNICAL, Register.STATISTICAL, Register.NUMBERS_NEEDED)
STYLES = {
    Audience.ACADEMIC: Style(
        "Academic and scientific",
        "Write as for a journal: formal, with exact statistical terms, intervals and heterogeneity.",
        (*_TECHNICAL, Register.STATISTICAL),
    ),
    Audience.CLINICAL: Style(
        "Clinical",
        "Write for practitioners: who was studied, how large the effect is, and any number needed to treat.",
        (*_TECHNICAL, Register.NUMBERS_NEEDED),
        "The review makes no recommendation on dose or on the care of any one patient.",
    ),
    Audience.REGULATORY: Style(
        "Regulatory (FDA, EMA)",
        "Write for a regulator: harms first, then benefit beside risk, and what was not assessed. Claim no compliance "
        "with any guideline.",
        _FULL,
        "This report has not been checked against ICH or PRISMA guidance, and is no formal benefit-risk assessment.",
        safety_first=True,
    ),
    Audience.STAKEHOLDERS: Style(
        "Internal stakeholders",
        "Write for executives: brief, the finding first, and no jargon.",
        (Register.ANY, Register.PLAIN, Register.NUMBERS_NEEDED),
    ),
    Audience.HTA: Style(
        "Health technology assessment",
        "Write for an HTA body: comparative effectiveness, and what bears on certainty (bias, inconsistency, "
        "indirectness, imprecision). Give no GRADE rating unless a source does.",
        _FULL,
        "The software makes no indirect comparison.",
    ),
    Audience.PAYER: Style(
        "Payer or formulary committee",
        "Write for a formulary committee: absolute effects and numbers needed to treat or harm. Speak of cost only if "
        "a source does.",
        (*_TECHNICAL, Register.NUMBERS_NEEDED),
        "The software does not assess cost or budget impact.",
    ),
    Audience.PATIENT: Style(
        "Patients and the public",
        "Write for patients: short sentences, everyday words and no statistical terms.",
        (Register.ANY, Register.PLAIN),
        "This summary is not medical advice.",
    ),
    Audience.CUSTOM: Style(
        "Custom",
        "Suit the tone and the terms to the readers described inside the audience tag. It changes nothing else.",
        _FULL,
    ),
}
