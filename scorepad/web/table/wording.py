"""The table screen's sentences, each whole, with `{places}` to fill.

The server and the script both draw the screen from these, so they cannot differ in a word.
"""

from functools import cache

from scorepad import language
from scorepad.language import _
from scorepad.reports import events
from scorepad.whist.game import Game
from scorepad.whist.rules import Rules


def sentences() -> dict[str, str]:
    return _sentences(language.current.get())


@cache
def _sentences(_language: str) -> dict[str, str]:
    name, side, number = {"name": "{name}"}, {"side": "{side}"}, {"number": "{number}"}
    seated = {"ns": "{ns}", "ew": "{ew}", **name}
    return {
        "gamesOf": _("Games won: %(games)s", games="{games}"),
        "tricksOf": _("Tricks for %(side)s", **side),
        "honoursOf": _("Honours for %(side)s", **side),
        "callOf": _("A call by %(side)s", **side),
        "place": _("Rubber %(rubber)s · game %(number)s", rubber="{rubber}", **number),
        "gameAlone": _("Game %(number)s", number="{rubber}"),
        "target": _("First to %(points)s", points="{points}"),
        "gameTo": _("Game %(number)s to %(side)s", **number, **side),
        "nextGame": _("Next game: 0–0"),
        "barred": _("At %(points)s: no honours", points="{points}"),
        "mayCall": _("At %(points)s: may call", points="{points}"),
        "prompt": _("Deal %(number)s: how many tricks?", **number),
        "tapped": _(
            "Deal %(number)s: %(tricks)s tricks, +%(points)s",
            tricks="{tricks}",
            points="{points}",
            **number,
        ),
        "deals": _("%(name)s deals", **name),
        "dealt": _("%(name)s dealt", **name),
        "duties": _(
            "%(shuffler)s shuffles, %(cutter)s cuts, %(dealer)s deals and %(leader)s leads.",
            shuffler="{shuffler}",
            cutter="{cutter}",
            dealer="{dealer}",
            leader="{leader}",
        ),
        "deal": _("Deal %(number)s", **number),
        "dealAged": _("Deal %(number)s, %(age)s", age="{age}", **number),
        "justNow": _("just now"),
        "soFar": _("The score so far"),
        "begin": _("After the deal, tap the tricks of the side that took most."),
        "noHonours": _("No honours."),
        "notAsked": _("Won by tricks, so honours do not count."),
        "noted": _("Noted for the next deal: %(what)s", what="{what}"),
        "ask": _("Did either side hold honours?"),
        "askLate": _("Any honours in deal %(number)s, %(age)s?", age="{age}", **number),
        "honoursIn": _("Honours in deal %(number)s", **number),
        "tookBack": events.took_back("{what}"),
        "rubberWon": _("%(side)s win the rubber", **side),
        "each": _("rubber points each"),
        "oneEach": _("rubber point each"),
        "bonus": _("For the rubber"),
        "winsEvening": _("%(name)s wins the evening", **name),
        "winEvening": _("%(names)s win the evening", names="{name}"),
        "level": _("The evening ends level"),
        "points": _("rubber points"),
        "unfinished": _("This rubber is unfinished."),
        "tonight": _("Tonight"),
        "lastTime": _("Last time"),
        "nextNew": _("Next rubber, new partners"),
        "nextSame": _("Next rubber, same partners"),
        "newEvening": _("Start a new evening"),
        "new": _("New partners"),
        "same": _("Same partners"),
        "inAndOut": _(
            "Next rubber. In: %(coming)s. Out: %(going)s.", coming="{coming}", going="{going}"
        ),
        "against": _("%(ns)s against %(ew)s. %(name)s deals.", **seated),
        "swap": _(
            "%(one)s and %(other)s change seats. %(name)s deals.",
            one="{one}",
            other="{other}",
            **name,
        ),
        "stay": _("Nobody moves. %(name)s deals.", **name),
        "byCut": _("Several have played equally long, so Scorepad has cut for who goes out."),
        "asOf": _("The score as it stood on %(time)s", time="{time}"),
    }


def receipt_line(game: Game, rules: Rules, *, won: bool, number: object = "") -> str:
    """A game as the rubber's winners had it, such as "Game 2, 0–5: a treble lost"."""
    high, low = max(game.points), min(game.points)
    says = {"number": number or game.number, "score": f"{high}–{low}" if won else f"{low}–{high}"}
    if rules.games_to_win == 1:
        return _("Won %(score)s", **says)
    if won:
        return (
            _("Game %(number)s, %(score)s: a single", **says),
            _("Game %(number)s, %(score)s: a double", **says),
            _("Game %(number)s, %(score)s: a treble", **says),
        )[(game.value or 1) - 1]
    return (
        _("Game %(number)s, %(score)s: a single lost", **says),
        _("Game %(number)s, %(score)s: a double lost", **says),
        _("Game %(number)s, %(score)s: a treble lost", **says),
    )[(game.value or 1) - 1]
