"""Which of the header's four tabs a page lies under."""

from flask import request

_HISTORY = {"history", "standings", "record_book", "past_results", "drive_season"}
_PRINT = {"sheet", "blank_sheet", "keepsakes"}
_SCORE = {"table", "corrections", "seating"}


def current_tab() -> str:
    """The endpoint that the tab leads to."""
    blueprint = request.blueprint or ""
    if blueprint in _HISTORY:
        return "history.index"
    if blueprint in _PRINT:
        return "sheet.page"
    return "table.show" if blueprint in _SCORE or blueprint.startswith("drive") else "more.index"
