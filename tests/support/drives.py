"""A drive in a line or two, stored or in memory."""

import random
from dataclasses import replace

from scorepad.pad.drive import cards, organising, results
from scorepad.pad.drive.records import Count, Outcome, Scoring, Setup
from scorepad.pad.writes import Write
from scorepad.reports.drive.view import DriveView
from scorepad.storage.drive_tables import read_table_keys
from scorepad.storage.drives import organise, read_drive, start_drive
from tests.support.memory import THURSDAY, Memory

FIRST_NAMES = "Anna Bo Calle David Eli Finn Gro Hans Ida Jon Kari Liv Mona Nils Ola Per"


def names(count):
    known = FIRST_NAMES.split()
    return [f"{known[n % 16]} {n // 16 + 1}" if n >= 16 else known[n] for n in range(count)]


def _listed(players):
    return names(players) if isinstance(players, int) else players


def setup_with(hands=4, **settings):
    usual = Setup(THURSDAY.date(), hands=hands, break_after=hands // 2, scoring=Scoring.TABLES)
    return replace(usual, **settings)


class _Drive:
    def enter(self, hand, table, ns_tricks, **options):
        self.do(results.enter, hand, table, Outcome(ns_tricks), **options)

    def play(self, hand, *ns_tricks):
        """One hand, with a result for each table in turn. None leaves a table out."""
        for table, tricks in enumerate(ns_tricks, 1):
            if tricks is not None:
                self.enter(hand, table, tricks)
        return self

    def play_through(self, seed=0, until=None):
        """Random results for all the hands that have none."""
        chance, hall = random.Random(seed), self.hall
        for hand in range(1, (until or hall.drive.last_hand) + 1):
            waiting = [each for each in hall.in_hand(hand) if not each.outcome]
            for each in waiting:
                self.enter(hand, each.table, chance.randint(3, 10), sure=True)
        return self

    def type_totals(self, totals, count=Count.END):
        """In tricks, from card 1."""
        for card, total in enumerate(totals, 1):
            self.do(cards.type_total, count, card, None if total is None else int(2 * total))
        return self

    @property
    def hall(self):
        return self.view.hall

    def seats(self, hand, table):
        """The names from North, with "?" for one that is not known."""
        view = self.view
        return " ".join(view.name(c) if c else "?" for c in view.hall.seating(hand, table).cards)

    def totals(self):
        view = self.view
        return {view.name(score.card): score.total / 2 for _place, score in view.standing.ranking}


class StoredDrive(_Drive):
    """`players` is a number or a list of names. The settings are those of `Setup`."""

    def __init__(self, database, pad, players=12, **settings):
        self.database, self.pad = database, pad
        self.id = start_drive(database, pad, Write(), setup_with(**settings), _listed(players))
        self.scoring = f"/p/{pad.scoring_key}/drives/{self.id}"
        self.viewing = f"/v/{pad.viewing_key}/drives/{self.id}"

    def do(self, action, *arguments, write=None, **options):
        write = write or Write(phone="A")
        return organise(self.database, self.pad, write, action, self.id, *arguments, **options)

    def table(self, number):
        """That table's own link."""
        return f"/t/{read_table_keys(self.database, self.pad, self.id)[number]}"

    @property
    def view(self):
        return DriveView(*read_drive(self.database, self.pad, self.id))


class HeldDrive(_Drive):
    """The same with no database."""

    def __init__(self, players=12, **settings):
        self.memory = Memory.started()
        setup = setup_with(**settings)
        self.id = self.memory.carry_out(Write(), organising.start, setup, _listed(players))

    def do(self, action, *arguments, write=None, **options):
        with self.memory.drafting() as draft:
            return draft.once(
                write or Write(phone="A"),
                action.__name__,
                lambda: action(draft, self.id, *arguments, **options),
            )

    @property
    def view(self):
        known = {player.id: player.name for player in self.memory.players().values()}
        return DriveView(self.memory.hall(self.id), known)


def add_small_drives(database, pad):
    """One at the tables after its first hand, and one on cards that has ended in a tie.

    They are as small as can be, for the tests that walk every page. The pad opens on its rubber.
    """
    live = StoredDrive(database, pad, 5, hands=2).play(1, 8)
    over = StoredDrive(database, pad, 4, hands=1, scoring=Scoring.CARDS).type_totals([8, 5, 8, 5])
    organise(database, pad, Write(), organising.open_on, 0)
    return live, over
