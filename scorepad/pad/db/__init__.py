"""The databases themselves: SQLite and PostgreSQL, their tables, their faults, and backups."""
