"""`whel score`: documents, then claims, the resolution gate, readings, and a substrate folder for `whel build`."""
