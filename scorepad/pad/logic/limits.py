"""How much a pad may hold. Each is well above real use."""

NAME_LENGTH = 30
PAD_NAME_LENGTH = 60
NOTE_LENGTH = 500
PLAYERS = 1000
DEALS_PER_RUBBER = 300
CHANGES_PER_RUBBER = 2000
CHANGES_WITH_UNDO = 4 * CHANGES_PER_RUBBER
"""Undo is allowed past `CHANGES_PER_RUBBER`, so a rubber may hold up to this many changes."""
REVOKES_PER_SIDE = 6
PLAYERS_PER_EVENING = 200
PAST_POINTS = 9999
"""The most that a player can win or lose in one past result."""
SPELLINGS_PER_PLAYER = 50
LEAST_RUBBERS = 999
"""The most rubbers that a group can ask of a player for a place in a season."""
DRIVE_PLAYERS = 200
"""In any one hand."""
DRIVE_CARDS = 300
"""In a whole drive, with its latecomers."""
DRIVE_HANDS = 60
PRIZE_PLACES = 10
LARGEST_ID = 2**31 - 1
"""Of anything that is numbered within a pad."""
