"""Why an action on a drive is refused, in words."""

from scorepad.pad.logic import limits
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.web.language import _


def drive_refusal(refused: Refused) -> str:
    said = dict.fromkeys(("name", "other", "number", "card", "hand", "table"), "") | refused.details
    return {
        WhyRefused.NO_SUCH_DRIVE: _("This pad has no such drive."),
        WhyRefused.NO_SUCH_TABLE: _(
            "This link opens no table. It may be cut short or replaced. Ask the organiser."
        ),
        WhyRefused.NO_SUCH_HAND: _("Hand %(hand)s is not played at table %(table)s.", **said),
        WhyRefused.HAND_NOT_IN_DRIVE: _("This drive has no hand %(hand)s.", **said),
        WhyRefused.NO_SUCH_CARD: _("This drive has no card %(card)s.", **said),
        WhyRefused.NOT_AT_THIS_TABLE: _(
            "That player has moved on. Scan the code on the new table to see the card."
        ),
        WhyRefused.TOO_FEW_FOR_A_DRIVE: _("A drive needs at least four players."),
        WhyRefused.TOO_MANY_FOR_A_DRIVE: _(
            "A drive holds at most %(most)s players at a time, and %(cards)s in all.",
            most=limits.DRIVE_PLAYERS,
            cards=limits.DRIVE_CARDS,
        ),
        WhyRefused.TOO_FEW_FOR_A_HAND: _(
            "Hand %(hand)s would have no full table. End the drive early instead.", **said
        ),
        WhyRefused.ODD_FOR_PAIRS: _(
            "Partners stay together in this movement, so it needs an even number of players, "
            "not %(number)s. Choose another movement, or find one more player.",
            **said,
        ),
        WhyRefused.ALREADY_IN_DRIVE: _(
            "%(name)s already has a card in this drive. If this is someone else, add an initial "
            "or a surname.",
            **said,
        ),
        WhyRefused.PLAYER_IN_DRIVE: _(
            "%(name)s has a card in a drive, and so cannot be removed.", **said
        ),
        WhyRefused.PLAYERS_IN_ONE_DRIVE: _(
            "%(name)s and %(other)s each had a card in the same drive, so they cannot be one "
            "player.",
            **said,
        ),
        WhyRefused.DRIVE_IS_ON_CARDS: _(
            "This drive is scored on cards. Write the tricks on your card."
        ),
        WhyRefused.HAND_ALREADY_IN: _(
            "Hand %(hand)s was already entered, with another result. That one stands.", **said
        ),
        WhyRefused.MAY_BE_THE_SAME_HAND: _(
            "The hand before has just been entered, with the same number of tricks."
        ),
        WhyRefused.HAND_IS_AHEAD: _("The other tables have not come near hand %(hand)s.", **said),
        WhyRefused.SEATS_HAVE_CHANGED: _(
            "The players in hand %(hand)s are no longer those whom the page named.", **said
        ),
        WhyRefused.TOO_LATE_TO_UNDO: _("Only the organiser can change hand %(hand)s now.", **said),
        WhyRefused.DRIVE_IS_STRUCK: _(
            "This drive is struck out. Ask the organiser for a new code."
        ),
        WhyRefused.PARTNERED_TWICE: _("%(name)s can have only one partner.", **said),
        WhyRefused.HAND_HAS_RESULTS: _(
            "Hand %(hand)s already has a result, so its players cannot be changed. Choose a "
            "later hand.",
            **said,
        ),
        WhyRefused.FEWER_HANDS_THAN_PLAYED: _(
            "Hand %(hand)s already has a result. To count fewer hands, end the drive early.", **said
        ),
        WhyRefused.MOVEMENT_IS_FIXED: _(
            "The movement cannot be changed once a hand has been played."
        ),
        WhyRefused.CANNOT_SWAP: _(
            "Choose two different players who both have a place in hand %(hand)s.", **said
        ),
        WhyRefused.TOO_MANY_STAY: _(
            "Two players stay at table %(table)s already, and the other two must be free to move.",
            **said,
        ),
        WhyRefused.TABLE_NOT_SEATED: _(
            "It is not known yet who sits at table %(table)s in hand %(hand)s. Try again when "
            "that table has entered its hand.",
            **said,
        ),
    }[refused.why]
