"""The citation check, measured on seeded corruptions."""
