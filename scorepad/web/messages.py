"""Errors in words that name the cause, for pages and commands alike."""

from scorepad.pad import hooks
from scorepad.pad.db.faults import Unavailable, WhyUnavailable
from scorepad.pad.logic import limits
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.web.language import _
from scorepad.web.words.rules_words import flaw_message, rules_problem
from scorepad.whist.deal import Impossible
from scorepad.whist.house import BadRules


def message_for(error: Refused | Impossible | BadRules | Unavailable) -> str:
    if isinstance(error, BadRules):
        return rules_problem(error)
    if isinstance(error, Refused):
        return _refusal(error)
    return (
        flaw_message(error.flaw) if isinstance(error, Impossible) else _why_unavailable(error.fault)
    )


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
            return hooks.drives.refusal(refused)


def _why_unavailable(fault: WhyUnavailable) -> str:
    return {
        WhyUnavailable.FULL: _("The disk that Scorepad saves to is full. Free some space on it."),
        WhyUnavailable.LOCKED: _(
            "Another program is holding Scorepad’s database. Close that program."
        ),
        WhyUnavailable.DAMAGED: _(
            "Scorepad’s database is damaged, and has been left as it is. Restore a backup."
        ),
        WhyUnavailable.UNWRITABLE: _("Scorepad cannot write to its data folder."),
        WhyUnavailable.UNREACHABLE: _("Scorepad cannot reach its database just now."),
        WhyUnavailable.NEWER_RELEASE: _(
            "The database comes from a newer Scorepad, and has been left as it is. "
            "Upgrade Scorepad to open it."
        ),
    }[fault]
