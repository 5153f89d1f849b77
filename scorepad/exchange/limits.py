"""How large a file may be. A century of weekly play, 125,000 deals, fits in either format."""

MEGABYTE = 1024 * 1024
FILE_SIZE = 64 * MEGABYTE
DEALS = 200_000
DRIVES = 10_000
DRIVE_SITTINGS = 400_000
"""Each table's each hand, played or planned: 30 years of weekly drives at ten tables."""

CSV_LINES = 2_000_000
"""Empty lines count too. It is high since a spreadsheet may save a million empty rows."""
CSV_LINE_LENGTH = 50_000
ROWS_ABOVE_HEADINGS = 50

WORKBOOK_UNPACKED = 128 * MEGABYTE
WORKBOOK_CELLS = 5_000_000
"""In all sheets together. Every cell up to a sheet's last row and column counts, even if empty."""
WORKBOOK_MEMORY = 768 * MEGABYTE
WORKBOOK_SECONDS = 50
"""A proxy such as nginx gives up after a minute."""

JSON_DEPTH = 20
JSON_VALUES = 6_000_000
JSON_PIECE = 4 * MEGABYTE
"""For each rubber, past result or drive, and for all the rest together."""
JSON_PIECES = 2 * DEALS + 2 * DRIVES
JSON_KEYS = 1000
"""In the outermost object."""

TAPS = 2000
"""In a file of waiting taps. A weekend with no connection leaves about 500."""
TAPS_PER_RUBBER = 500

YEARS = range(1700, 3000)
