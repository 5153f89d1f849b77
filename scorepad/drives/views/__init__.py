"""The pages. Each module in `VIEWS` has a blueprint, which the factory registers."""

from scorepad.drives.views import (
    hands,
    organiser,
    paper,
    players,
    screen,
    season,
    start,
    table,
    table_links,
    totals,
)

VIEWS = start, organiser, totals, hands, table_links, players, screen, table, paper, season
