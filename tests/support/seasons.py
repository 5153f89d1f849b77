"""Finished drives in a line each, for the pages that list them."""

from scorepad.drives.logic.records import Scoring
from tests.support.drives import StoredDrive


def add_drive(club, day, totals, **settings):
    """`totals` is such as "Anna=16 Bo=12 =12 David=12", where the third card has no name.

    It has two hands unless told otherwise, and is scored on cards, which must add up.
    """
    names, tricks = zip(*(each.split("=") for each in totals.split()), strict=True)
    settings = {"hands": 2, "break_after": 0, "scoring": Scoring.CARDS} | settings
    drive = StoredDrive(club, list(names), evening=day, **settings)
    return drive.type_totals([float(each) if each else None for each in tricks])
