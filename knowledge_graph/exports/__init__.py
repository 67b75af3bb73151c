"""The live snapshot in the formats of other tools."""
