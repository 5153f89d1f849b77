"""A drive as a pad's JSON has it: its stored facts, with names for ids and tricks for halves."""

from collections.abc import Mapping

from scorepad.exchange.json_values import written_moment
from scorepad.pad.drive.facts import Facts, in_tricks, to_facts
from scorepad.pad.drive.hall import Hall
from scorepad.pad.drive.records import NOT_PLAYED, Sitting

TOTALS = ("at_break", "at_end")


def drive_in_file(hall: Hall, names: Mapping[int, str]) -> Facts:
    """`names` are by the players' ids. No table's key and no phone is included."""
    facts = to_facts(hall.drive)
    del facts["id"]
    return facts | {
        "setup": _with_tricks(facts["setup"], "credit"),
        "entrants": [_entrant(card, each, names) for card, each in enumerate(facts["entrants"], 1)],
        "cuts": [_with_tricks(cut, "score") for cut in facts["cuts"]],
        "sittings": list(map(_sitting, hall.every())),
    }


def _with_tricks(facts: Facts, *scores: str) -> Facts:
    return {key: in_tricks(value) if key in scores else value for key, value in facts.items()}


def _entrant(card: int, facts: Facts, names: Mapping[int, str]) -> Facts:
    told = _with_tricks(facts, *TOTALS)
    return {"card": card, "name": names.get(told.pop("player_id")), **told}


def _sitting(sitting: Sitting) -> Facts:
    told = {
        "hand": sitting.hand,
        "table": sitting.table,
        "seats": dict(sitting.seating.cards.items()) if sitting.seating.is_whole else None,
        "ns_tricks": sitting.outcome and sitting.outcome.ns_tricks,
        "not_played": sitting.outcome == NOT_PLAYED or None,
        "moved": sitting.movers and sitting.movers._asdict(),
        "at": sitting.at and written_moment(sitting.at),
    }
    return {key: value for key, value in told.items() if value is not None}
