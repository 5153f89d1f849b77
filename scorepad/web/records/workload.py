"""How long a pad's pages and files take to make, so that each waits for the right turn.

The times are a laptop's, in seconds. They need only be right to within a factor of two or three.
"""

from scorepad.storage import amounts
from scorepad.storage.reading import Selection
from scorepad.web.core.link import current_pad, database

DRAWING = 0.2
"""For any PDF or picture, however little it shows."""
ON_A_PAGE, IN_A_PDF = 0.0002, 0.0006
"""For each deal, rubber or past result on a sheet."""
_ADDING_UP = 0.00002
_EXPORTING = 0.00005
_PLAINLY_LONG = 25_000
"""Deals are counted no further than this."""
_ALL = Selection(struck=True)


def seconds_to_add_up(selection: Selection) -> float:
    return _ADDING_UP * sum(amounts.count_results(database(), current_pad(), selection))


def seconds_to_export_deals() -> float:
    return _EXPORTING * amounts.count_deals(database(), current_pad(), _ALL, _PLAINLY_LONG)


def seconds_to_export_results() -> float:
    return _EXPORTING * amounts.count_results(database(), current_pad(), _ALL).past


def seconds_to_export_drives() -> float:
    return _EXPORTING * amounts.count_sittings(database(), current_pad())
