"""The taps at the table, as a phone sends them: one, or all that have waited for a connection.

They are carried out in order. If one needs a question, none is stored, and all come again with
the answer. One that is refused is left out, and the others are stored.
"""

from collections.abc import Sequence
from dataclasses import replace

from scorepad.pad.logic.draft import Draft
from scorepad.pad.logic.errors import Refused, Stale, WhyRefused
from scorepad.pad.logic.writes import Write, digest, unless_repeated
from scorepad.table.logic.questions import Answer, Asking
from scorepad.table.logic.tap_batch import TapBatch
from scorepad.table.logic.tap_kinds import Tap
from scorepad.whist.deal import Impossible

Refusals = list[tuple[Tap, Refused | Impossible]]
_TOO_LATE = (WhyRefused.CHANGED_MEANWHILE, WhyRefused.ALREADY_TAKEN_BACK)


def receive(draft: Draft, taps: Sequence[Tap]) -> Refusals:
    """Carry out one phone's taps. Returns those that were refused, or raises `Asking`."""
    new = [tap for tap in taps if not _is_repeated(draft, tap)]
    batch = TapBatch(draft, new)
    refusals: Refusals = []
    for index, tap in enumerate(new):
        try:
            _repeat_earlier_refusal(draft, tap)
            write, later = _in_its_place(draft, tap, refusals), new[index + 1 :]
            draft.apply_unless_duplicate(write, tap.fingerprint, batch.apply, tap, later)
        except (Asking, Refused, Impossible) as error:
            batch.skipped_ids.add(tap.id)
            if tap.id in batch.taken_back:
                draft.apply_unless_duplicate(tap.write, tap.fingerprint, _nothing)
            elif isinstance(error, Asking):
                error.write_id = tap.id
                raise
            else:
                refusals.append((tap, error))
                _remember_refusal(draft, tap, error)
    return refusals


def _in_its_place(draft: Draft, tap: Tap, refusals: Refusals) -> Write:
    """The tap's write, with the rubber and the entry that it follows as the pad knows them.

    A tap in a rubber that was started with no connection names that start, since its phone knew
    no id. A deal that was tapped after a refused one follows what that one followed.
    """
    write = tap.write
    for refused, _why in reversed(refusals):
        if tap.deal and refused.id == write.last_entry_id:
            write = replace(write, last_entry_id=refused.write.last_entry_id)
    rubber_id = draft.rubber_id_of(write.start_write_id) if write.start_write_id else None
    return replace(write, rubber_id=rubber_id) if rubber_id else replace(write, start_write_id="")


def _is_repeated(draft: Draft, tap: Tap) -> bool:
    """Has this tap been carried out before, with this answer or with another?

    A deal that was answered with "the same deal" was dropped. That answer alone can be withdrawn,
    as after Back, by sending the tap with another.
    """
    question, mark, answer = (draft.fingerprint_of(tap.id) or "").rpartition(";")
    is_dropped = tap.deal and answer == Answer.SAME
    if mark and tap.fingerprint.startswith(question + mark) and not is_dropped:
        return True
    return unless_repeated(tap.write, tap.fingerprint, draft.fingerprint_of) is None


def _refusal_id(tap: Tap) -> str:
    """The id under which a refusal of this tap is kept in the log of writes."""
    return digest("refused", tap.id, replace(tap, reply=None).fingerprint)


def _remember_refusal(draft: Draft, tap: Tap, error: Refused | Impossible) -> None:
    """Log that a tap came too late, so that it cannot act if it is sent again.

    Otherwise it would, once the pad had changed back to what its sender saw.
    """
    if isinstance(error, Refused) and error.why in _TOO_LATE:
        write = replace(tap.write, id=_refusal_id(tap))
        draft.apply_unless_duplicate(write, error.why.name, _nothing)


def _repeat_earlier_refusal(draft: Draft, tap: Tap) -> None:
    if why := draft.fingerprint_of(_refusal_id(tap)):
        raise Stale({}) if why == WhyRefused.CHANGED_MEANWHILE.name else Refused(WhyRefused[why])


def _nothing(_draft: Draft) -> None:
    """The action of a write that is only logged."""
