"""Verifying references, and what follows from it: the audit, the review queue, and what may be published."""
