"""A history is imported, the file and the pad are edited at random, and it is imported again.

Every record's note names its play, and no import compares notes. So the notes show whether any
play counts twice or is lost.
"""

from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from itertools import count
from random import Random

import pytest

from scorepad.files.formats.csv_out import write_csv, write_evenings, write_results
from scorepad.pad.logic.records import PastResult, Rubber
from scorepad.whist.rules import SHORT
from tests.files.logic.test_importing import correct, everything, play, scores
from tests.support.driver import Rejected
from tests.support.records import rubber
from tests.support.sweeps import EVENINGS, swept

EXPORTS = {"deals": "deals.csv", "rubbers": "results.csv", "totals": "evenings.csv"}
NAMES = ["Anna", "Bo", "Calle", "David", "Eva", "Finn"]


class Book:
    """A treasurer's spreadsheet, with one kind of row."""

    def __init__(self, kind, chance):
        self.kind, self.chance, self.rows = kind, chance, []
        self.days = (date(2020, 1, 2) + timedelta(weeks=week) for week in count())
        self.notes = map("play {}".format, count())
        for _evening in range(6):
            self.grow()

    def row(self, evening, note, four=None):
        chance = self.chance
        four = four or chance.sample(NAMES, 4)
        if self.kind == "deals":
            words = " ".join(chance.choices("56789", k=chance.randint(3, 6)))
            return replace(rubber(words, " ".join(four), evening=evening), note=note)
        words = " ".join(f"{name}={chance.randint(-9, 9)}" for name in four)
        if self.kind == "rubbers":
            words = f"{' '.join(four)} {chance.randint(1, 8)}"
        return PastResult(0, evening, scores(words), self.kind == "rubbers", SHORT, note)

    def grow(self):
        day, rows = next(self.days), 1 if self.kind == "totals" else self.chance.randint(1, 4)
        self.rows += [self.row(day, next(self.notes)) for _row in range(rows)]

    def edit(self, index):
        old, chance = self.rows[index], self.chance
        match chance.choice(["grow", "insert", "mend", "mend", "play on", "move", "redate"]):
            case "insert" if self.kind != "totals":
                self.rows.insert(index + 1, self.row(old.evening, next(self.notes)))
            case "mend":
                four = chance.choice([None, [player.name for player in old.players]])
                self.rows[index] = self.row(old.evening, old.note, four)
            case "move":
                self.rows[index] = replace(old, evening=next(self.days))
            case "redate":
                day = next(self.days)
                self.rows = [
                    replace(r, evening=day) if r.evening == old.evening else r for r in self.rows
                ]
            case "play on" if self.kind == "deals":
                words = " ".join(str(entry.deal.ns_tricks) for entry in old.entries)
                self.rows[index] = replace(old, changes=rubber(f"{words} 7").changes)
            case _:
                self.grow()

    @property
    def text(self):
        write = {"deals": write_csv, "rubbers": write_results, "totals": write_evenings}[self.kind]
        return "".join(write(self.rows))


def edit_the_pad(club, book, chance):
    record, action = (
        chance.choice(everything(club)),
        chance.choice(["correct", "date", "strike", "name"]),
    )
    is_rubber = isinstance(record, Rubber)
    if action == "name":
        club.rename_player(record.players[0], f"Player {chance.randrange(10**6)}")
    elif action == "strike":
        club.post(f"/{'rubbers' if is_rubber else 'results'}/{record.id}/strike")
    elif is_rubber and action == "date":
        club.file_rubber(record, next(book.days), record.note)
    elif is_rubber:
        correct(club, record.id, 1, str(chance.randint(1, 4)))
    else:
        correct_result(
            club, record, next(book.days) if action == "date" else record.evening, chance
        )


def correct_result(club, record, evening, chance):
    form = {"evening": evening, "rules": "short", "note": record.note}
    if record.is_rubber:
        places = ("winner_1", "winner_2", "loser_1", "loser_2")
        form |= dict(zip(places, (player.name for player in record.players), strict=True))
        form["points"] = chance.randint(9, 20)
    else:
        form |= {f"points-{player.id}": chance.randint(10, 20) for player in record.players}
    try:
        club.post(f"/results/{record.id}", **form)
    except Rejected as doubt:
        [accepted] = doubt.page.values("[name=accepted]")
        club.post(f"/results/{record.id}", **form, accepted=accepted)


@pytest.mark.parametrize("kind", ["deals", "rubbers", "totals"])
@pytest.mark.parametrize("seed", [0, 1, *swept(*range(2, max(EVENINGS // 100, 8)))])
def test_with_the_choices_as_filled_in_no_play_counts_twice(club, kind, seed):
    chance, is_pad_edited = Random(seed), seed % 2
    book = Book(kind, chance)
    club.import_file(book.text)
    files, undoing = [book.text], []
    for _week in range(4):
        # One row has one edit between imports. With another date and score, it is other play.
        evenings = {row.evening: index for index, row in enumerate(book.rows)}
        for index in sorted(chance.sample(list(evenings.values()), 2), reverse=True):
            book.edit(index)
        if is_pad_edited:
            files.append(club.export(chance.choice(["pad.json", EXPORTS[kind]])))
            edit_the_pad(club, book, chance)
        before = club.export()
        undoing.append((club.import_file(book.text), before))
        now = play(club)
        club.import_file(chance.choice(files))
        files.append(book.text)
        assert play(club) == now
        notes = Counter(record.note for record in everything(club))
        assert max(notes.values()) == 1
        if not is_pad_edited:
            assert notes.keys() == {row.note for row in book.rows}
    for import_id, before in reversed(undoing) if not is_pad_edited else ():
        assert not import_id or club.take_back_import(import_id) == 0
        assert club.export() == before
