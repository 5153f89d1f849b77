"""What the table screen shows: the text in each place, and which of its parts are there.

`static/draw.js` does the same for a phone that has taps waiting. A test plays random taps through
both and compares them, so change the two together.
"""

from dataclasses import dataclass, field
from datetime import timedelta

from scorepad.language import _, ngettext
from scorepad.pad import honours
from scorepad.pad.questions import A_DEAL_TAKES
from scorepad.pad.records import Line
from scorepad.pad.seating import Suggestion, suggest
from scorepad.pad.tonight import Tonight, kept_partners, totals
from scorepad.reports import events, words
from scorepad.reports.history import when
from scorepad.reports.standings import signed
from scorepad.web.table.situation import Situation
from scorepad.web.table.view import sign
from scorepad.web.table.wording import receipt_line, sentences
from scorepad.whist.deal import Opening, Played, ahead
from scorepad.whist.scoring import may_call, trick_points
from scorepad.whist.seats import Side, cutter, leader, shuffler

# A side's names wrap onto two lines above its keys from about this many letters.
_LONG_NAMES = 21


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
class Drawing:
    table: Situation
    tonight: Tonight
    text: dict[str, str] = field(default_factory=dict)
    """By the name of its place. A place that is not named is empty."""
    parts: set[str] = field(default_factory=set)
    receipt: list[tuple[str, str]] = field(default_factory=list)
    suggestion: Suggestion | None = None
    main_choice: str = "new"
    """What the large button under a won rubber starts: "new" or "same"."""
    game_winner: Side | None = None

    def __post_init__(self) -> None:
        table, pad = self.table, self.table.pad
        self.rubber, self.score, self.last = table.rubber, table.rubber.score, table.last
        self.is_idle = pad.is_idle(table.now)
        self.is_resting = pad.finished or (self.is_idle and bool(self.last))
        self.in_play = not (self.score.winner or self.is_resting)
        tonight = [r for r in (self.rubber, *self.tonight.rubbers) if r.evening == pad.evening]
        self.totals = totals(tonight)
        is_open = table.can_score and self.last and self.last.entry.id in table.unanswered
        self._show(
            "asking",
            self.in_play and is_open and self.last and honours.could_count(self.rubber, self.last),
        )
        self._show("in-hand", self.in_play and "asking" not in self.parts)
        self._draw_board()
        self._draw_deal_in_hand()
        self._draw_last_deal()
        self._draw_result()
        self._draw_buttons()
        if table.can_score and not self.in_play:
            self._draw_what_next()

    def _say(self, place: str, sentence: str, **values: object) -> str:
        self.text[place] = sentences()[sentence].format(**values)
        return self.text[place]

    def _show(self, part: str, is_shown: object) -> None:
        if is_shown:
            self.parts.add(part)

    def _draw_board(self) -> None:
        table, score, rules, last = self.table, self.score, self.rubber.rules, self.last
        is_dealt = last and not isinstance(last.entry.deal, Opening)
        game = last.games[-1] if last and is_dealt and last.games else None
        self.game_winner = score.winner or (game.winner if game else None)
        for side in Side:
            points, first, second = score.points[side], *table.names.partners[side]
            shown = str((game.points if game else score.points)[side])
            self.text |= {f"{side}1": first, f"{side}2": second}
            self.text[f"points-{side}"] = shown
            says = {"games": score.games_won[side], "side": table.sides[side]}
            for label in ("games", "tricks", "honours", "call"):
                self._say(f"{label}-{side}", f"{label}Of", **says)
            if "in-hand" in self.parts and may_call(points, rules):
                self._say(f"warning-{side}", "mayCall", points=points)
            elif "in-hand" in self.parts and rules.honours and points == rules.one_from_game:
                self._say(f"warning-{side}", "barred", points=points)
        self._show("long-names", max(map(len, table.sides)) > _LONG_NAMES)
        if game and game.winner:
            self._say("place", "gameTo", number=game.number, side=table.sides[game.winner])
            if not score.winner:
                self._say("target", "nextGame")
        else:
            sentence, number = (
                "place" if rules.games_to_win > 1 else "gameAlone",
                sum(score.games_won) + 1,
            )
            self._say(
                "place",
                sentence,
                rubber=1 if self.is_idle and not last else table.number,
                number=number,
            )
            self._say("target", "target", points=rules.game_at)
        if not table.can_score:
            self._say("as-of", "asOf", time=when(table.now, table.pad.time_zone))

    def _draw_deal_in_hand(self) -> None:
        rubber, names, last = self.rubber, self.table.names, self.last
        if last and "asking" in self.parts and isinstance(last.entry.deal, Played):
            tricks = last.entry.deal.tricks[ahead(last.entry.deal.tricks)]
            self._say(
                "prompt", "tapped", number=last.number, tricks=tricks, points=trick_points(tricks)
            )
            self._say("dealer", "dealt", name=names[last.entry.dealer])
            self.text["trump"] = sign(last.entry.trump)
        elif self.in_play:
            self._say("prompt", "prompt", number=rubber.next_number)
            self._say("dealer", "deals", name=names[rubber.dealer])
            self.text["trump"] = sign(rubber.trump)
            for side in Side:
                self._show(f"call-{side}", may_call(self.score.points[side], rubber.rules))
            self._show("calls", self.table.can_score and self.parts & {"call-ns", "call-ew"})
            self._show("first-dealer", self.table.is_first and not last)
            self._show("other-dealer", "first-dealer" not in self.parts)
            dealer = rubber.dealer
            duties = {each.__name__: names[each(dealer)] for each in (shuffler, cutter, leader)}
            self._say("duties", "duties", dealer=names[dealer], **duties)
        self._show("keys", self.in_play)

    def _draw_last_deal(self) -> None:
        table, last = self.table, self.last
        said = self._said(last) if last else []
        if self.rubber.honours:
            noted = words.describe_honours(self.rubber.honours, table.sides)
            said.append(sentences()["noted"].format(what=noted))
        if not (last or table.news) and table.can_score and self.in_play:
            said.append(sentences()["begin"])
        self.text |= {"news": table.news, "said": "\n".join(said)}
        if not last:
            return
        made = self.rubber.origin(last.entry.id)
        elapsed = table.now - made.at if made and made.at else None
        says = {"number": last.number, "age": age(elapsed) if elapsed is not None else ""}
        self._say(
            "heading", "soFar" if not last.number else "dealAged" if says["age"] else "deal", **says
        )
        self._say("ask", "askLate" if elapsed and elapsed > A_DEAL_TAKES else "ask", **says)
        can_change = self.rubber.rules.honours and isinstance(last.entry.deal, Played)
        self._show("change-honours", can_change and "asking" not in self.parts)
        self._say("honours-in", "honoursIn", number=last.number)

    def _said(self, last: Line) -> list[str]:
        said, deal = words.explain_line(last, self.table.sides), last.entry.deal
        if not (self.rubber.rules.honours and last.result and honours.is_bare(deal)):
            return said
        if not honours.could_count(self.rubber, last):
            return [*said, sentences()["notAsked"]]
        return said if last.entry.id in self.table.unanswered else [*said, sentences()["noHonours"]]

    def _draw_result(self) -> None:
        """A won rubber, or the evening's result once it is over, takes the board's place."""
        score, rules, names = self.score, self.rubber.rules, self.table.name_by_id
        listed = [(names[player_id], signed(points)) for player_id, points in self.totals]
        if listed:
            self._say("tonight", "lastTime" if self.is_idle else "tonight")
            self.text["totals"] = " · ".join(f"{name}\xa0{points}" for name, points in listed)
            best = self.totals[0][1]
            leaders = [names[player_id] for player_id, points in self.totals if points == best]
            sentence = "level" if not best else "winsEvening" if len(leaders) == 1 else "winEvening"
            self._say("leader", sentence, name=" & ".join(leaders))
        if self.is_resting and listed:
            self.text |= {"winners": self.text["leader"], "value": listed[0][1]}
            self._say("unit", "points")
            self.receipt = listed
        elif score.winner:
            self._say("winners", "rubberWon", side=self.table.sides[score.winner])
            self.text["value"] = signed(score.value or 0)
            self._say("unit", "oneEach" if score.value == 1 else "each")
            for game in score.games:
                won = game.winner is score.winner
                value = signed((game.value or 0) * (1 if won else -1))
                self.receipt.append((receipt_line(game, rules, won=won), value))
            if rules.rubber_bonus:
                self.receipt.append((sentences()["bonus"], signed(rules.rubber_bonus)))
        if self.is_resting and score.winner:
            self._say("outcome", "rubberWon", side=self.table.sides[score.winner])
        elif self.is_resting and self.last:
            self._say("outcome", "unfinished")
        self._show("won", self.receipt)
        self._show("board", not (self.receipt and self.table.can_score))
        self._show("result", not self.in_play)
        self._show("told", not self.is_resting)

    def _draw_buttons(self) -> None:
        table, journal, parts = self.table, self.table.journal, self.parts
        for name, event in (("undo", journal.to_undo), ("redo", journal.to_redo)):
            self._show(name, event)
            self.text[name] = events.name(journal, event) if event else ""
        self._show("without", "asking" in parts and table.may_drop_honours and "redo" not in parts)
        self._show("may-leave", self.in_play and self.last)
        self._show("no-deals", not self.last)
        self._show("back", table.previous_id and not self.last)
        self._show("move", self.rubber.uncounted)
        self._show("may-finish", self.in_play and (self.last or not table.is_first))
        self._show("finish", self.score.winner and not self.is_resting)
        self._show("play-on", self.is_resting and not self.score.winner)
        self._show("evening", self.is_resting and self.score.winner)
        self.text |= dict(table.names.items())

    def _draw_what_next(self) -> None:
        table, rubber, names, recent = (
            self.table,
            self.rubber,
            self.table.name_by_id,
            self.tonight.recent,
        )
        new = self.suggestion = suggest(table.pad, rubber, self.tonight.players, recent, table.now)
        seats, dealer = new.seats.map(lambda p: names[p.id]), names[new.seats[new.dealer].id]
        sides, holder = words.partnerships(seats), table.names[rubber.dealer]
        if not new.coming_in and kept_partners([(rubber.evening, rubber.seat_ids), *recent]):
            self.main_choice = "same"
            self._say("main", "nextSame")
            self._say("main-hint", "stay", name=holder)
        elif new.coming_in:
            coming, going = (
                ", ".join(names[p.id] for p in each) for each in (new.coming_in, new.going_out)
            )
            self._say("main", "inAndOut", coming=coming, going=going)
            self._say("main-hint", "against", ns=sides.ns, ew=sides.ew, name=dealer)
        else:
            one, other = (name for seat, name in table.names.items() if seats[seat] != name)
            self._say("main", "nextNew")
            self._say("main-hint", "swap", one=one, other=other, name=dealer)
        if self.is_idle:
            self._say("main", "newEvening")
        if new.by_cut:
            self._say("cut", "byCut")
        self._say("other", "new" if self.main_choice == "same" else "same")
