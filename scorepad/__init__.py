"""Scorepad: the score keeper for whist played with real cards."""

__version__ = "1.0.0"
