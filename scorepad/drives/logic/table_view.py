"""What a table's own page shows. It reads only that table's latest hands and their neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from scorepad.drives.logic import results
from scorepad.drives.logic.calling import hand_in_play
from scorepad.drives.logic.lines import CardLine, news_of
from scorepad.drives.logic.moves import Move, moves_from
from scorepad.drives.logic.records import Outcome, Scoring, Sitting
from scorepad.drives.logic.seating import movers_for
from scorepad.drives.logic.state import DriveState
from scorepad.drives.rules.movement import NOBODY, Seating
from scorepad.whist.deal import TRICKS
from scorepad.whist.seats import Side


class Forecast(NamedTuple):
    """What follows if one side wins the hand in play. The script shows it before the answer."""

    moves: list[Move]
    seating: Seating


@dataclass(slots=True)
class TableView:
    number: int
    news: Sequence[tuple[int, CardLine]]
    """Those whom a change has moved to or from this table, for the hand that comes next."""
    last: Sitting | None = None
    last_seating: Seating = NOBODY
    moves: Sequence[Move] = ()
    may_undo: bool = False
    hand: int | None = None
    """The hand to enter next, if there is one."""
    seating: Seating = NOBODY
    forecasts: Sequence[tuple[Side, Forecast]] = ()

    @property
    def seated(self) -> list[int]:
        """Those whose own cards this table can open: its next four, or else its last."""
        return list(filter(None, dict.fromkeys([*self.seating.cards, *self.last_seating.cards])))


def table_view(state: DriveState, number: int, now: datetime, asked: int = 0) -> TableView:
    """`asked` names a later hand to enter, for a table whose earlier ones are on paper."""
    if state.drive.setup.scoring is not Scoring.TABLES:
        return TableView(number, news_of(state, hand_in_play(state), number))
    last = results.last_at(state, number)
    after = max(last.hand if last else 0, asked - 1)
    view = TableView(number, news_of(state, after + 1, number), last)
    if last:
        view.last_seating = state.seating(last.hand, number)
        view.moves = moves_from(state, last, last.movers) if last.movers else ()
        view.may_undo = results.may_undo(state, last, now)
    if hand := results.next_at(state, number, after):
        view.hand, view.seating = hand, state.seating(hand, number)
        view.forecasts = [
            (side, _forecast(state, state.sitting(hand, number), side)) for side in Side
        ]
    return view


def _forecast(state: DriveState, sitting: Sitting, winners: Side) -> Forecast:
    played = replace(sitting, outcome=Outcome(TRICKS if winners is Side.NS else 0))
    movers = sitting.movers or movers_for(state.drive, played)
    if not movers:
        return Forecast([], NOBODY)
    trial = state.copy()
    trial.put(replace(played, movers=movers))
    goes_on = played.table <= state.drive.tables_in(played.hand + 1)
    seating = trial.seating(played.hand + 1, played.table) if goes_on else NOBODY
    return Forecast(moves_from(trial, played, movers), seating)
