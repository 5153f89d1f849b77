"""How a drive stands, as JSON for other programs. `docs/formats.md` has the shape."""

import json
from dataclasses import asdict
from typing import Any

from scorepad.drives.logic.facts import in_tricks
from scorepad.drives.logic.records import NOT_PLAYED, Setup, Sitting
from scorepad.drives.rules.ranking import Prize, Score
from scorepad.drives.words.view import DriveView

Json = dict[str, Any]


def write_drive(view: DriveView) -> str:
    drive, standing = view.drive, view.standing
    hands = (_hand(view, hand) for hand in range(1, drive.last_hand + 1))
    told = {
        "name": drive.setup.name,
        "date": drive.setup.evening.isoformat(),
        "settings": _settings(drive.setup),
        "struck": drive.struck,
        "last_hand": drive.last_hand,
        "hands": [hand for hand in hands if hand["tables"]],
        "after_hand": standing.after,
        "final": standing.is_final,
        "behind": [{"hand": each.hand, "table": each.table} for each in standing.behind],
        "ranking": [_ranked(view, place, score) for place, score in standing.ranking],
        "prizes": [_prize(view, prize) for prize in standing.prizes],
    }
    return json.dumps(told, ensure_ascii=False) + "\n"


def _settings(setup: Setup) -> Json:
    return {
        "hands": setup.hands,
        "break_after": setup.break_after,
        "trumps": setup.trumps,
        "movement": setup.movement,
        "entry": setup.scoring,
        "credit": in_tricks(setup.credit),
        "prizes": asdict(setup.prizes),
    }


def _hand(view: DriveView, hand: int) -> Json:
    begun = (each for each in view.state.in_hand(hand) if each.seating.is_whole or each.outcome)
    return {
        "hand": hand,
        "trump": view.setup.trump_in(hand),
        "sitting_out": list(map(view.name, view.drive.rounds[hand - 1].sitting_out)),
        "tables": [_table(view, sitting) for sitting in begun],
    }


def _table(view: DriveView, sitting: Sitting) -> Json:
    seating = sitting.seating
    return {
        "table": sitting.table,
        "ns_tricks": sitting.outcome and sitting.outcome.ns_tricks,
        "not_played": sitting.outcome == NOT_PLAYED,
        "seats": dict(seating.cards.map(view.name).items()) if seating.is_whole else None,
    }


def _ranked(view: DriveView, place: int, score: Score) -> Json:
    told = {"place": place, "name": view.name(score.card), "tricks": in_tricks(score.total)}
    return told | {"card": score.card, "hands": score.hands}


def _prize(view: DriveView, prize: Prize) -> Json:
    return {
        "contest": prize.contest,
        "direction": prize.direction,
        "place": prize.place,
        "tricks": in_tricks(prize.score),
        "winners": [list(map(view.name, cards)) for cards in prize.winners],
        "by_cut": prize.by_cut,
    }
