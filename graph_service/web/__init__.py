"""The web explorer: pages rendered on the server, from the same functions that answer the API."""
