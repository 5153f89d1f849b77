"""Reading the drives in a pad's JSON. Nothing is taken that play could not go on from."""

import re
from collections.abc import Iterable
from dataclasses import replace

from scorepad.exchange import limits
from scorepad.exchange.drive_checks import check_rounds, seated
from scorepad.exchange.drives_out import TOTALS
from scorepad.exchange.json_values import Value, by_value
from scorepad.exchange.problems import BadFile, WhyBadFile
from scorepad.exchange.roster import Roster
from scorepad.pad import limits as pad_limits
from scorepad.pad.contents import WholeDrive
from scorepad.pad.drive.facts import LISTS, RENAMINGS, Facts, to_drive
from scorepad.pad.drive.records import CREDITS, NOT_PLAYED, Count, Drive, Outcome, Scoring, Sitting
from scorepad.pad.errors import Refused, WhyRefused
from scorepad.pad.records import Player
from scorepad.whist.deal import TRICKS
from scorepad.whist.drive.movement import NOBODY, Movement, Movers, Seating
from scorepad.whist.drive.ranking import Among, Contest, Direction
from scorepad.whist.house import is_order_of_trumps
from scorepad.whist.seats import BySeat, Seat

_SEATS, _DIRECTIONS, _AMONG = by_value(Seat), by_value(Direction), by_value(Among)
_TOKEN = re.compile(r"[A-Za-z0-9_-]{1,64}")
# A total is stored as it was typed, even if no card could come to it.
_MOST_TRICKS = 99_999
_MOST_CUTS = len(Contest) * pad_limits.DRIVE_CARDS


def read_drives(values: Value, roster: Roster) -> list[WholeDrive]:
    drives: dict[str, WholeDrive] = {}
    planned = 0
    for number, value in enumerate(values.each_if_any(limits.DRIVES), 1):
        drive, players = _drive(value, number, roster)
        if drive.token in drives:
            raise value["token"].fault()
        planned += sum(plan.tables for plan in drive.rounds)
        if planned > limits.DRIVE_SITTINGS:
            raise BadFile(WhyBadFile.TOO_MANY_DRIVES)
        check_rounds(drive, value["rounds"])
        sittings = seated(drive, _sittings(value["sittings"], drive), value["sittings"])
        drives[drive.token] = WholeDrive(drive, sittings, players, value["open"].flag())
    return list(drives.values())


def _drive(value: Value, number: int, roster: Roster) -> tuple[Drive, tuple[Player, ...]]:
    setup, entrants = _setup(value["setup"]), value["entrants"].items(pad_limits.DRIVE_CARDS)
    hands, cards = setup["hands"], len(entrants)
    if cards < len(Seat):
        raise BadFile(Refused(WhyRefused.TOO_FEW_FOR_A_DRIVE), value["entrants"].path)
    if len(value["rounds"].items()) != hands:
        raise value["rounds"].fault(WhyBadFile.PLAN_DISAGREES)
    holders = _holders(entrants, roster)
    facts = {
        "id": number,
        "token": _token(value["token"]),
        "setup": setup,
        "entrants": [_entrant(each, n, holders.get(n)) for n, each in enumerate(entrants, 1)],
        "listed": value["listed"].whole(len(Seat), min(cards, pad_limits.DRIVE_PLAYERS)),
        "rounds": [_round(each, cards) for each in value["rounds"].items()],
        "called": value["called"].whole(1, pad_limits.DRIVE_HANDS + len(Count)),
        "ended_after": value["ended_after"].whole(0, hands - 1),
        "cuts": [_cut(each, cards) for each in value["cuts"].items_if_any(_MOST_CUTS)],
        "accepted": list(map(_token, value["accepted"].items_if_any(len(Count)))),
        "struck": value["struck"].flag(),
    }
    return to_drive(facts), tuple(holders.values())


def _token(value: Value) -> str:
    if not _TOKEN.fullmatch(value.string()):
        raise value.fault()
    return value.string()


def _halves(tricks: Value, least: int = 0, most: int = _MOST_TRICKS) -> int:
    halves = 2 * tricks.number(least, most)
    if halves % 1:
        raise tricks.fault()
    return int(halves)


