"""Other people's graphs, kept apart from the main one."""
