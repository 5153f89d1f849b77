"""The pages of a whist drive: the organiser's, the tables' and the big screen."""

from scorepad.web.drive import (
    files,
    hands,
    organiser,
    paper,
    players,
    screen,
    season,
    start,
    table,
    totals,
)

DRIVE_PAGES = (start, organiser, totals, hands, players, screen, table, paper, files, season)
