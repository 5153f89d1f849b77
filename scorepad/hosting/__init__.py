"""Backups, restoring, deleting, and the host's page."""
