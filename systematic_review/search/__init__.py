"""From a question to queries, and from hits to distinct records."""
