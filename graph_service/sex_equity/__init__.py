"""Sex equity as a service: studies from requests and files, the user's table of sex differences, and the gold sets."""
