"""What the table screen shows: the text in each place, and which of its parts are there.

`static/table/draw.js` does the same for a phone that has taps waiting. A test plays random taps
through both and compares them, so change the two together.
"""

from dataclasses import dataclass, field
from datetime import timedelta

from scorepad.pad.logic.records import Line
from scorepad.pad.logic.tallies import leaders, result_of, totals
from scorepad.pad.logic.writes import A_DEAL_TAKES
from scorepad.table.logic import honours
from scorepad.table.logic.suggestion import Suggestion, suggest
from scorepad.table.logic.tonight import awaits_honours, kept_partners
from scorepad.table.views.situation import Situation
from scorepad.table.views.view import sign
from scorepad.table.views.wording import sentences
from scorepad.web.language import _, ngettext
from scorepad.web.words import events, words
from scorepad.web.words.figures import signed, when
from scorepad.whist.cards import Suit
from scorepad.whist.deal import is_bare, is_played, parts, trick_points
from scorepad.whist.game import Game
from scorepad.whist.nordic import leader_after
from scorepad.whist.seats import Side, cutter, leader, shuffler
from scorepad.whist.trumps import honours_count, may_call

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
        # Every result, and every way on, waits for the honours.
        awaits = awaits_honours(self.rubber)
        self.is_resting = not awaits and (pad.finished or (self.is_idle and bool(self.last)))
        self._show("asking", awaits and (table.can_score or self.score.is_over))
        self.is_over = self.score.is_over and not awaits
        self.in_play = not (self.is_over or self.is_resting)
        own = [result_of(self.rubber)] if self.rubber.evening == pad.evening else []
        points = totals([*own, *self.table.tonight.in_league(self.rubber.rules.league)])
        self.totals = dict(sorted(points.items(), key=lambda total: (-total[1], total[0])))
        self._show("in-hand", self.in_play and "asking" not in self.parts)
        self.is_void = self.rubber.rules.is_without_trumps(self.score.dealt[-1])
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
        has_ended = last and last.number and last.games and "asking" not in self.parts
        game = last.games[-1] if last and has_ended else None
        self.game_winner = score.winner if self.is_over else game.winner if game else None
        for side in Side:
            points, first, second = score.points[side], *table.names.partners[side]
            shown = words.number((game.points if game else score.points)[side])
            self.text |= {f"{side}1": first, f"{side}2": second}
            self.text[f"points-{side}"] = shown
            says = {"games": score.games_won[side], "side": table.sides[side]}
            for label in ("games", "tricks", "honours", "call"):
                self._say(f"{label}-{side}", f"{label}Of", **says)
            if "in-hand" in self.parts and self._may_call(side):
                self._say(f"warning-{side}", "mayCall", points=points)
            elif "in-hand" in self.parts and rules.honours and not honours_count(points, rules):
                self._say(f"warning-{side}", "barred", points=points)
        self._show("long-names", max(map(len, table.sides)) > _LONG_NAMES)
        if game and game.winner and rules.has_rubbers:
            self._say("place", "gameTo", number=game.number, side=table.sides[game.winner])
            if not self.is_over:
                self._say("target", "nextGame")
        else:
            number = 1 if self.is_idle and not last else self.table.tonight.number
            self._say("place", "place", rubber=number, number=sum(score.games_won) + 1)
            self._say("target", "target", points=rules.game_at, left=rules.deals - score.dealt[-1])
        if not table.can_score:
            self._say("as-of", "asOf", time=when(table.now, table.pad.time_zone))

    def _may_call(self, side: Side) -> bool:
        return may_call(self.score.points[side], self.rubber.rules) and not self.is_void

    def _draw_trump(self, trump: Suit | None) -> None:
        self.text["trump"] = sign(trump)
        if self.rubber.rules.trumps:
            self._say("order", f"order-{trump or 'none'}")
            self.parts.add(f"order-{trump or 'none'}")

    def _draw_bid(self) -> None:
        rubber, names = self.rubber, self.table.names
        if bid := rubber.bid:
            says = {
                "name": bid.seat and names[bid.seat],
                "leader": names[leader_after(bid, rubber.dealer)],
            }
            self._say("contract", "high" if bid.seat else "low", **says)
        else:
            self._say("prompt", "bidPrompt", number=rubber.next_number)
            self.parts.add("bidding")

    def _draw_deal_in_hand(self) -> None:
        rubber, names, last = self.rubber, self.table.names, self.last
        if last and "asking" in self.parts:
            tricks = max(parts(last.entry.deal).tricks or [0])
            self._say(
                "prompt", "tapped", number=last.number, tricks=tricks, points=trick_points(tricks)
            )
            self._say("dealer", "dealt", name=names[last.entry.dealer])
            self._draw_trump(last.trump)
        elif self.in_play:
            self._say("prompt", "prompt", number=rubber.next_number)
            self._say("dealer", "deals", name=names[rubber.dealer])
            self._draw_trump(rubber.trump_in_hand)
            if rubber.rules.contracts:
                self._draw_bid()
            for side in Side:
                self._show(f"call-{side}", self._may_call(side))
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
        can_change = self.rubber.rules.honours and is_played(last.entry.deal) and not last.no_trumps
        self._show("change-honours", can_change and "asking" not in self.parts)
        self._say("honours-in", "honoursIn", number=last.number)

    def _said(self, last: Line) -> list[str]:
        said, deal = words.explain_line(last, self.table.sides), last.entry.deal
        if not (self.rubber.rules.honours and last.result and is_bare(deal)):
            return said
        if not honours.could_count(self.rubber, last):
            return [*said, sentences()["noTrumps" if last.no_trumps else "notAsked"]]
        return said if last.entry.id in self.table.unanswered else [*said, sentences()["noHonours"]]

    def _draw_result(self) -> None:
        """A won rubber, or the evening's result once it is over, takes the board's place."""
        score, rules, names = self.score, self.rubber.rules, self.table.name_by_id
        listed = [(names[player_id], signed(points)) for player_id, points in self.totals.items()]
        if listed:
            self._say("tonight", "lastTime" if self.is_idle else "tonight")
            self.text["totals"] = " · ".join(f"{name}\xa0{points}" for name, points in listed)
            best = [names[player_id] for player_id in leaders(self.totals)]
            sentence = "level" if not best else "winsEvening" if len(best) == 1 else "winEvening"
            self._say("leader", sentence, name=" & ".join(best))
            for place in ("totals", "leader"):
                self.text[place] = words.at_game(self.table.named_game, self.text[place])
        if self.is_resting and listed:
            self.text |= {"winners": self.text["leader"], "value": listed[0][1]}
            self._say("unit", "points")
            self.receipt = listed
        elif self.is_over:
            self._say_result("winners")
            self.text["value"] = signed(score.value or 0)
            self._say("unit", "oneEach" if score.value in (1, -1) else "each")
            self.receipt = list(map(self._receipt_line, score.games))
            if rules.rubber_bonus:
                self.receipt.append((sentences()["bonus"], signed(rules.rubber_bonus)))
        if self.is_resting and score.value is not None:
            self._say_result("outcome")
        elif self.is_resting and self.last:
            self._say("outcome", "unfinished")
        self._show("won", self.receipt)
        self._show("board", not (self.receipt and self.table.can_score))
        self._show("result", not self.in_play)
        self._show("told", not self.is_resting)

    def _say_result(self, place: str) -> None:
        winner = self.score.winner
        self._say(
            place, "rubberWon" if winner else "noWinner", side=winner and self.table.sides[winner]
        )

    def _receipt_line(self, game: Game) -> tuple[str, str]:
        """A game as the rubber's winners had it, such as "Game 2, 0–5: a treble lost"."""
        won = game.winner is self.score.winner
        key = "drawn" if not game.winner else "won" if won else "lost"
        sentence = sentences().get(f"{key}{game.value}") or sentences()[key]
        score = words.pair(sorted(game.points, reverse=won))
        value = signed((game.value or 0) * (1 if won else -1))
        return sentence.format(number=game.number, score=score), value

    def _draw_buttons(self) -> None:
        table, journal, shown = self.table, self.table.journal, self.parts
        for name, event in (("undo", journal.to_undo), ("redo", journal.to_redo)):
            self._show(name, event)
            self.text[name] = events.name(journal, event) if event else ""
        self._show("without", "asking" in shown and table.may_drop_honours and "redo" not in shown)
        self._show("answered", "asking" not in shown)
        self._show("may-leave", "in-hand" in shown and self.last)
        self._show("no-deals", not self.last)
        self._show("back", table.previous_id and not self.last)
        self._show("move", self.rubber.uncounted)
        self._show("may-finish", "in-hand" in shown and (self.last or not table.is_first))
        self._show("finish", self.is_over and not self.is_resting)
        has_ended = self.score.is_over or (self.is_idle and self.score.value is not None)
        self._show("play-on", self.is_resting and not has_ended)
        self._show("evening", self.is_resting and has_ended)
        self.text |= dict(table.names.items())

    def _draw_what_next(self) -> None:
        table, rubber, names, recent = (
            self.table,
            self.rubber,
            self.table.name_by_id,
            self.table.tonight.recent,
        )
        new = self.suggestion = suggest(
            table.pad, rubber, self.table.tonight.players, recent, table.now
        )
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
