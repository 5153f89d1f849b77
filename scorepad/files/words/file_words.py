"""A spreadsheet's columns and the words in its cells, in the page's language."""

from scorepad.files.formats.layouts import Shape
from scorepad.files.formats.vocabulary import Column, Meaning, OtherColumn
from scorepad.web.language import _, pgettext


def cell_word(word: str) -> str:
    """A word that Scorepad writes in a cell, as the user would write it. Both can be read."""
    return {
        "spades": pgettext("in a cell", "spades"),
        "hearts": pgettext("in a cell", "hearts"),
        "diamonds": pgettext("in a cell", "diamonds"),
        "clubs": pgettext("in a cell", "clubs"),
        "take": pgettext("in a cell", "take"),
        "deduct": pgettext("in a cell", "deduct"),
        "add": pgettext("in a cell", "add"),
        "played": pgettext("in a cell", "played"),
        "misdeal": pgettext("in a cell", "misdeal"),
        "redeal": pgettext("in a cell", "redeal"),
        "call": pgettext("in a cell", "call"),
        "opening": pgettext("in a cell", "opening"),
        "short": pgettext("in a cell", "short"),
        "short-no-honours": pgettext("in a cell", "short-no-honours"),
        "long": pgettext("in a cell", "long"),
        "american": pgettext("in a cell", "american"),
        "norwegian": pgettext("in a cell", "norwegian"),
        "swedish": pgettext("in a cell", "swedish"),
        "high": pgettext("a bid", "high"),
        "low": pgettext("a bid", "low"),
    }.get(word, word)


def shape_name(shape: Shape) -> str:
    return {
        Shape.DEALS: _("One deal"),
        Shape.RUBBERS: _("One rubber"),
        Shape.EVENINGS: _("One evening"),
        Shape.PLAYERS: _("One player’s result"),
    }[shape]


def meaning_name(meaning: Meaning) -> str:
    """What a column holds, as a choice in a list. "We" are North and South."""
    names: dict[Meaning, str] = {
        Column.DATE: _("Date"),
        OtherColumn.YEAR: _("Year"),
        Column.RUBBER: _("Rubber’s number"),
        Column.NORTH: _("North (one of us)"),
        Column.SOUTH: _("South (one of us)"),
        Column.EAST: _("East (one of them)"),
        Column.WEST: _("West (one of them)"),
        Column.DEALER: _("Dealer"),
        Column.TRUMP: _("Trump"),
        Column.NS_TRICKS: _("Our tricks"),
        Column.EW_TRICKS: _("Their tricks"),
        Column.NS_HONOUR_CARDS: _("Our honour cards, 0 to 4"),
        Column.EW_HONOUR_CARDS: _("Their honour cards, 0 to 4"),
        Column.NS_REVOKES: _("Penalties for our revokes"),
        Column.EW_REVOKES: _("Penalties for their revokes"),
        Column.RULES: _("Rules"),
        Column.DEAL_KIND: _("Kind of deal"),
        Column.OPENING_SCORE: _("Score from paper"),
        Column.RUBBER_NOTE: _("Note"),
        OtherColumn.CONTRACT: _("Contract"),
        OtherColumn.BIDDER: _("The side that bid"),
        OtherColumn.WINNER_1: _("One winner"),
        OtherColumn.WINNER_2: _("The other winner"),
        OtherColumn.WINNERS: _("Both winners"),
        OtherColumn.LOSER_1: _("One loser"),
        OtherColumn.LOSER_2: _("The other loser"),
        OtherColumn.LOSERS: _("Both losers"),
        OtherColumn.POINTS: _("Points won"),
        OtherColumn.NAME: _("The player’s name"),
        OtherColumn.PLAYER: _("This player’s points"),
    }
    return names.get(meaning, meaning)
