"""The rules that turn evidence into scores and tiers."""
