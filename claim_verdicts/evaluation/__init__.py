"""The gates, measured on gold files."""
