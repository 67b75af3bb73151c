"""The people who use a server: their accounts, and how a request proves who sent it."""
