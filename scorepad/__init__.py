"""Scorepad: the score keeper for whist played with real cards."""
