"""The pages of a group's records: history, standings, players, the sheet and files."""
