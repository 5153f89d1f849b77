"""The table screen's finished values."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property

from scorepad.language import _, ngettext
from scorepad.pad.journal import Journal
from scorepad.pad.records import (
    Event,
    EventKind,
    Line,
    Pad,
    Player,
    Rubber,
)
from scorepad.reports import events, words
from scorepad.storage.writing import revision_at
from scorepad.web.table.short_names import short_names
from scorepad.whist.deal import TRICKS, WINNING_TRICKS, Honours, Played, honours_in
from scorepad.whist.rules import Rules
from scorepad.whist.scoring import honours_count, may_call, score_deal, trick_points
from scorepad.whist.seats import BySeat, BySide, Seat, cutter, leader, shuffler


@dataclass(frozen=True, slots=True)
class Key:
    """A button for the tricks of the side that took most."""

    ns_tricks: int
    tricks: int
    points: int


KEYS = BySide(
    [Key(tricks, tricks, trick_points(tricks)) for tricks in WINNING_TRICKS],
    [Key(TRICKS - tricks, tricks, trick_points(tricks)) for tricks in WINNING_TRICKS],
)


def row_words(line: Line, names: BySeat[str]) -> tuple[str, str, str]:
    """A line's tricks and honours, and words for whatever those do not tell."""
    deal, sides = line.entry.deal, words.partnerships(names)
    honours = honours_in(deal)
    held = words.pair(honours.held) if honours else ""
    said = " ".join(words.explain_line(line, sides)) if line.number else words.describe(deal, sides)
    if not isinstance(deal, Played):
        return "", held, said
    return words.pair(deal.tricks), held, "" if line.result and not any(deal.revokes) else said


def warning(points: int, rules: Rules) -> str:
    """What a side should know about its score before the cards are dealt."""
    if may_call(points, rules):
        return _("At %(points)s: may call honours", points=points)
    if points != rules.one_from_game:
        return ""
    if rules.honours:
        return _("At %(points)s: no honours", points=points)
    return _("One point from game")


def duties(dealer: Seat, names: BySeat[str]) -> str:
    return _(
        "%(shuffler)s shuffles, %(cutter)s cuts, %(dealer)s deals and %(leader)s leads.",
        shuffler=names[shuffler(dealer)],
        cutter=names[cutter(dealer)],
        dealer=names[dealer],
        leader=names[leader(dealer)],
    )


def age(elapsed: timedelta) -> str:
    minutes = elapsed // timedelta(minutes=1)
    if minutes < 1:
        return _("just now")
    if minutes < 60:
        return ngettext("%(num)s minute ago", "%(num)s minutes ago", minutes)
    if elapsed.days < 1:
        return ngettext("%(num)s hour ago", "%(num)s hours ago", minutes // 60)
    return ngettext("%(num)s day ago", "%(num)s days ago", elapsed.days)


@dataclass
class RubberView:
    """A rubber with its players' names as a phone has room for them."""

    rubber: Rubber

    @staticmethod
    def shorten(seats: BySeat[Player]) -> BySeat[str]:
        return short_names(seats.map(lambda player: player.name))

    @cached_property
    def full_names(self) -> BySeat[str]:
        return self.rubber.seats.map(lambda player: player.name)

    @cached_property
    def names(self) -> BySeat[str]:
        return self.shorten(self.rubber.seats)

    @cached_property
    def sides(self) -> words.Sides:
        return words.partnerships(self.names)


@dataclass
class TableView(RubberView):
    pad: Pad
    now: datetime
    can_score: bool

    @cached_property
    def names(self) -> BySeat[str]:
        """A scoreboard has no buttons to make room for."""
        return self.shorten(self.rubber.seats) if self.can_score else self.full_names

    @cached_property
    def last(self) -> Line | None:
        return self.rubber.lines[-1] if self.rubber.lines else None

    @cached_property
    def last_at(self) -> datetime | None:
        made = self.rubber.origin(self.rubber.last_entry_id)
        return made.at if made else None

    @property
    def at_rest(self) -> bool:
        """The evening is over, so the screen asks before it takes a deal."""
        return bool(self.last) and (self.pad.finished or self.pad.is_idle(self.now))

    @property
    def just_changed(self) -> bool:
        return self.pad.revision > revision_at(self.now - timedelta(seconds=3))

    @property
    def last_heading(self) -> str:
        if not self.last or not self.last.number:
            return _("The score so far") if self.last else _("A new rubber")
        if not self.last_at:
            return _("Deal %(number)s", number=self.last.number)
        since = age(self.now - self.last_at)
        return _("Deal %(number)s, %(age)s", number=self.last.number, age=since)

    @property
    def warnings(self) -> BySide[str]:
        score = self.rubber.score
        return score.points.map(lambda p: "" if score.winner else warning(p, self.rubber.rules))

    @property
    def duties(self) -> str:
        return duties(self.rubber.dealer, self.names)

    @property
    def calls(self) -> list[Honours]:
        points, rules = self.rubber.score.points, self.rubber.rules
        return [honours for honours in Honours if may_call(points[honours.side], rules)]

    @property
    def takes_honours(self) -> bool:
        return bool(self.rubber.honours or (self.last and isinstance(self.last.entry.deal, Played)))

    @cached_property
    def honours(self) -> Honours | None:
        """Those noted for the deal in hand, or else those of the last deal."""
        return self.rubber.honours or (honours_in(self.last.entry.deal) if self.last else None)

    @property
    def counting_honours(self) -> tuple[Honours, ...]:
        return tuple(filter(self._would_count, Honours))

    def _would_count(self, honours: Honours) -> bool:
        rules, last = self.rubber.rules, self.last
        if self.rubber.honours:
            return honours_count(self.rubber.score.points[honours.side], rules)
        if not (last and last.result and isinstance(last.entry.deal, Played)):
            return False
        result = score_deal(last.result.before, replace(last.entry.deal, honours=honours), rules)
        return result.honour_points(honours.side) > 0

    @cached_property
    def journal(self) -> Journal:
        return Journal(self.rubber)

    def name_of(self, event: Event | None) -> str:
        """What the Undo or the Redo button takes back."""
        return events.name(self.journal, event) if event else ""

    @cached_property
    def news(self) -> str:
        """What the last Undo took back, or else what a correction has just done."""
        journal = self.journal
        if journal.to_redo:
            return events.took_back(events.describe(journal, journal.to_redo, self.sides))
        last = journal.to_undo
        if last and journal.original(last).kind is EventKind.CORRECTION:
            return " ".join(
                words.describe_step(s, self.rubber, self.sides) for s in journal.steps(last)
            )
        return ""
