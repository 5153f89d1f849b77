"""How far a drive has come, for the organiser and the big screen."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property

from scorepad.drives.logic.calling import Step, has_begun, step_in, step_reached, steps_of
from scorepad.drives.logic.lines import Part, news_of, on_paper
from scorepad.drives.logic.records import Count, Scoring
from scorepad.drives.words import changes
from scorepad.drives.words.view import DriveView
from scorepad.web.language import _


@dataclass
class Progress:
    view: DriveView

    @property
    def on_cards(self) -> bool:
        return self.view.setup.scoring is Scoring.CARDS

    @cached_property
    def step(self) -> Step:
        steps = steps_of(self.view.drive)
        return steps[-1] if self.view.standing.is_final else step_in(self.view.state)

    @property
    def has_begun(self) -> bool:
        return has_begun(self.view.state)

    @property
    def next_step(self) -> Step | None:
        return next(iter(steps_of(self.view.drive)[self.step.number :]), None)

    @property
    def can_go_back(self) -> bool:
        is_called = self.step.number > step_reached(self.view.state).number
        return is_called and not self.view.standing.is_final

    def call_for(self, step: Step) -> str:
        """What the button that calls this step says."""
        if step.pause:
            return _("Call the break") if step.pause is Count.BREAK else _("Call the end")
        return _("Call hand %(hand)s", hand=step.hand)

    @property
    def hand_to_come(self) -> int:
        """The first hand that has not been played: the one in play, or the next."""
        return min(self.step.hands_before + 1, self.view.drive.last_hand)

    @property
    def first_open_hand(self) -> int:
        """The first hand that has no result at any table, and so can be seated afresh."""
        return self.view.state.furthest() + 1

    @property
    def early_end(self) -> int:
        """The hand after which to offer an early end."""
        if self.on_cards:
            return self.step.hand
        unfinished = filter(None, self.due.values())
        return max(min(unfinished, default=self.view.drive.last_hand + 1) - 1, 1)

    @cached_property
    def due(self) -> dict[int, int]:
        """By table, the first hand that has no result there. It is 0 once all are in."""
        due: dict[int, int] = {}
        for hand in range(1, self.view.drive.last_hand + 1):
            for sitting in self.view.state.in_hand(hand):
                due[sitting.table] = due.get(sitting.table) or (0 if sitting.outcome else hand)
        return due

    @cached_property
    def behind(self) -> list[int]:
        """The tables that owe a hand which another has entered, or which the calls have passed."""
        done = max(self.view.standing.after, self.step.hands_before)
        return [table for table, hand in self.due.items() if 0 < hand <= done]

    @cached_property
    def to_copy(self) -> dict[int, int]:
        """Just after a switch to cards: the total that each card goes on from."""
        standing = self.view.standing
        if not self.on_cards or standing.check or standing.is_final:
            return {}
        lines = self.view.cards.lines
        return {card: on_paper(lines[card][: standing.after]) for card in lines}

    @cached_property
    def news(self) -> list[str]:
        """Whom changes have moved in the hands that are in play or come next."""
        said = []
        for hand in range(self.hand_to_come, self.hand_to_come + 2):
            if self.step.pause is not Count.END and (moved := news_of(self.view.state, hand)):
                said += [_("Hand %(hand)s has changed.", hand=hand)]
                said += changes.places(self.view, moved)
        return said

    @cached_property
    def called_out(self) -> list[str]:
        if self.step.pause is Count.END:
            return []
        told = {each.card for each in self.view.drive.moved if each.hand == self.hand_to_come}
        return [*self.rota(self.hand_to_come, told), *self.news]

    def rota(self, hand: int, told: Container[int] = ()) -> list[str]:
        """Who sits out that hand, and where those go who come back. It omits the `told`."""
        view, plan = self.view, self.view.drive.rounds[hand - 1]
        now = {card: its[hand - 1] for card, its in view.cards.lines.items() if card not in told}
        out = [card for card, line in now.items() if line.part is Part.SAT_OUT]
        lines = [_("Sitting out: %(names)s.", names=view.names(out))] if out else []
        lines += changes.closing(view, hand)
        if hand == 1:
            return lines
        taken = dict(zip(plan.coming, plan.going, strict=False))
        taken |= {card: leaver for leaver, card in plan.places.items() if card not in plan.going}
        for card in dict.fromkeys([*plan.coming, *taken]):
            real = plan.swaps.get(card, card)
            if real in told or not now[real].is_played:
                continue
            name = view.name(real)
            if table := now[real].table:
                lines.append(_("%(name)s goes to table %(table)s.", name=name, table=table))
            elif card in taken:
                other = view.name(taken[card])
                lines.append(_("%(name)s takes the place of %(other)s.", name=name, other=other))
        return lines
