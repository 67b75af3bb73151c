"""Claim verdicts: intake, papers, two graders, history and gates."""
