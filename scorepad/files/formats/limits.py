"""How large a file may be. A century of weekly play, 125,000 deals, fits in either format.

Together these limits keep an import under 512 MB of memory, whatever the file's shape.
"""

MEGABYTE = 1024 * 1024
FILE_SIZE = 64 * MEGABYTE
PACKED_SIZE = 8 * MEGABYTE
"""Once compressed, as it travels inside the pages of an import. A century takes about 2 MB."""
FORM_FIELDS = 30_000
"""A page may have one for each column, each evening and each waiting deal."""

WEIGHT = 300_000
"""Of all that a file holds. Each thing weighs by the memory that importing it takes."""
DEAL, RUBBER, RESULT, CARD = 1, 4, 2, 4
SCORE = 1
"""One player's points in a past result."""
SITTING = 1
"""One hand at one table of a drive, played or only planned."""
COLUMNS_PER_WEIGHT = 100
"""A row weighs 1 more for so many, even if they are empty."""

TABLE_SIZE = 24 * MEGABYTE
"""Of a CSV in UTF-8, or the text in a workbook. Python may need four bytes for every letter."""
CSV_LINES = 2_000_000
"""Empty lines count too. It is high since a spreadsheet may save a million empty rows."""
CSV_LINE_LENGTH = 50_000
ROWS_ABOVE_HEADINGS = 50
TURNED_CELLS = 1_500_000
"""In a table that has its dates across the top. The empty ones count too."""

WORKBOOK_UNPACKED = 128 * MEGABYTE
WORKBOOK_CELLS = 5_000_000
"""In all sheets together. Every cell up to a sheet's last row and column counts, even if empty."""
WORKBOOK_MEMORY = 400 * MEGABYTE
WORKBOOK_SECONDS = 50
"""A proxy such as nginx gives up after a minute."""

JSON_VALUES = 4_500_000
JSON_PIECE = 4 * MEGABYTE
"""For each rubber, past result or drive, and for all the rest together."""

TAPS = 2000
"""In a file of waiting taps. A weekend with no connection leaves about 500."""
TAPS_PER_RUBBER = 500

YEARS = range(1700, 3000)
FIRST_YEARS = YEARS[20:-20]
"""For the first of some dates that have no year. The rest may run on into other years."""


def as_told() -> dict[str, object]:
    """The figures that refusals give. `WEIGHT` is told as what it comes to in ordinary play."""
    sizes = {"file_size": FILE_SIZE, "packed_size": PACKED_SIZE, "size": TABLE_SIZE}
    sizes |= {"piece": JSON_PIECE, "unpacked": WORKBOOK_UNPACKED}
    counts = {"deals": 200_000, "results": 50_000, "lines": CSV_LINES, "values": JSON_VALUES}
    counts |= {"cells": WORKBOOK_CELLS // 1_000_000, "taps": TAPS, "each": TAPS_PER_RUBBER}
    return {**counts, **{name: size // MEGABYTE for name, size in sizes.items()}}
