"""The ledger's rows, which the table, the history and the sheet all draw."""

import pytest

from scorepad.web.words.ledger import ledger_of
from scorepad.whist.house import read_rules
from tests.support.records import rubber


def ledger(played, rules="short"):
    return ledger_of(rubber(played, rules=read_rules(rules)), 1)


def told(cell):
    marks = (f"{m.what if m.counts else f'[{m.what}]'} {m.worth}".strip() for m in cell.marks)
    score = f"({cell.score})" if cell.wins_game else cell.score
    return ", ".join([*marks, score])


@pytest.mark.parametrize(
    ("rules", "played", "ns", "ew"),
    [
        ("short", "8+ns3", "8 tricks +2, 3 honours +2, 4", "0"),
        ("short", "8+ew4", "8 tricks +2, 2", "4 honours +4, 4"),
        ("short", "10 5+ns4", "[4 honours] at 4, 4", "8 tricks +2, 2"),
        ("short", "11+ew3", "11 tricks +5, (5)", "[3 honours] too late, 0"),
        ("short-no-honours", "7+ns3", "7 tricks +1, [3 honours] not scored, 1", "0"),
        ("short trumps=nh", "7+ew3", "7 tricks +1, 1", "[3 honours] no trumps, 0"),
        ("short", "8+ns:take", "8 tricks, Revoke −3 tricks, 0", "8 after the revoke +2, 2"),
        ("short", "7+ew:add", "Penalty +3, 7 tricks +1, 4", "Revoke, 0"),
        ("short", "8 6+ns:deduct", "Revoke −2, 0", "7 tricks +1, 1"),
        ("short", "9 5+ew:add", "Penalty +3, (5)", "Revoke, [8 tricks] too late, 0"),
        ("norwegian", "8+ns", "Bid grand, 8 tricks +8, 8", "0"),
        ("norwegian", "5+ns", "Bid grand, 0", "8 tricks +16, 16"),
        ("norwegian", "5+low", "Nullo, 5 tricks +4, 4", "0"),
        ("minnesota", "9+low", "Low, 9 tricks −3, −3", "0"),
    ],
)
def test_each_column_says_what_its_pair_took_and_scored(rules, played, ns, ew):
    assert list(map(told, ledger(played, rules).rows[-1].cells)) == [ns, ew]


def test_games_are_ruled_off_and_the_rubber_ends_with_its_sum():
    shown = ledger("8 0 misdeal 13 0 7")
    assert [(row.number, game.said, game.worth) for row in shown.rows for game in row.games] == [
        ("2", "Game 1 to Bo & David", "a double, 2"),
        ("3", "Game 2 to Anna & Calle", "a treble, 3"),
        ("4", "Game 3 to Bo & David", "a treble, 3"),
    ]
    assert shown.ending == (
        "Bo & David win, 2–1 in games",
        "+4",
        "Games 2 + 3 − 3, and 2 for the rubber",
    )
    assert [row.remark for row in shown.rows if not row.cells] == [
        "Misdeal: the deal passes.",
        "Anna & Calle took 7 tricks. Not counted: the rubber was already won.",
    ]


@pytest.mark.parametrize(
    ("rules", "played", "ending"),
    [
        ("short", "13", None),
        ("american", "4 13", ("Anna & Calle win, 7–3", "+4", "")),
        ("short games=1", "6 13", ("Anna & Calle win, 5–1", "+2", "a double, 2")),
        ("short deals=2", "8 5", ("A draw, 2–2", "0", "")),
        ("short deals=open", "6", ("As it stands, Bo & David win, 1–0", "+1", "")),
    ],
)
def test_other_endings(rules, played, ending):
    assert ledger(played, rules).ending == ending
