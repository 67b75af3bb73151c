"""One module per job; importing it registers its commands."""
