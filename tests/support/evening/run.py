"""Playing an evening: the clock, the requests that may come again, and the story of it."""

import heapq
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from itertools import count
from random import Random

from scorepad.pad.logic.errors import Refused
from scorepad.table.logic.questions import Asking
from scorepad.table.logic.seating import Seating
from scorepad.whist.deal import Misdeal, Played
from scorepad.whist.seats import Seat
from tests.support.evening import check, story
from tests.support.evening.away import STARTS, Away, days_later
from tests.support.evening.repairs import Repair
from tests.support.evening.scorer import Scorer
from tests.support.evening.transport import Direct
from tests.support.evening.truth import TrueRubber, any_rules, deal_cards, next_seating
from tests.support.memory import THURSDAY

# Each evening takes one of these for each, so that some are calm and some are full of mishaps.
ODDS = {
    "tap": (0.5, 0.7, 0.95),
    "trump": (0, 0.3, 0.6),
    "slip": (0, 0.1, 0.25),
    "undo together": (0, 0.8),
    "stray Undo": (0, 0.2),
    "start too soon": (0, 0, 0.1),
    "go offline": (0, 0.05, 0.15),
    "reconnect": (0.05, 0.3),
    "lag": (0.1, 0.5),
    "lose answer": (0, 0.2),
    "leave open": (0.1, 0.6),
    "resend": (0.2, 0.8),
    "swap sides": (0, 0.3, 0.9),
    "earlier evening": (0, 0, 0, 1),
    "night": (0, 0.5),
    "clock jumps": (0, 0, 0.15),
}
A_YEAR = timedelta(days=365)
CLOCK_ERRORS = [timedelta(minutes=minutes) for minutes in (-50, -5, -1, 0, 5, 50)] + [A_YEAR]


def play_evening(seed, make_transport=Direct):
    """Play and check one evening. Return how often each kind of thing happened in it."""
    evening = Evening(seed, make_transport)
    try:
        evening.play()
        check.stored_is_what_was_played(evening)
    except Exception as error:
        error.add_note(f"The evening with seed {seed}:\n{story.told(evening)}")
        raise
    return evening.counts


