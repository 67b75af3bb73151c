"""What the scoring pipeline asks a model, and the checks on what it answers."""
