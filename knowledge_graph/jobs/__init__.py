"""Long work in the background: how a feature declares a kind of job, and what runs it."""