class Evening:
    def __init__(self, seed, make_transport):
        self.chance = chance = Random(seed)
        self.odds = {name: chance.choice(odds) for name, odds in ODDS.items()}
        self.now, self.clock_error = THURSDAY.replace(hour=0) + chance.choice(STARTS), timedelta(0)
        self.transport = make_transport(any_rules(chance), chance.choice(list(Seat)), self.now)
        self.rubbers, self.away = [], None
        self._has_jumped = self.was_a_year_ahead = False
        self.meant = {}
        """By a write's id, the true deal that it was about."""
        self.meant_to_reverse = {}
        """By the id of an Undo or a Redo, the event that the player wanted gone, if any."""
        self.tapped_in_step = set()
        """The ids of the deals that were tapped on a screen that showed the deal before."""
        self.counts, self.story = Counter(), []
        self._jobs, self._numbers = [], count(1)
        self._requests, self._accepted = [], set()
        self.scorers = [Scorer(self, name) for name in "ABC"[: chance.choice((1, 2, 2, 3, 3))]]

    def new_id(self, phone):
        return f"{phone}{next(self._numbers)}"

    def tell(self, *words):
        self.story.append((self.now, words))

    def note(self, what, who, *details):
        self.counts[what] += 1
        self.tell(who, what, *details)

    def stored(self, true_rubber):
        return next(each for each in self.transport.rubbers() if each.id == true_rubber.id)

    # Time

    def begin(self, job, after=0.0):
        moment = self.now + timedelta(seconds=round(after, 3))
        heapq.heappush(self._jobs, (moment, next(self._numbers), iter(job)))

    def _run_jobs(self):
        while self._jobs:
            self.now, _number, job = heapq.heappop(self._jobs)
            self.transport.set_time(self.now, self.clock_error)
            if (seconds := next(job, None)) is not None:
                self.begin(job, seconds)

    # Requests

    def request(self, write_ids, send):
        self._requests.append((write_ids, send))
        return self._deliver(write_ids, send)

    def _deliver(self, write_ids, send):
        outcome = send()
        self._accepted.update(write_ids)
        self.tell("  the pad takes", write_ids, self.transport.rubbers())
        return outcome

    def _resend(self):
        """Any old request comes again. If its writes have all been accepted, nothing changes."""
        yield 0
        if not self._requests:
            return
        write_ids, send = self.chance.choice(self._requests[-self.chance.choice((4, 1000)) :])
        is_spent, before = self._accepted.issuperset(write_ids), self.transport.everything()
        self.note("resent" if is_spent else "resent before it was accepted", "A request", write_ids)
        with suppress(Asking, Refused):
            self._deliver(write_ids, send)
        assert not is_spent or self.transport.everything() == before, "A resend changed the pad."

    # The play

    def play(self):
        self.begin(self._play_rubbers(self.chance.choice((2, 2, 3))))
        self._run_jobs()
        for scorer in self.scorers:
            scorer.catch_up()
        for _round in range(2):
            for scorer in self.scorers:
                self.begin(scorer.make_repairs())
                self._run_jobs()
        self.begin(self._reconnect_away())
        self.begin(self._resend())
        self._run_jobs()

    def may(self, happen):
        return self.chance.random() < self.odds[happen]

    def _play_rubbers(self, rubbers):
        chance, numbers, seating = self.chance, count(1), Seating.of(self.transport.table().rubber)
        if self.may("earlier evening"):
            self.away = Away(self, seating)
            yield from self.away.play()
            yield days_later(self, STARTS[:1])
        day, rubber_id = self.now.date(), 1
        deals = list(self.away.sent_at_once) if self.away else []
        while True:
            self.rubbers.append(TrueRubber(seating, rubber_id, day, deals, self.may("swap sides")))
            self.counts["plays on from an earlier evening"] += bool(deals)
            rubber = self.rubbers[-1]
            while not rubber.is_won:
                seconds = chance.choice((180, chance.randint(180, 480)))
                ends_at = self.now + timedelta(seconds=seconds)
                true = deal_cards(chance, rubber, next(numbers), ends_at)
                self._while_playing(true, seconds)
                yield seconds
                self._after(true)
            if len(self.rubbers) == rubbers:
                return
            yield chance.uniform(1, 150)
            if self.may("night"):
                yield 600
                self._set_clock(timedelta(0))
                yield days_later(self, STARTS)
                day = self.now.date()
                self.note("a new evening", "The table:")
            for scorer in self.scorers if self._has_jumped else ():
                scorer.catch_up()
            self.counts["a rubber after midnight"] += self.now.date() > day
            seating = next_seating(chance, rubber)
            is_same = seating.seats == rubber.seating.seats
            self.counts["same partners" if is_same else "new partners"] += 1
            rubber_id = chance.choice(self.scorers).start_rubber(seating)
            self._has_jumped, deals = False, []

    def _set_clock(self, error):
        self._has_jumped |= error != self.clock_error
        self.clock_error = error
        self.was_a_year_ahead |= error == A_YEAR
        self.transport.set_time(self.now, error)

    def _jump_clock(self):
        """No phone's taps wait across both a jump and the start of a rubber.

        Only the clock could tell which of the later rubber's deals they may be.
        """
        yield 0
        if any(scorer.phone.is_behind_by_a_rubber for scorer in self.scorers):
            return
        self._set_clock(self.chance.choice(CLOCK_ERRORS))
        self.note("the clock jumps", "The server:", self.clock_error.total_seconds())

    def _reconnect_away(self):
        """Until the first rubber has a deal with tonight's date, nothing tells the two apart."""
        yield 0
        first = self.stored(self.rubbers[0])
        has_tonights = any(self.meant[entry.id].number > 0 for entry in first.entries)
        if self.away and self.away.taps and has_tonights and first.evening > self.away.day:
            self.away.reconnect()

    def _while_playing(self, true, seconds):
        chance = self.chance
        for scorer in self.scorers:
            for job, happens in (
                (scorer.turn_trump(true), scorer.may("trump")),
                (scorer.stray_undo(), scorer.may("stray Undo")),
                (scorer.make_repairs(), chance.random() < 0.5),
                (scorer.pause(), True),
                (self._resend(), scorer.may("resend")),
            ):
                if happens:
                    self.begin(job, chance.uniform(0, seconds))
        if self.may("clock jumps"):
            self.begin(self._jump_clock(), chance.uniform(150, seconds))
        if chance.random() < 0.2:
            self.begin(self._reconnect_away(), chance.uniform(0, seconds))
        scorer = chance.choice(self.scorers)
        if true.rubber.may_be_turned:
            self.begin(scorer.swap_sides(true.rubber), chance.uniform(0, seconds))
        if true.previous and scorer.may("start too soon"):
            self.begin(scorer.start_too_soon(true.rubber), chance.uniform(0, seconds - 30))

    def _after(self, true):
        self.note(type(true.deal).__name__, "The table:", true)
        self.counts["revoke"] += isinstance(true.deal, Played) and any(true.deal.revokes)
        self.counts["dealt again"] += true.deal == Misdeal(dealt_again=True)
        true.trump_is_promised = check.has_trump_in_hand(self, true)
        for scorer in self.scorers:
            if scorer.may("tap"):
                soon = self.chance.choice((10, 30, 119))
                self.begin(scorer.score(true), self.chance.uniform(0, soon))
        self.begin(self._notice_what_nobody_tapped(true), 120)

    def _notice_what_nobody_tapped(self, true):
        yield 0
        for part in ("tricks", "honours"):
            if part not in true.tapped:
                repair = Repair("nobody tapped", true, part, None)
                self.chance.choice(self.scorers).repairs.append(repair)
