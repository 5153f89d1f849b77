"""The pages used at the table: scoring, correcting and seating."""
