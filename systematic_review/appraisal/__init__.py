"""Judging the included studies and the evidence: risk of bias, and certainty by GRADE."""
