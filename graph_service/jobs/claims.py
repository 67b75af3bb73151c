"""The jobs of claim verdicts."""

from claim_verdicts.jobs import CHECK, REGRADE

KINDS = (CHECK, REGRADE)
