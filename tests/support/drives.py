"""A drive in a line or two, stored or in memory."""

import random
from contextlib import contextmanager
from dataclasses import replace
from itertools import takewhile

from scorepad.drives.logic import calling, cards, entrants, organising, results, swapping
from scorepad.drives.logic.changing import Unconfirmed, carry_out
from scorepad.drives.logic.draft import DriveDraft
from scorepad.drives.logic.records import NOT_PLAYED, Count, Outcome, Scoring, Setup
from scorepad.drives.logic.results import NextSeats
from scorepad.drives.logic.state import DriveState, Sittings
from scorepad.drives.words.view import DriveView
from scorepad.pad.logic.writes import Write
from tests.support.driver import Club, Rejected, Sender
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
    def enter(self, hand, table, ns_tricks):
        """The table says yes to any question."""
        self.do(results.enter, hand, table, Outcome(ns_tricks), NextSeats.KEEP)

    def play(self, hand, *ns_tricks):
        """One hand, with a result for each table in turn. None leaves a table out."""
        for table, tricks in enumerate(ns_tricks, 1):
            if tricks is not None:
                self.enter(hand, table, tricks)
        return self

    def play_through(self, seed=0, until=None):
        """Random results for all the hands that have none."""
        chance, state = random.Random(seed), self.state
        for hand in range(1, (until or state.drive.last_hand) + 1):
            waiting = [each for each in state.in_hand(hand) if not each.outcome]
            for each in waiting:
                self.enter(hand, each.table, chance.randint(3, 10))
        return self

    def type_totals(self, totals, count=Count.END):
        """In tricks, from card 1."""
        for card, total in enumerate(totals, 1):
            self.do(cards.type_total, count, card, None if total is None else int(2 * total))
        return self

    @property
    def state(self):
        return self.view.state

    def seats(self, hand, table):
        """The names from North, with "?" for one that is not known."""
        view = self.view
        return " ".join(view.name(c) if c else "?" for c in view.state.seating(hand, table).cards)

    def totals(self):
        view = self.view
        return {view.name(score.card): score.total / 2 for _place, score in view.standing.ranking}


class StoredDrive(_Drive):
    """A drive in the club's pad, set up through its forms.

    `players` is a number or a list of names, where "" is a card with no name. The settings are
    those of `Setup`. `do` takes one of the actions in `drives/logic`, as it does in memory, and
    sends the form that stands for it.
    """

    def __init__(self, club, players=12, **settings):
        setup, listed = setup_with(**settings), _listed(players)
        path = club.post("/drives/new", **_start_form(setup, listed))
        self.club, self.id = club, int(path.rpartition("/")[2])
        for card, name in enumerate(listed, 1):
            if name and "" in listed[:card]:
                self.do(entrants.name_card, card, name)

    @property
    def scoring(self):
        return f"{self.club.scoring}/drives/{self.id}"

    @property
    def viewing(self):
        return f"{self.club.viewing}/drives/{self.id}"

    def table(self, number):
        """That table's own link."""
        return f"/t/{self.club.table_keys(self.id)[number]}"

    @property
    def view(self):
        return self.club.drive(self.id)

    def post(self, path, /, **fields):
        """Send the form at this path under the drive's own. A box is ticked with True.

        If it is answered with a preview, that is confirmed.
        """
        sent = {name: value for name, value in fields.items() if value is not False}
        try:
            return self.club.sender.post(self.scoring + path, sent)
        except Rejected as rejected:
            if not (mark := rejected.page.values("[name=saw-effects]")):
                raise
            return self.club.sender.post(self.scoring + path, sent | {"saw-effects": mark[0]})

    def do(self, action, *arguments, **options):
        forms = {
            results.enter: self._enter,
            results.undo: self._undo,
            results.correct: self._correct,
            cards.type_total: self._type_total,
            cards.accept: lambda count: self.post(f"/totals/{count}/accept"),
            calling.call: lambda step: self.post("/call", step=step),
            swapping.swap: self._swap,
            entrants.add_latecomer: self._add_latecomer,
            entrants.leave: self._leave,
            entrants.come_back: lambda card, hand: self._on_card(card, "return", hand=hand),
            entrants.stay_at: lambda card, table: self._on_card(card, "stay", table=table),
            entrants.name_card: self._name_card,
            organising.change_setup: lambda setup: self.post("/settings", **_setup_form(setup)),
            organising.end_after: lambda hand: self.post("/end", hand=hand),
            organising.set_struck: lambda struck: self.post("/strike", struck=int(struck)),
            organising.open_on: lambda: self.post("/open", drive=1),
            organising.record_cut: lambda prize, card: self.post("/cut", contest=prize, card=card),
        }
        forms[action](*arguments, **options)

    def _enter(self, hand, table, outcome, answer=None):
        """Tricks are tapped at the table. Only the organiser can say that a hand was not played."""
        if outcome == NOT_PLAYED:
            self._correct(hand, table, outcome)
        else:
            tap = {"hand": hand, "tricks": outcome.tricks.ns, "answer": "yes" if answer else None}
            self.club.sender.post(self.table(table), tap)

    def _undo(self, hand, table):
        self.club.sender.post(self.table(table), {"undo": hand})

    def _correct(self, hand, table, outcome, next_seats=None):
        others = {None: {"result": "none"}, NOT_PLAYED: {"result": "unplayed"}}
        result = others.get(outcome) or {"tricks": outcome.tricks.ns}
        self.post(f"/hands/{hand}/tables/{table}", **result, seats=next_seats)

    def _type_total(self, count, card, halves, name=""):
        total = "" if halves is None else halves / 2
        self.post(f"/totals/{count}", card=card, offered=card, total=total, name=name)

    def _swap(self, hand, one, other, lasting):
        self.post(f"/hands/{hand}", one=one, other=other, lasting=int(lasting))

    def _add_latecomer(self, name, hand, replaces=0, credited=False):
        self.post("/players", name=name, hand=hand, replaces=replaces, credited=credited)

    def _leave(self, card, hand, in_mid_hand=False):
        self._on_card(card, "leave", hand=hand, mid_hand=in_mid_hand)

    def _name_card(self, card, name):
        held = self.view.drive.entrant(card)
        self._on_card(card, "edit", name=name, direction=held.direction, credited=held.credited)

    def _on_card(self, card, button, **fields):
        self.post(f"/cards/{card}", do=button, **fields)


