"""A whist drive in words, in lists and on paper."""
