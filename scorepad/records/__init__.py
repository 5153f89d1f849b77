"""A group's records: history, standings, players, past results and settings."""
