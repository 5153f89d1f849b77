"""The things done to a rubber, in words: what Undo and Redo would take back, and what they did."""

from scorepad.pad.logic.journal import Journal
from scorepad.pad.logic.records import Event, EventKind, Rubber
from scorepad.web.language import _
from scorepad.web.words import words
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Honours, honours_in, is_from_paper


def kind_name(kind: EventKind, number: object = "") -> str:
    """Two or three words that fit on the Undo button."""
    return {
        EventKind.DEAL: _("deal %(number)s", number=number),
        EventKind.HONOURS: _("the honours"),
        EventKind.NOTED_HONOURS: _("the honours"),
        EventKind.TRUMP: _("the trump"),
        EventKind.BID: _("the bid"),
        EventKind.DEALER: _("the dealer"),
        EventKind.SEATS: _("the seats"),
        EventKind.RULES: _("the rules"),
        EventKind.NOTE_OR_DATE: _("note or date"),
        EventKind.START: _("the new rubber"),
        EventKind.PLAY_ON: _("“Play on”"),
        EventKind.FINISH: _("“Finish”"),
        EventKind.STRIKE: _("“Strike out”"),
        EventKind.RESTORE: _("“Restore”"),
        EventKind.MOVE: _("the move"),
    }.get(kind) or _("the correction")


def name(journal: Journal, event: Event) -> str:
    """A few words for what was first done. An Undo has the name of what it took back."""
    first = journal.original(event)
    entry = next((step.change.entry for step in journal.steps(first)), None)
    if entry and is_from_paper(entry.deal):
        return _("the paper score")
    if first.kind is EventKind.SEATS and not first.alters("seats"):
        return _what_the_seats_form_altered(first)
    earlier = [line for line in journal.rubber.lines if entry and line.entry.place < entry.place]
    return kind_name(first.kind, earlier[-1].next_number if earlier else 1)


def _what_the_seats_form_altered(event: Event) -> str:
    if event.alters("rules") or event.alters("dealer"):
        return kind_name(EventKind.RULES if event.alters("rules") else EventKind.DEALER)
    is_name = any(key.startswith("name") for key in event.altered or ())
    return _("the name") if is_name else _("who is here")


def describe(journal: Journal, event: Event, sides: words.Sides) -> str:
    """A sentence for what was first done."""
    first = journal.original(event)
    deal = next((step.change.entry.deal for step in journal.steps(first)), None)
    became = {key: after for key, (_before, after) in (first.altered or {}).items()}
    if deal and first.kind is EventKind.DEAL:
        return words.describe(deal, sides)
    if deal and first.kind is EventKind.HONOURS:
        return words.describe_honours(honours_in(deal), sides)
    if deal and first.kind is EventKind.CORRECTION and event in journal.done:
        return words.describe_step(journal.steps(first)[0], journal.rubber, sides)
    if deal and first.kind is EventKind.CORRECTION:
        return _("the correction (%(what)s)", what=words.describe(deal, sides).rstrip("."))
    if first.kind is EventKind.NOTED_HONOURS and became.get("honours"):
        return words.describe_honours(Honours(became["honours"]), sides)
    if first.kind is EventKind.TRUMP and became.get("trump"):
        return words.trump_sentence(Suit(became["trump"]))
    return name(journal, first) + "."


def took_back(what: str) -> str:
    return _("Took back: %(what)s", what=what)


def last_done(rubber: Rubber, sides: words.Sides) -> str:
    """Tell someone whose page was out of date what has happened last."""
    journal = Journal(rubber)
    if journal.to_redo:
        return took_back(describe(journal, journal.to_redo, sides))
    last = journal.to_undo
    if last and journal.original(last).kind is EventKind.CORRECTION:
        return describe(journal, last, sides)
    return _("Last entered: %(what)s", what=describe(journal, last, sides)) if last else ""
