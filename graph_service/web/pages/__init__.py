"""The explorer's pages. Every module here is found at start-up.

A module has a `router` from `page_router()`, and a `NAVIGATION` link if it belongs in the header. Its template extends
base.html.
"""