def _setup_form(setup):
    return organising.values_of(setup) | {"entry": setup.scoring}


def _start_form(setup, listed):
    """The form takes the names first, and then a number of cards with none."""
    named = list(takewhile(bool, listed))
    return _setup_form(setup) | {
        "as_typed": "y",
        "players": "\n".join(named),
        "unnamed": len(listed) - len(named),
    }


def start_with_drive(app, players=12, time_zone=None, **settings):
    """Start a pad with a drive that is dated today, and return its driver."""
    form = _start_form(setup_with(**settings), _listed(players)) | {
        "time_zone": time_zone,
        "evening": None,
    }
    return Club(app, Sender(app).post("/drive", form))


class _DraftInMemory(DriveDraft):
    def stored_drive_state(self, drive_id):
        return self.stored.drive_state(drive_id)

    def stored_drive_ids(self, player_ids):
        return list(self.stored.drives)


class _MemoryWithDrives(Memory):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.drives = {}

    def drive_state(self, drive_id):
        return DriveState(*self.drives[drive_id])

    @contextmanager
    def editing(self):
        yield (draft := _DraftInMemory(self, self.pad, self.now))
        self.save(draft)
        for drive_id, state in draft.opened_drives.items():
            self.drives[drive_id] = state.drive, Sittings(state.every())


class DriveInMemory(_Drive):
    """The same with no database."""

    def __init__(self, players=12, **settings):
        self.memory = _MemoryWithDrives.started()
        setup = setup_with(**settings)
        self.memory.carry_out(Write(), organising.start, setup, _listed(players))
        self.id = self.memory.pad.last_drive_id

    def ask(self, action, *arguments, write=None, **options):
        """Send an action. If it needs confirming, store nothing and return the question."""
        write = write or Write(phone="A")
        try:
            self.memory.carry_out(
                write, carry_out, self.id, lambda *on: action(*on, *arguments, **options)
            )
        except Unconfirmed as asked:
            return asked
        return None

    def do(self, action, *arguments, write=None, **options):
        """Send an action, and confirm it if asked. Returns the question, if there was one."""
        write = write or Write(phone="A")
        if asked := self.ask(action, *arguments, write=write, **options):
            write = replace(write, displayed={**write.displayed, "effects": asked.mark})
            assert not self.ask(action, *arguments, write=write, **options)
        return asked

    @property
    def view(self):
        known = {player.id: player.name for player in self.memory.players().values()}
        return DriveView(self.memory.drive_state(self.id), known)


def add_small_drives(club):
    """One at the tables after its first hand, and one on cards that has ended in a tie.

    They are as small as can be, for the tests that walk every page. The pad opens on its rubber.
    """
    live = StoredDrive(club, 5, hands=2).play(1, 8)
    over = StoredDrive(club, 4, hands=1, scoring=Scoring.CARDS).type_totals([8, 5, 8, 5])
    over.post("/open", drive=0)
    return live, over
