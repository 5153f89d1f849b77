"""A player who taps the deals, slips, and takes slips back."""

from dataclasses import replace

from scorepad.pad.logic.journal import Journal
from scorepad.pad.logic.writes import A_DEAL_TAKES
from scorepad.table.logic.tap_kinds import HonoursHeld, TrumpTurned
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Honours, Misdeal, Played, is_bare
from scorepad.whist.deal import parts as parts_of
from scorepad.whist.nordic import Bid
from tests.support.evening.player import Player
from tests.support.evening.repairs import ANYTHING, Repair, entry_for
from tests.support.evening.sides import are_same_pairs
from tests.support.evening.truth import part_of


class Scorer(Player):
    def shown(self, true):
        return entry_for(self.evening.meant, self.phone.screen, true)

    def on_screen(self, true, value):
        return true.rubber.as_seated(value, self.phone.screen.seat_ids)

    def last_shown(self):
        return self.evening.meant.get(self.phone.screen.last_entry_id)

    def is_in_step(self, true):
        return self.phone.screen.id == true.rubber.id and self.last_shown() is true.previous

    def is_free(self, true):
        """A deal is tapped within two minutes, and not while a question is open."""
        return not self.phone.question and self.evening.now - true.ends_at < A_DEAL_TAKES

    def slip(self, true, part, wrong):
        self.evening.note(f"wrong {part}", self.name)
        self.repairs.append(Repair("own slip", true, part, wrong))
        return wrong

    def other_than(self, right, values):
        return self.chance.choice([each for each in values if each != right])

    def score(self, true):
        self.glance()
        if self.name in true.tapped or not self.can_tap(true):
            return
        if self.shown(true):
            self.evening.counts["taps a deal that is shown"] += 1
        tricks = true["tricks"]
        if self.may("slip"):
            tricks = self.slip(true, "tricks", self.wrong_tricks(tricks))
        taps = [self.tap_tricks(true, tricks)]
        if tricks == true["tricks"] or self.chance.random() < 0.5:
            yield from self.pause()
            taps.append(self.tap_honours(true, may_slip=True))
        for part in ("honours", "tricks"):
            yield from self.put_right(true, part, taps)

    def can_tap(self, true):
        screen, tricks = self.phone.screen, true["tricks"]
        needs_form = not is_bare(tricks) and not self.phone.can_open_forms
        if needs_form or screen.score.winner or not self.is_free(true):
            return False
        if not self.shows_its_game(true):
            return False
        if screen.id > true.rubber.id and screen.id == self.evening.rubbers[-1].id:
            # The screen turned to the next rubber, after the winning deal, as the finger came down.
            stored = entry_for(self.evening.meant, self.evening.stored(true.rubber), true)
            is_surprised = stored and screen.id not in self.started
            return is_surprised and is_bare(tricks) and self.name not in true.tapped
        is_real = any(screen.id == each.id for each in self.evening.rubbers)
        return is_real and (is_bare(tricks) or screen.id == true.rubber.id)

    def shows_its_game(self, true):
        """A player who taps by place, under the names of other pairs, means the true seats."""
        screen, rubber = self.phone.screen, true.rubber
        by_place = not rubber.may_be_turned and self.chance.random() < 0.3
        return screen.rules.family is rubber.seating.rules.family and (
            by_place or are_same_pairs(screen.seat_ids, rubber.seating.seats)
        )

    def tap_bid(self, true):
        """The keys come out once the screen has a bid, and a wrong one is put right."""
        contract = self.on_screen(true, true.deal.contract)
        if getattr(self.phone.screen.bid, "contract", None) is not contract:
            self.tap(self.chance.choice([bid for bid in Bid if bid.contract is contract]), true)
            self.evening.counts["bid"] += 1

    def wrong_tricks(self, tricks):
        if isinstance(tricks, Misdeal):
            return Misdeal(not tricks.dealt_again)
        return replace(tricks, ns_tricks=self.other_than(tricks.ns_tricks, (2, 4, 7, 9)))

    def tap_tricks(self, true, tricks):
        true.tapped.add(self.name)
        is_in_step, parts = self.is_in_step(true), ["tricks"]
        if isinstance(tricks, Played) and not is_bare(tricks):
            tricks, parts = replace(tricks, honours=true["honours"]), ["tricks", "honours"]
        elif parts_of(tricks).contract:
            self.tap_bid(true)
        tap_id = self.tap_and_send(self.on_screen(true, tricks), true, *parts)
        if is_in_step:
            self.evening.tapped_in_step.add(tap_id)
        return tap_id

    def tap_honours(self, true, may_slip=False):
        if not (isinstance(true.deal, Played) and self.is_free(true) and self.last_shown() is true):
            return None
        honours, had = true["honours"], self.phone.screen.entries[-1].deal.honours
        if may_slip and true.rubber.seating.rules.honours and self.may("slip"):
            honours = self.slip(true, "honours", self.other_than(honours, Honours))
        if (honours := self.on_screen(true, honours)) and honours is not had:
            return self.tap_and_send(HonoursHeld(honours, had), true, "honours")
        return None

    def put_right(self, true, part, taps):
        """Undo back to a slip and tap again. If that cannot be done, it waits for a correction."""
        if part_of(self.shown(true), part) in (None, true[part]) or self.chance.random() < 0.3:
            return
        top = Journal(self.phone.screen).to_undo
        if top and top.id in taps and self.may("undo together"):
            helper = self.chance.choice(self.evening.scorers)
            self.evening.begin(helper.undo_too(true, part, top.id) if helper is not self else ())
        has_undone = False
        for _step in taps:
            yield from self.pause()
            top = Journal(self.phone.screen).to_undo
            is_wrong = part_of(self.shown(true), part) not in (None, true[part])
            if is_wrong and top and top.id in taps and self.is_free(true):
                self.evening.counts["Undo"] += 1
                self.reverse(top, top.id)
                has_undone = True
        if has_undone:
            yield from self.enter_again(true, part)

    def undo_too(self, true, part, event_id):
        """Tap Undo for another's slip. The screen may change between the look and the tap."""
        self.glance()
        top = Journal(self.phone.screen).to_undo
        if top and top.id == event_id and (part == "tricks" or top.kind == "honours"):
            own_taps = len(self.if_not_saved)
            yield from self.pause()
            top = Journal(self.phone.screen).to_undo
            if len(self.if_not_saved) > own_taps:
                return  # A player who has tapped something meanwhile knows that it has changed.
            if top and top.id in self.evening.meant and self.is_free(true):
                self.evening.note("undoes another's slip", self.name)
                self.reverse(top, event_id)
                yield from self.enter_again(true, part)

    def enter_again(self, true, part):
        """What a player has taken back and finds no time to tap again is theirs to add later."""
        yield from self.pause()
        if part == "tricks" and not self.shown(true) and self.can_tap(true):
            self.tap_tricks(true, true["tricks"])
            yield from self.pause()
        elif part == "tricks":
            self.repairs.append(Repair("own Undo", true, "tricks", None))
        if not self.tap_honours(true):
            self.repairs.append(Repair("own Undo", true, "honours", None))

    def turn_trump(self, true):
        """A trump is noted only on a screen that is ready for this deal."""

        def is_ready():
            in_time = not self.phone.question and self.evening.now < true.ends_at
            return in_time and self.is_in_step(true) and not self.phone.screen.score.winner

        if not true.trump:
            return
        self.glance()
        if is_ready() and self.may("slip"):
            wrong = self.slip(true, "trump", self.other_than(true.trump, Suit))
            tap_id = self.tap_and_send(TrumpTurned(wrong), true)
            yield from self.pause()
            top = Journal(self.phone.screen).to_undo
            if is_ready() and top and top.id == tap_id:
                self.reverse(top, top.id)
                yield from self.pause()
        if is_ready():
            self.tap_and_send(TrumpTurned(true.trump), true, "trump")

    def stray_undo(self):
        self.glance()
        top = Journal(self.phone.screen).to_undo
        if self.phone.question or not top or top.id not in self.evening.meant or top.id[0] == "W":
            return
        self.evening.note("stray Undo", self.name)
        true, undo_id = self.evening.meant[top.id], self.reverse(top, None)
        yield from self.pause()
        top, parts = Journal(self.phone.screen).to_redo, ("tricks", "honours", "trump")
        if top and top.id == undo_id and not self.phone.question:
            self.evening.counts["Redo"] += 1
            tapped = set(true.tapped)
            self.reverse(top, top.id, *parts)
            true.tapped = tapped
        else:
            self.repairs += [Repair("own Undo", true, part, ANYTHING) for part in parts]
