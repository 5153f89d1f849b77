"""Scores as they are written on paper, North–South first."""

from scorepad.whist.deal import Opening
from scorepad.whist.seats import BySide


def points(score):
    """From "4-1"."""
    return BySide(*map(int, score.split("-", 1)))


def from_paper(scores):
    """From "5-2 3-0": the finished games, then the game in play."""
    *games, in_play = map(points, scores.split())
    return Opening(tuple(games), in_play)
