"""A waiting file of format 1, which has the table's last state, in the shape of format 2."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Raw, Struct, structs

from scorepad.files.formats import waiting_format as shape
from scorepad.files.formats.json_faults import NULL, checked_word, decode, wrong
from scorepad.files.formats.json_format import DealJson, Id
from scorepad.pad.logic.write_fields import EPOCH, MILLISECOND
from scorepad.table.logic.questions import Answer
from scorepad.table.logic.tap_kinds import (
    DealerChosen,
    HonoursHeld,
    Reversal,
    RubberStarted,
    Tap,
    TrumpTurned,
)
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Honours, is_bare, next_dealer, with_honours
from scorepad.whist.seats import Seat

SUITS = {suit.value: suit for suit in Suit} | {"": None}
_HONOURS = {held.value: held for held in Honours} | {"": None, "none": None}


class _AnyState(Struct):
    sides: Any = None
    """Only the first release's state has this. It has too few facts to be read."""


class _Step(Struct):
    id: str
    kind: str | None = None
    was: str | None = None


class _Evening(Struct, rename="camel"):
    names: dict[Id, str]
    full_names: dict[Id, str] = {}
    """Where those in `names` are shortened."""
    name: str | None = None


class _State(Struct, rename="camel"):
    evening: _Evening
    now: shape.Milliseconds
    rules_name: str
    day: shape.Day
    seats: tuple[Id, Id, Id, Id]
    dealer: Seat
    lines: shape.Lines
    done: list[_Step]
    trump: Suit | None = None
    noted: str | None = None


def as_shown(text: Raw, standing: Sequence[Tap]) -> shape.ShownJson | None:
    """`standing` are the taps that no later one takes back."""
    if text == NULL or decode(text, _AnyState).sides is not None:
        return None
    state = decode(text, _State)
    since = state.lines[0].at if state.lines else None
    rubbers = list(_rubbers(state, standing))
    return shape.ShownJson(state.rules_name, state.now, since, rubbers, state.evening.name)


def _rubbers(state: _State, standing: Sequence[Tap]) -> Iterator[shape.ShownRubberJson]:
    names, steps = state.evening.names | state.evening.full_names, {s.id: s for s in state.done}
    stored = {*steps, *(line.id for line in state.lines)}
    day, dealer, lines, trump = state.day, state.dealer, state.lines, state.trump
    seats, noted = tuple[int, ...](state.seats), checked_word("noted", state.noted, _HONOURS)

    def so_far() -> shape.ShownRubberJson:
        if not names.keys() >= set(seats):
            raise wrong("seats", seats)
        north, east, south, west = map(names.__getitem__, seats)
        return shape.ShownRubberJson(day, (north, east, south, west), dealer, lines)

    for tap in standing:
        write, what = tap.write, tap.what
        # A tap on another score than this one, or one that has been stored, was not shown.
        is_here = write.last_entry_id == (lines[-1].id if lines else "") and tap.id not in stored
        if not is_here or tap.answer not in (None, Answer.ANOTHER, Answer.LAST):
            continue
        step = steps.get(what.event_id) if isinstance(what, Reversal) else None
        if deal := tap.deal:
            facts = DealJson.of(with_honours(deal, noted) if noted and is_bare(deal) else deal)
            at = (write.at - EPOCH) / MILLISECOND if write.at else None
            lines.append(shape.LineJson(tap.id, dealer, trump, at, odd=shape.OddJson(facts)))
            dealer, trump, noted = next_dealer(dealer, deal), None, None
            day = write.screen.evening.toordinal() if write.screen.evening else day
        elif lines and isinstance(what, HonoursHeld):
            _give_honours(lines[-1], what.honours)
        elif lines and step and step.kind == "honours":
            _give_honours(lines[-1], checked_word("was", step.was, _HONOURS))
        elif lines and step and step.kind == "deal":
            dealer, trump = lines[-1].dealer, lines.pop().trump
        elif step and step.kind == "trump":
            trump = checked_word("was", step.was, SUITS)
        elif step and step.kind == "dealer" and step.was:
            dealer = checked_word("was", step.was, {seat.value: seat for seat in Seat})
        elif isinstance(what, RubberStarted):
            yield so_far()
            seats, dealer, lines = tuple(what.seats or seats), what.dealer or dealer, []
            names = {key: write.displayed.get(f"name-{key}", "") for key in seats} | names
        elif isinstance(what, DealerChosen):
            dealer = what.seat
        elif isinstance(what, TrumpTurned):
            trump = what.suit
    yield so_far()


def _give_honours(line: shape.LineJson, honours: Honours | None) -> None:
    line.honours = honours
    if line.odd and line.odd.facts.kind == "played":
        line.odd.facts = structs.replace(line.odd.facts, honours=honours)
