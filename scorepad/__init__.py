"""Scorepad: the score keeper for whist played with real cards."""

__version__ = "2.0.0"
