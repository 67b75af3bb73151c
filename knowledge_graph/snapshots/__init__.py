"""The workspace's snapshots, and what changed between two of them."""
