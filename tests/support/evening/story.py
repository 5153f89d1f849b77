"""An evening in words, for reading when it has failed."""

from scorepad.pad.logic.records import Change, Entry, Rubber
from scorepad.table.logic.overlap import AnotherDeal
from scorepad.table.logic.questions import Asking, Reply
from scorepad.table.logic.seating import Seating
from scorepad.table.logic.tap_kinds import HonoursHeld, Reversal, Tap, TrumpTurned
from scorepad.whist.deal import Misdeal, Played
from tests.support.evening.truth import TrueDeal


def told(evening):
    def words(value):
        match value:
            case list() | tuple():
                return " ".join(filter(None, map(words, value)))
            case Played(tricks, honours, revokes, contract):
                extras = filter(None, (honours, contract, any(revokes) and "revoke"))
                return "+".join((str(tricks), *extras))
            case Misdeal(dealt_again):
                return "again" if dealt_again else "misdeal"
            case TrueDeal():
                deal = words((value.deal, value.dealer, value.trump))
                return f"#{value.number} in rubber {value.rubber.id} is {deal}"
            case Entry():
                deal = words((value.deal, value.dealer[0].upper(), value.trump))
                return f"[{named(value.id)} {deal}]"
            case Rubber():
                in_hand = (value.dealer[0].upper(), value.trump, value.score.winner and "won")
                where = words((value.id, f"of {value.evening}", *value.seat_ids))
                return f"| rubber {where}: {words((value.entries, in_hand))}"
            case Tap(write, what):
                seen = f"{write.rubber_id}/{write.last_entry_id}"
                return f"{named(write.id)}: {words(what)}, seeing {seen}"
            case HonoursHeld(honours, had):
                return f"honours {honours} for {had}"
            case TrumpTurned(suit):
                return f"trump {suit}"
            case Reversal(event_id):
                return f"take back {event_id}"
            case Change():
                return words((value.action, value.entry))
            case Seating():
                return words((list(value.seats), value.dealer, value.rules.name))
            case Reply():
                each = [(k, v.answer, v.entry_id, v.rubber_id) for k, v in value.verdicts.items()]
                return words((value.answer, each))
            case AnotherDeal():
                rows = ["=".join(e.id for e in row if e) for row in value.overlap.rows()]
                gap = value.overlap.gap
                return words((value.write_id, "rows:", rows, "gap:", gap and (gap[0].id, gap[1])))
            case Asking():
                return value.write_id
        return str(value or "")

    def named(write_id):
        true = evening.meant.get(write_id)
        return f"{write_id}#{true.number}" if true else write_id

    return "\n".join(f"{at:%d %H:%M:%S} {words(line)}" for at, line in evening.story)
