"""Whole rubbers in one line: "9+ns3 8 4 misdeal".

A word is North–South's tricks, with "+ns3" for honours and "+ew:add" for a revoke by a side.
In Nordic whist it also has "+ns", "+ew" or "+low" for the contract.
The other words are "misdeal", "again" (dealt again) and "call+ns3".
"""

from scorepad.pad.writes import Write
from scorepad.storage.at_table import find_pad, read_rubber
from scorepad.storage.taps import record_deal
from scorepad.storage.writing import writing
from scorepad.whist.deal import Call, Honours, Misdeal, Played
from scorepad.whist.rules import Contract, Penalty
from scorepad.whist.seats import BySeat, BySide, Side

NAMES = BySeat("Anna", "Bo", "Calle", "David")


def deal(word):
    first, *extras = word.split("+")
    if first in ("misdeal", "again"):
        return Misdeal(dealt_again=first == "again")
    honours = next((Honours(extra) for extra in extras if extra in list(Honours)), None)
    contract = next((Contract(extra) for extra in extras if extra in list(Contract)), None)
    if first == "call":
        return Call(honours)
    revokes = (
        tuple(Penalty(extra[3:]) for extra in extras if extra.startswith(f"{side}:"))
        for side in Side
    )
    return Played(int(first), honours, BySide(*revokes), contract)


def deals(words):
    return [deal(word) for word in words.split()]


def reread(database, pad):
    return find_pad(database, pad.scoring_key, scoring=True)


def on_table(database, pad):
    return read_rubber(database, pad, reread(database, pad).current_rubber_id)


def tap_on(rubber, **sender):
    """A write from a page that shows this rubber."""
    return Write(rubber_id=rubber.id, seen=rubber.last_entry_id, **sender)


def play(database, pad, words):
    """Record deals in the rubber on the table, and return it."""
    rubber = on_table(database, pad)
    for played in deals(words) if isinstance(words, str) else words:
        rubber = record_deal(database, pad, tap_on(rubber), played).rubber
    return rubber


def play_rubber(database, pad, words, names=None, *, rules=None, evening=None):
    """Play a rubber of its own, with these four names clockwise from North."""
    with writing(database, pad, "test rubber") as opened:
        opened.note_play()
        last = opened.rubber()
        seats = BySeat(*opened.players_named(names.split())) if names else last.seats
        chosen = {"rules": rules or last.rules, "evening": evening or opened.pad.evening}
        if last.changes:
            opened.update_pad(current_rubber_id=opened.add_rubber(seats, last.dealer, **chosen).id)
        else:
            opened.update(last, seats=seats, **chosen)
    rubber = play(database, pad, words)
    if evening:
        with writing(database, pad, "test date") as opened:
            return opened.update(rubber, evening=evening)
    return rubber


def standing(database, pad):
    """The deals in the rubber on the table."""
    return [entry.deal for entry in on_table(database, pad).entries]
