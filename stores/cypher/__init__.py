"""Analysts' own Cypher: checked, then run in a process that can be killed. Workers import this, so keep it empty."""
