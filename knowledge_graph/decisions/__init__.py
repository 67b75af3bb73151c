"""The one review queue: finding items, deciding them, and exchanging decisions on names as SSSOM."""
