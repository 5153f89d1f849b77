"""All that the rest of Scorepad asks of drives.

`app.py` says who answers, so a program must import it before it opens a database.
"""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, Protocol

from sqlalchemy import Connection, Row, Table

from scorepad.pad.db.database import Database
from scorepad.pad.editing import StoredDraft
from scorepad.pad.logic.errors import Refused
from scorepad.pad.logic.records import Pad, Player
from scorepad.pad.queries.rubbers import Selection


class Drives(Protocol):
    """An `object` here is something that only the drives' own templates look into."""

    def dates(
        self, database: Database, pad: Pad, selection: Selection, *together: Player
    ) -> dict[int, date]:
        """By id and oldest first, the dates of selected drives in which all `together` played."""

    def by_day(
        self, database: Database, pad: Pad, selection: Selection
    ) -> Mapping[date, Sequence[object]]:
        """A line for each of the selected drives, newest first."""

    def last_played(self, database: Database, pad: Pad, today: date) -> dict[int, date]:
        """The latest evening of each player with a card in a drive that counts."""

    def career(self, database: Database, pad: Pad, player: Player, today: date) -> object:
        """The player's drives by season, or None if they have no result in one."""

    def hand_over_cards(self, draft: StoredDraft, player: Player, heir: Player | None) -> None:
        """Give the cards of a player who is removed to the heir, or raise `Refused`."""

    def refusal(self, refused: Refused) -> str:
        """Why an action on a drive is refused, in words."""

    def renew_finals(self, connection: Connection) -> None:
        """Rank every drive again, so that no stored ranking rests on an earlier release's rules."""

    def check_row(self, table: Table, row: Row[Any]) -> None:
        """Raise an error if a drive's row holds a value that Scorepad cannot have written."""


drives: Drives
