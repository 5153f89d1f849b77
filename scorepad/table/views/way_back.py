"""After a correction, one returns to where one came from: the table, or the evening's page.

A link from the history says so in its address, and each step hands that on.
"""

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorepad.web.link import current_pad, pad_rubber
from scorepad.web.tabs import current_tab


def handed_on() -> dict[str, str]:
    """What a step's links and forms must carry."""
    is_from_history = "from-history" in request.args or current_tab() == "history.index"
    return {"from-history": "1"} if is_from_history else {}


def put_in_link(endpoint: str, values: dict[str, object]) -> None:
    # The ledger makes its rows' addresses from that of the index, and adds this itself.
    if endpoint != "corrections.index":
        values.update(handed_on())


def after_correction(rubber_id: int) -> ResponseReturnValue:
    rubber = pad_rubber(rubber_id)
    if rubber.id == current_pad().current_rubber_id and not (handed_on() and rubber.entries):
        address = url_for("table.show")
    elif rubber.entries:
        address = url_for("history.evening", day=rubber.evening, _anchor=f"rubber-{rubber.id}")
    else:
        address = url_for("history.rubber", rubber_id=rubber.id)
    return redirect(address, 303)