def _setup(setup: Value) -> Facts:
    hands, prizes = setup["hands"].whole(1, pad_limits.DRIVE_HANDS), setup["prizes"]
    if not is_order_of_trumps(setup["trumps"].string()):
        raise setup["trumps"].fault()
    among = {name: prizes[name].word(_AMONG) for name in ("highest", "halves", "lowest")}
    return {
        "evening": setup["evening"].date().isoformat(),
        "name": setup["name"].text(pad_limits.PAD_NAME_LENGTH),
        "hands": hands,
        # Two phones' edits can leave the break after the last hand. Either way there is none.
        "break_after": min(setup["break_after"].whole(0, pad_limits.DRIVE_HANDS), hands),
        "trumps": setup["trumps"].string(),
        "movement": setup["movement"].word(by_value(Movement)),
        "scoring": setup["scoring"].word(by_value(Scoring)),
        "credit": _halves(setup["credit"], min(CREDITS) // 2, max(CREDITS) // 2),
        "prizes": among | {"places": prizes["places"].whole(1, pad_limits.PRIZE_PLACES)},
    }


def _holders(entrants: Iterable[Value], roster: Roster) -> dict[int, Player]:
    """By card, for those cards that have a name."""
    cards: dict[Player, int] = {}
    for card, entrant in enumerate(entrants, 1):
        if (name := entrant["name"]).given:
            with name.blamed():
                player = roster.player(name.string())
                if cards.setdefault(player, card) != card:
                    raise Refused(WhyRefused.NAMED_TWICE, name=player.name)
    return {card: player for player, card in cards.items()}


def _entrant(entrant: Value, card: int, holder: Player | None) -> Facts:
    if entrant["card"].whole(1, pad_limits.DRIVE_CARDS) != card:
        raise entrant["card"].fault()
    replaces = entrant["replaces"]
    return {
        "player_id": holder.id if holder else 0,
        "direction": entrant["direction"].word(_DIRECTIONS),
        "replaces": replaces.whole(0, card - 1) if replaces.given else 0,
        **{name: entrant[name].flag() for name in ("stays", "credited")},
        **{name: _pairs(entrant[name], pad_limits.DRIVE_HANDS) for name in ("away", "gone")},
        **{name: _halves(entrant[name]) for name in TOTALS if entrant[name].given},
    }


def _numbers(numbers: Value, most: int) -> list[int]:
    return [each.whole(1, most) for each in numbers.items_if_any(most)]


def _pairs(pairs: Value, most: int) -> list[list[int]]:
    found = pairs.items_if_any(most)
    for pair in found:
        if len(pair.items()) != 2:
            raise pair.fault()
    return [_numbers(pair, most) for pair in found]


def _round(plan: Value, cards: int) -> Facts:
    return {
        "tables": plan["tables"].whole(1, cards // len(Seat)),
        **{name: _numbers(plan[name], cards) for name in LISTS},
        **{name: _pairs(plan[name], cards) for name in RENAMINGS},
    }


def _cut(cut: Value, cards: int) -> Facts:
    return {
        "contest": cut["contest"].word(by_value(Contest)),
        "card": cut["card"].whole(1, cards),
        "score": _halves(cut["score"], -2 * _MOST_TRICKS, 2 * _MOST_TRICKS),
    }


def _sittings(values: Value, drive: Drive) -> dict[tuple[int, int], tuple[Sitting, Value]]:
    """By hand and table, each with the value that it was read from."""
    found = {}
    for value in values.items_if_any():
        hand = value["hand"].whole(1, drive.setup.hands)
        table = value["table"].whole(1, drive.tables_in(hand))
        if (hand, table) in found:
            raise value["table"].fault()
        sitting = Sitting(hand, table, _seating(value["seats"], drive), _outcome(value))
        if (moved := value["moved"]).given:
            movers = Movers(moved["up"].word(_SEATS), moved["down"].word(_SEATS))
            sitting = replace(sitting, movers=movers)
        if sitting.outcome or value["at"].given:
            sitting = replace(sitting, at=value["at"].moment())
        found[hand, table] = sitting, value
    return found


def _seating(seats: Value, drive: Drive) -> Seating:
    if not seats.given:
        return NOBODY
    return Seating(BySeat(*(seats[seat].whole(1, len(drive.entrants)) for seat in _SEATS)))


def _outcome(sitting: Value) -> Outcome | None:
    tricks, not_played = sitting["ns_tricks"], sitting["not_played"]
    if not tricks.given:
        return NOT_PLAYED if not_played.flag() else None
    if not_played.flag():
        raise not_played.fault()
    return Outcome(tricks.whole(0, TRICKS))
