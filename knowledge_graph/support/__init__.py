"""Whether the graph supports a drug for a condition, and what that support rests on."""
