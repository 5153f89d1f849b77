"""How long a pad's pages and files take to make, so that each waits for the right turn.

The times are a laptop's, in seconds. They need only be right to within a factor of two or three.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from scorepad.storage import amounts
from scorepad.storage.reading import Selection
from scorepad.web.core.heavy import TooManyResults, turn_for
from scorepad.web.core.link import current_pad, database

MOST_RESULTS = 50_000
"""Ten years of weekly play at twenty tables, or four centuries at one."""

DRAWING = 0.2
"""For any PDF or picture, however little it shows."""
ON_A_PAGE, IN_A_PDF = 0.0002, 0.0006
"""For each deal, rubber or past result on a sheet."""
CARD_ON_A_PAGE, CARD_IN_A_PDF = 0.00003, 0.0003
"""For each hand on each of a drive's score cards."""
SIGN = 0.015
"""For each table's sign, with its QR code."""
_ADDING_UP = 0.00002
_EXPORTING = 0.00005
_COPYING = 0.00001
"""For each thing that `Amount` counts. Ten years at one table make a short job."""
_PLAINLY_LONG = 25_000
"""Deals are counted no further than this."""
_ALL = Selection(struck=True)


@contextmanager
def adding_up(selection: Selection, *, drawn: bool = False) -> Iterator[None]:
    """The turn for standings or records of these results, also for those `drawn` as a file."""
    results = sum(amounts.count_results(database(), current_pad(), selection))
    if results > MOST_RESULTS:
        raise TooManyResults(MOST_RESULTS)
    with turn_for(_ADDING_UP * results + (DRAWING if drawn else 0)):
        yield


def on_a_copy() -> AbstractContextManager[None]:
    """The turn for an operation that runs on a working copy of the whole pad."""
    return turn_for(_COPYING * sum(amounts.read_amount(database(), current_pad())))


def seconds_to_export_pad() -> float:
    return seconds_to_export_deals() + seconds_to_export_results() + seconds_to_export_drives()


def seconds_to_export_deals() -> float:
    return _EXPORTING * amounts.count_deals(database(), current_pad(), _ALL, _PLAINLY_LONG)


def seconds_to_export_results() -> float:
    return _EXPORTING * amounts.count_results(database(), current_pad(), _ALL).past


def seconds_to_export_drives() -> float:
    return _EXPORTING * amounts.count_sittings(database(), current_pad())
