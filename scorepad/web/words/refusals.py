"""Why an action is refused, in words that name the cause. A drive words its own reasons."""

from collections.abc import Mapping
from datetime import date

from scorepad.pad.logic import limits
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.web.language import _
from scorepad.web.words import words
from scorepad.web.words.rules_words import rules_problem
from scorepad.whist.deal import Impossible, WhyImpossible
from scorepad.whist.house import BadRules
from scorepad.whist.seats import Side


def why_refused(error: Refused | Impossible | BadRules) -> str:
    """It is empty for a reason that only a drive has."""
    if isinstance(error, BadRules):
        return rules_problem(error)
    return _refusal(error) if isinstance(error, Refused) else flaw_message(error.flaw)


def _refusal(refused: Refused) -> str:
    """A refusal in words. One about a player carries `name`, and one about two also `other`."""
    name, other = refused.details.get("name"), refused.details.get("other")
    match refused.why:
        case WhyRefused.NO_SUCH_PAD:
            return _(
                "This link opens no pad. It may be cut short or replaced, or the pad may be "
                "deleted. Ask the scorer for the link."
            )
        case WhyRefused.NO_SUCH_RUBBER:
            return _("This pad has no such rubber.")
        case WhyRefused.NO_SUCH_DEAL:
            return _("That deal is no longer in the rubber.")
        case WhyRefused.NO_SUCH_PLAYER:
            return _("That player is no longer in this pad.")
        case WhyRefused.NAME_EMPTY:
            return _("Write the player’s name.")
        case WhyRefused.NAME_TOO_LONG:
            return _("A name can have at most %(most)s letters.", most=limits.NAME_LENGTH)
        case WhyRefused.NAME_TAKEN:
            return _(
                "There is already a player called %(name)s. Add an initial or a surname to tell "
                "the two apart.",
                name=name,
            )
        case WhyRefused.SEATED_TWICE:
            return _("The same player has two seats. Choose four different players.")
        case WhyRefused.PLAYER_HAS_PLAYED:
            return _("%(name)s has a seat in a rubber, and so cannot be removed.", name=name)
        case WhyRefused.PLAYERS_SAT_TOGETHER if "evening" in refused.details:
            return _played_together(refused.details)
        case WhyRefused.PLAYERS_SAT_TOGETHER:
            return _(
                "%(name)s and %(other)s sat in the same rubber, so they cannot be one player.",
                name=name,
                other=other,
            )
        case WhyRefused.TOO_MANY_PLAYERS:
            return _("A pad holds at most %(most)s players.", most=limits.PLAYERS)
        case WhyRefused.TOO_MANY_AT_TABLE:
            return _("A table holds six: four who play and at most two who wait.")
        case WhyRefused.TOO_MANY_DEALS:
            return _(
                "A rubber holds at most %(most)s deals. Start a new rubber.",
                most=limits.DEALS_PER_RUBBER,
            )
        case WhyRefused.TOO_MANY_CHANGES:
            return _("This rubber cannot hold more corrections. Start a new rubber.")
        case WhyRefused.TOO_MANY_PADS:
            return _("Too many pads have been started from here in an hour. Try again later.")
        case WhyRefused.WRONG_CODE:
            return _("That is not the code for new pads. Ask whoever runs this Scorepad for it.")
        case WhyRefused.RULES_ARE_FIXED:
            return _("The rules of a rubber that has begun are changed on a page of their own.")
        case WhyRefused.RUBBER_ALREADY_STARTED:
            return _("Another rubber has already been started. No second one was added.")
        case WhyRefused.RUBBER_IS_STRUCK:
            return _("That rubber is struck out. Restore it in the history first.")
        case WhyRefused.TOO_FEW_AT_TABLE:
            return _("Tick at least four players who are here tonight.")
        case WhyRefused.NO_SUCH_RESULT:
            return _("This pad has no such result.")
        case WhyRefused.NAMED_TWICE:
            return _("%(name)s is named twice. Name each player once.", name=name)
        case WhyRefused.TOO_FEW_TOTALS:
            return _("Write the points of at least one player.")
        case WhyRefused.TOO_MANY_TOTALS:
            return _("An evening holds at most %(most)s players.", most=limits.PLAYERS_PER_EVENING)
        case WhyRefused.PLAYER_IS_SEATED:
            return _(
                "%(name)s has a seat at the table, and so cannot be retired. Give the seat to "
                "someone else first.",
                name=name,
            )
        case WhyRefused.ALREADY_TAKEN_BACK:
            return _("Another phone has already taken that back, so nothing more was done.")
        case WhyRefused.CHANGED_MEANWHILE:
            return _("The score changed before your tap arrived, so nothing was done. Look again.")
        case _:
            return ""


def flaw_message(flaw: WhyImpossible) -> str:
    return {
        WhyImpossible.TRICKS_OUT_OF_RANGE: _("A deal has 13 tricks, so a side takes from 0 to 13."),
        WhyImpossible.HONOURS_OUT_OF_RANGE: _("There are 4 honours, so a side holds from 0 to 4."),
        WhyImpossible.PENALTY_NOT_IN_RULES: _("These rules do not have that penalty for a revoke."),
        WhyImpossible.CALL_NOT_IN_RULES: _(
            "Honours can be called only in long whist, played to a target with full honours."
        ),
        WhyImpossible.CONTRACT_MISSING: _(
            "A deal of Nordic whist needs its contract: who bid, or that nobody did."
        ),
        WhyImpossible.CONTRACT_NOT_IN_RULES: _("Only Nordic whist has bids and contracts."),
        WhyImpossible.HONOURS_NOT_IN_RULES: _("Nordic whist has no honours."),
        WhyImpossible.OPENING_DEALS_OUT_OF_RANGE: _(
            "Say how many deals were played on paper: at least one, and no more than the game has."
        ),
        WhyImpossible.OPENING_GAME_NOT_IN_RULES: _(
            "These rules have no target, so a score from paper is just the two totals."
        ),
        WhyImpossible.OPENING_NOT_FIRST: _(
            "A score from paper must come before the rubber’s deals."
        ),
        WhyImpossible.OPENING_GAME_NOT_WON: _(
            "In a finished game one side has the points for game, and the other has fewer."
        ),
        WhyImpossible.OPENING_POINTS_OUT_OF_RANGE: _(
            "In the game still being played, both sides have fewer points than game. "
            "A score can be below zero only where the rules take points away."
        ),
        WhyImpossible.OPENING_AFTER_RUBBER_WON: _(
            "The rubber was won before the last of those scores."
        ),
    }[flaw]


def _played_together(details: Mapping[str, str | int]) -> str:
    says = {**details, "date": words.short_date(date.fromisoformat(str(details["evening"])))}
    if Side.NS not in details:
        return _(
            "%(name)s and %(other)s both have a total for %(date)s, so they cannot be one player. "
            "If those totals are wrong, correct them or strike them out first.",
            **says,
        )
    return _(
        "%(name)s and %(other)s sat in the same rubber, so they cannot be one player. It was "
        "%(ns)s against %(ew)s, on %(date)s. If it is wrong, correct it or strike it out first.",
        **says,
    )
