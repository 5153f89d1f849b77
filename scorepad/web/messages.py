"""Errors in words that name the cause, for pages and commands alike."""

from scorepad.pad import hooks
from scorepad.pad.db.faults import Unavailable, WhyUnavailable
from scorepad.pad.logic.errors import Refused
from scorepad.web.language import _
from scorepad.web.words.refusals import why_refused
from scorepad.whist.deal import Impossible
from scorepad.whist.house import BadRules


def message_for(error: Refused | Impossible | BadRules | Unavailable) -> str:
    if isinstance(error, Unavailable):
        return _why_unavailable(error.fault)
    if isinstance(error, Refused):
        return why_refused(error) or hooks.drives.refusal(error)
    return why_refused(error)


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
