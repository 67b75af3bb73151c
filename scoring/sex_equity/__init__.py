"""Sex equity of a study, by rules alone: who took part, what was analysed, what was left out, and the band."""

from scoring.sex_equity.assessment import Record, assess_record, assess_text
from scoring.sex_equity.bands import body_band
from scoring.sex_equity.findings import BandDecision, Composition, Reporting, SexEquity

__all__ = [
    "BandDecision",
    "Composition",
    "Record",
    "Reporting",
    "SexEquity",
    "assess_record",
    "assess_text",
    "body_band",
]
