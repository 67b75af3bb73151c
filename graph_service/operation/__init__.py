"""Running the service: logs, metrics, checks and backups."""
