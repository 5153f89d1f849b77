"""A spreadsheet's columns and the words in its cells, in the page's language."""

from scorepad.files.formats.vocabulary import Column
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


def column_names() -> dict[str, str]:
    """What a column can hold, as the choices in a list. "We" are North and South."""
    return {
        "": _("Do not read it"),
        Column.DATE: _("Date"),
        Column.YEAR: _("Year"),
        Column.PLAYER: _("This player’s points"),
        Column.NAME: _("The player’s name"),
        Column.POINTS: _("Points won"),
        Column.WINNERS: _("Both winners, or their side"),
        Column.LOSERS: _("Both losers"),
        Column.WINNER_1: _("One winner"),
        Column.WINNER_2: _("The other winner"),
        Column.LOSER_1: _("One loser"),
        Column.LOSER_2: _("The other loser"),
        Column.NORTH: _("North (one of us)"),
        Column.SOUTH: _("South (one of us)"),
        Column.EAST: _("East (one of them)"),
        Column.WEST: _("West (one of them)"),
        Column.NS_TRICKS: _("Our tricks"),
        Column.EW_TRICKS: _("Their tricks"),
        Column.NS_HONOUR_CARDS: _("Our honour cards, 0 to 4"),
        Column.EW_HONOUR_CARDS: _("Their honour cards, 0 to 4"),
        Column.RUBBER: _("Rubber’s number"),
        Column.RUBBER_NOTE: _("Note"),
        Column.RULES: _("Rules"),
        Column.DEALER: _("Dealer"),
        Column.TRUMP: _("Trump"),
        Column.NS_REVOKES: _("Penalties for our revokes"),
        Column.EW_REVOKES: _("Penalties for their revokes"),
        Column.DEAL_KIND: _("Kind of deal"),
        Column.OPENING_SCORE: _("Score from paper"),
        Column.CONTRACT: _("Contract"),
        Column.BIDDER: _("The side that bid"),
    }
