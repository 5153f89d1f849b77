"""The words that all of a drive's pages and sheets share."""

from collections.abc import Iterable

from scorepad.drives.logic.records import Count, Setup
from scorepad.drives.rules.movement import Movement
from scorepad.drives.rules.ranking import Contest, Direction, Prize
from scorepad.web.language import _, ngettext
from scorepad.web.words.figures import listed
from scorepad.web.words.rules_words import trump_name
from scorepad.whist.house import trumps_in_order

MOST_NAMED = 8


def tricks(halves: int) -> str:
    """A score in half tricks as it is written on a card: "84" or "84½"."""
    whole, half = divmod(abs(halves), 2)
    return ("−" if halves < 0 else "") + (str(whole) if whole or not half else "") + "½" * half


def title(name: str) -> str:
    return name or _("Whist drive")


def card_name(card: int) -> str:
    return _("Card %(number)s", number=card)


def movement_name(movement: Movement) -> str:
    return {
        Movement.WINNERS: _("The winners move"),
        Movement.LOSERS: _("The losers move"),
        Movement.PAIRS: _("Fixed partners"),
        Movement.COMPASS: _("East–West move"),
    }[movement]


def movement_sentence(movement: Movement) -> str:
    return {
        Movement.WINNERS: _(
            "The winners part: one goes a table up, and one a table down. The losers stay and "
            "become opponents."
        ),
        Movement.LOSERS: _(
            "The losers part: one goes a table up, and one a table down. The winners stay and "
            "become opponents."
        ),
        Movement.PAIRS: _("Partners stay together all evening. The winners go a table up."),
        Movement.COMPASS: _("North and South stay all evening. East and West go a table up."),
    }[movement]


def direction_name(direction: Direction) -> str:
    return _("Up players") if direction is Direction.UP else _("Down players")


def order_of_trumps(letters: str) -> str:
    return ", ".join(trump_name(trump).lower() for trump in trumps_in_order(letters)).capitalize()


def length(setup: Setup) -> str:
    if not 0 < setup.break_after < setup.hands:
        return ngettext("%(num)s hand", "%(num)s hands", setup.hands)
    return _(
        "%(hands)s hands, with a break after %(half)s", hands=setup.hands, half=setup.break_after
    )


def count_name(count: Count) -> str:
    return _("Totals at the break") if count is Count.BREAK else _("Totals at the end")


def contest_name(contest: Contest) -> str:
    return {
        Contest.HIGHEST: _("Highest total"),
        Contest.FIRST_HALF: _("Best first half"),
        Contest.SECOND_HALF: _("Best second half"),
        Contest.LOWEST: _("Lowest total"),
    }[contest]


def prize_name(prize: Prize) -> str:
    name = contest_name(prize.contest)
    if prize.contest is Contest.HIGHEST:
        first_three = (_("First prize"), _("Second prize"), _("Third prize"))
        later = _("Prize number %(place)s", place=prize.place)
        name = first_three[prize.place - 1] if prize.place <= len(first_three) else later
    return f"{name} · {direction_name(prize.direction)}" if prize.direction else name


def tables(numbers: Iterable[int]) -> str:
    """Such as "table 2" or "tables 2 and 5", to stand inside a sentence. Many are only counted."""
    in_order = sorted(set(numbers))
    if len(in_order) > MOST_NAMED:
        return _("%(number)s tables", number=len(in_order))
    return ngettext(
        "table %(numbers)s", "tables %(numbers)s", len(in_order), numbers=listed(map(str, in_order))
    )
