"""What the graders and the transcript reader are asked."""
