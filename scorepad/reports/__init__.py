"""Scores in words, statistics, the score sheet and its PDF."""
