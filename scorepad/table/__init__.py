"""Play at the table: taps, Undo, two phones, corrections and seating."""
