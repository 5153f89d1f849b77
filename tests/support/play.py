"""Whole rubbers in one line: "9+ns3 8 4 misdeal".

A word is North–South's tricks, with "+ns3" for honours and "+ew:add" for a revoke by a side.
In Nordic whist it also has "+ns", "+ew" or "+low" for the contract.
The other words are "misdeal", "again" (dealt again) and "call+ns3".
"""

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
