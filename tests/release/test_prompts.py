"""A cached reply is found by its prompt, so a changed prompt makes users pay for the same answers again.

An output model's name, docstring and field descriptions are part of its schema, and so are those of its enums.
"""

import json

import pytest

from claim_verdicts.prompts import grading, spoken_claims
from domain.identifiers import content_id
from scoring.prompts import assessment, extraction
from systematic_review.extraction import prompt as report_reading
from systematic_review.screening import judging
from systematic_review.search import agent
from validation.prose import drafting

RELEASED = [
    (spoken_claims._SYSTEM, "7bf1fe1b54088d90", spoken_claims.SpokenClaims, "4cbc0e98e8891ee8"),
    (grading._SYSTEM, "fb4f841198a23a5e", grading.ClaimGrading, "c36a968efb13cb36"),
    (report_reading._SYSTEM, "bb7d6e646b21efb0", report_reading.ReadReport, "a5fb4783c10c1656"),
    (judging._SCREEN, "a5d1258a269abe65", judging.Screening, "79c9a8f989e5894d"),
    (judging._ESCALATE, "45e7bc720e679453", judging.Escalation, "507ff62d5e13ba29"),
    (agent._SYSTEM, "264873de75aae4b6", agent.Proposal, "253629763ce934e9"),
    (drafting._RULES, "b0edd96b644f5159", drafting.Draft, "a1ed5fa3a47244ca"),
    (assessment._SYSTEM, "7d7d1768b0dae26e", assessment.Assessment, "ca376e8d01d472c4"),
    (extraction._SYSTEM, "f4e8704a070342a0", extraction.Extraction, "748b7256bb90aeed"),
]


@pytest.mark.parametrize(
    ("instructions", "instructions_hash", "output", "schema_hash"), RELEASED, ids=[row[2].__name__ for row in RELEASED]
)
def test_a_released_prompt_is_unchanged(instructions, instructions_hash, output, schema_hash):
    assert content_id(instructions) == instructions_hash
    assert content_id(json.dumps(output.model_json_schema(), sort_keys=True)) == schema_hash
