"""The sex-equity rules, measured on labelled sets."""
