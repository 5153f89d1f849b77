"""The table screen's sentences, each whole, with `{places}` to fill.

The server and the script both draw the screen from these, so they cannot differ in a word.
"""

from functools import lru_cache

from scorepad.web import language
from scorepad.web.language import _
from scorepad.web.words import events, words
from scorepad.web.words.rules_words import contract_words, trump_name
from scorepad.whist.cards import Suit
from scorepad.whist.rules import Rules


def sentences() -> dict[str, str]:
    return _sentences(language.current.get(), language.game.get())


@lru_cache(maxsize=64)
def _sentences(_language: str, rules: Rules) -> dict[str, str]:
    return _common() | _for_the_game(rules)


def _common() -> dict[str, str]:
    name, side, number = {"name": "{name}"}, {"side": "{side}"}, {"number": "{number}"}
    seated = {"ns": "{ns}", "ew": "{ew}", **name}
    return {
        "gamesOf": _("Games won: %(games)s", games="{games}"),
        "tricksOf": _("Tricks for %(side)s", **side),
        "honoursOf": _("Honours for %(side)s", **side),
        "callOf": _("A call by %(side)s", **side),
        "place": _("Rubber %(rubber)s · game %(number)s", rubber="{rubber}", **number),
        "target": _("First to %(points)s", points="{points}"),
        "gameTo": _("Game %(number)s to %(side)s", **number, **side),
        "nextGame": _("Next game: 0–0"),
        "barred": _("At %(points)s: no honours", points="{points}"),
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


def _for_the_game(rules: Rules) -> dict[str, str]:
    """Those that depend on the rules. A game is sent only the ones that it can need."""
    says = {"number": "{number}", "score": "{score}"}
    found = {"ruled": words.game_to(rules, "{number}", "{side}", "{score}", "{value}")}
    if not rules.has_rubbers:
        found["place"] = _("Game %(number)s", number="{rubber}")
    if not rules.names_values:
        alone = _("Won %(score)s", **says)
        found["won"] = _("Game %(number)s, %(score)s", **says) if rules.has_rubbers else alone
        found |= {"lost": found["won"], "worth1": words.points(1)}
        found["worth"] = language.sentence("%(num)s point", "%(num)s points", 2) % {
            "num": "{value}"
        }
    else:
        found |= {f"worth{value}": words.value_name(value, rules) for value in (1, 2, 3)}
        found |= {
            "won1": _("Game %(number)s, %(score)s: a single", **says),
            "won2": _("Game %(number)s, %(score)s: a double", **says),
            "won3": _("Game %(number)s, %(score)s: a treble", **says),
            "lost1": _("Game %(number)s, %(score)s: a single lost", **says),
            "lost2": _("Game %(number)s, %(score)s: a double lost", **says),
            "lost3": _("Game %(number)s, %(score)s: a treble lost", **says),
        }
    if not rules.has_target:
        left = _("Deals left: %(count)s", count="{left}")
        found["target"] = left if rules.deals else _("Until we stop")
        found |= {"drawn": words.drawn("{score}"), "noWinner": _("The rubber is a draw")}
    if rules.call_at:
        found["mayCall"] = _("At %(points)s: may call", points="{points}")
    if rules.may_go_negative:
        found["negative"] = words.negative_pair("{one}", "{other}")
    if rules.trumps:
        found |= {f"order-{s}": _("%(suit)s are trumps", suit=trump_name(s)) for s in Suit}
        found["order-none"] = trump_name(None)
        found["noTrumps"] = _("No trumps, so no honours.")
    return found | (_for_bidding() if rules.contracts else {})


def _for_bidding() -> dict[str, str]:
    high, low = contract_words()
    says = {"high": high, "low": low.capitalize(), "name": "{name}", "leader": "{leader}"}
    return {
        "prompt": _("Deal %(number)s: who took most?", number="{number}"),
        "bidPrompt": _("Deal %(number)s: who bids %(high)s?", number="{number}", **says),
        "high": _("%(name)s bids %(high)s. %(leader)s leads.", **says),
        "low": _("%(low)s. %(leader)s leads.", **says),
        "begin": _("Tap who bids. After play, tap the tricks of the side that took most."),
        "duties": _(
            "%(shuffler)s shuffles, %(cutter)s cuts and %(dealer)s deals.",
            shuffler="{shuffler}",
            cutter="{cutter}",
            dealer="{dealer}",
        ),
    }
