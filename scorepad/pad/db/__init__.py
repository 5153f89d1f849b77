"""The databases themselves: SQLite and PostgreSQL, their tables and their faults."""
