"""From a source folder and signals to a snapshot."""
