"""Hold prose to its inputs: verified references only, numbers from the sources only, and a source for each sentence."""
