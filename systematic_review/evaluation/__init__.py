"""The screening order, measured on labelled sets."""
