"""One scorer who does anything at all to a pad, at random, each time from a fresh page."""

from dataclasses import replace
from datetime import timedelta

from scorepad.pad.logic.entries import gap_before
from scorepad.pad.logic.journal import Journal
from scorepad.pad.logic.records import Action, Entry, EventKind
from scorepad.pad.logic.writes import new_id
from scorepad.records.logic import filing as history
from scorepad.table.logic import corrections, next_rubber, seating
from scorepad.table.logic.questions import Answer
from scorepad.table.logic.tap_kinds import DealerChosen, HonoursHeld, TrumpTurned
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Honours, Opening, honours_in, with_contract
from scorepad.whist.nordic import Bid
from scorepad.whist.seats import BySeat, BySide, Seat
from tests.support.games import SAMPLES
from tests.support.play import deals

DEALS = deals("0 4 7 7 9+ns3 13 misdeal again 6+ns:take")


class AnyAction:
    def __init__(self, chance, page):
        self.chance, self.page, self.memory = chance, page, page.memory

    def act(self):
        """Do one thing, which may be refused or change nothing. Return its name."""
        self.page.reload()
        action = self.chance.choice(
            (
                *[self.deal] * 5,
                *(self.honours, self.honours_ahead, self.trump, self.dealer, self.bid),
                *(self.correct, self.insert, self.remove, self.paper, self.move, self.move),
                *(self.reseat, self.guest, self.rules, self.note_and_date),
                *(self.start, self.play_on, self.finish, self.strike, self.restore),
            )
        )
        action(self.page.rubber)
        return action.__name__

    def any(self, values):
        return self.chance.choice(list(values))

    def any_seating(self, rules):
        known = list(self.memory.players())
        present = self.chance.sample(known, self.chance.randint(4, min(len(known), 6)))
        chosen = seating.Seating(BySeat(*present[:4]), self.any(Seat), rules)
        return self.any((chosen, replace(chosen, present=present)))

    def any_deal(self, rubber):
        return with_contract(self.any(DEALS), self.any(rubber.rules.contracts or [None]))

    def bid(self, rubber):
        self.page.tap(self.any(Bid))

    def deal(self, rubber):
        self.page.tap(self.any_deal(rubber), Answer.ANOTHER)

    def honours(self, rubber):
        had = honours_in(rubber.entries[-1].deal) if rubber.entries else None
        self.page.tap(HonoursHeld(self.any(Honours), had), Answer.LAST)

    def honours_ahead(self, rubber):
        self.page.tap(HonoursHeld(self.any(Honours)), Answer.NEXT)

    def trump(self, rubber):
        self.page.tap(TrumpTurned(self.any([*Suit, None])))

    def dealer(self, rubber):
        self.page.tap(DealerChosen(self.any(Seat)))

    def _plan(self, action, entry):
        change = corrections.plan(action, entry)
        self.page.post(corrections.correct, change, self.any([None, None, self.any(Seat)]))

    def correct(self, rubber):
        if rubber.entries:
            entry = self.any(rubber.entries)
            dealer = self.any([entry.dealer, self.any(Seat)])
            self._plan(Action.CORRECT, replace(entry, deal=self.any_deal(rubber), dealer=dealer))

    def insert(self, rubber):
        place, dealer = gap_before(rubber, self.any([None, *(e.id for e in rubber.entries)]))
        self._plan(
            Action.INSERT, Entry(new_id(), place, dealer, self.any(Suit), self.any_deal(rubber))
        )

    def remove(self, rubber):
        if rubber.entries:
            self._plan(Action.REMOVE, self.any(rubber.entries))

    def paper(self, rubber):
        place, dealer = gap_before(rubber, rubber.entries[0].id if rubber.entries else None)
        self._plan(Action.INSERT, Entry(new_id(), place, dealer, None, Opening((), BySide(3, 1))))

    def move(self, rubber):
        self.page.post(corrections.move_uncounted, rubber.id)

    def reseat(self, rubber):
        names = self.any(({}, {self.any(rubber.seat_ids): f"Name {self.chance.randrange(99)}"}))
        self.page.post(seating.reseat, rubber.id, self.any_seating(rubber.rules), names)

    def guest(self, rubber):
        self.page.post(seating.add_guest, rubber.id, self.any(self.memory.players().values()).name)

    def rules(self, rubber):
        self.page.post(corrections.change_rules, rubber.id, self.any(SAMPLES))

    def note_and_date(self, rubber):
        evening = rubber.evening - timedelta(days=self.any((0, 7)))
        self.page.post(history.file_rubber, rubber.id, evening, self.any(("", "Late", "Cake")))

    def start(self, rubber):
        self.page.post(seating.start_rubber, self.any_seating(self.any(SAMPLES)))

    def play_on(self, rubber):
        self.page.post(seating.play_on, self.any(self.memory.rubbers()).id)

    def finish(self, rubber):
        self.page.post(next_rubber.finish)

    def strike(self, rubber):
        self.page.post(history.strike_rubber, rubber.id)

    def restore(self, rubber):
        """Only the one just struck, which returns to the table. Undo there reaches no other."""
        top = Journal(rubber).to_undo
        if top and top.kind is EventKind.STRIKE:
            played = [each for each in self.memory.rubbers() if each.entries]
            latest = max(played, key=lambda each: (each.evening, each.id), default=rubber)
            if str(latest.id) == top.altered["table"][0] and not latest.score.winner:
                self.page.post(history.restore_rubber, latest.id)
