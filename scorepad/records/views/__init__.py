"""The pages. Each module in `VIEWS` has a blueprint, which the factory registers."""

from scorepad.records.views import (
    history,
    pad_settings,
    past_results,
    players,
    record_book,
    standings,
)

VIEWS = history, standings, record_book, players, past_results, pad_settings
