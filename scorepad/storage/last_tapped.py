"""The rubber that each pad's last tap left on the table, kept so that it is not read again.

It is given out only for exactly the pad's row that was stored with it. Every write, from any
process, gives that row a revision that it never had before.
"""

from scorepad.pad.records import OnTable, Pad, Rubber

_MOST_PADS = 1000
_MOST_EVENTS = 100
"""An ordinary rubber has far fewer. A longer one is not worth its memory."""


class LastTapped:
    def __init__(self) -> None:
        self._tables: dict[int, OnTable] = {}

    def keep(self, table: OnTable) -> None:
        """Call this only once the tap is committed."""
        if len(self._tables) >= _MOST_PADS:
            self._tables = {}
        if max(table.rubber.version, len(table.rubber.journal)) <= _MOST_EVENTS:
            self._tables[table.pad.id] = table

    def rubber_of(self, pad: Pad) -> Rubber | None:
        table = self._tables.get(pad.id)
        return table.rubber if table and table.pad == pad else None
