"""Who owes whom, in the fewest payments.

Players whose balances sum to zero can settle among themselves in one payment fewer than their
number. So the fewest payments come from splitting everyone into as many such circles as can be.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

# The search takes twice as long for each player added. More than this many settle as one circle.
MOST_SEARCHED = 14

Balances = Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Payment:
    payer: str
    payee: str
    points: int


def fewest_payments(balances: Balances) -> list[Payment]:
    """Settle balances that sum to zero. Only losers pay, and only winners are paid."""
    pairs, rest = _pair_off(balances)
    circles = _most_circles(rest) if len(rest) <= MOST_SEARCHED else [rest]
    payments = (payment for circle in (*pairs, *circles) for payment in _settle(circle))
    return sorted(payments, key=lambda payment: (balances[payment.payer], payment.payer))


def _pair_off(balances: Balances) -> tuple[list[Balances], Balances]:
    """Pair off players with opposite balances. That never costs a payment, and saves searching."""
    pairs: list[Balances] = []
    unmatched: dict[int, list[str]] = {}
    for name, points in balances.items():
        if unmatched.get(-points):
            pairs.append({unmatched[-points].pop(0): -points, name: points})
        elif points:
            unmatched.setdefault(points, []).append(name)
    return pairs, {name: points for points, names in unmatched.items() for name in names}


def _most_circles(balances: Balances) -> list[Balances]:
    """Line the players up so that their running sum comes back to zero as often as it can."""
    names = list(balances)
    # Both lists are indexed by a set of players, with one bit for each.
    sums = [0]
    for name in names:
        sums += [total + balances[name] for total in sums]
    lines: list[tuple[int, int]] = [(0, 0)]
    for group in range(1, len(sums)):
        members = (last for last in range(len(names)) if group >> last & 1)
        zeros, last = max((lines[group ^ 1 << last][0], last) for last in members)
        lines.append((zeros + (sums[group] == 0), last))

    circles: list[dict[str, int]] = []
    group = len(sums) - 1
    while group:
        if sums[group] == 0:
            circles.append({})
        _, last = lines[group]
        circles[-1][names[last]] = balances[names[last]]
        group ^= 1 << last
    return list(circles)


def _settle(circle: Balances) -> Iterator[Payment]:
    """Have the largest debtor pay the largest creditor, until everyone in the circle is even."""
    left = dict(circle)
    while any(left.values()):
        payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        points = min(-left[payer], left[payee])
        left[payer] += points
        left[payee] -= points
        yield Payment(payer, payee, points)
