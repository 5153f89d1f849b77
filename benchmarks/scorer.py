"""The scorer at one table: the taps that they send, and what must come back."""

import json
import re
from typing import Any

from benchmarks.client import require
from benchmarks.play import DEALS_PER_RUBBER, asks_for_honours, on_the_board, rubber_of_ten
from scorepad.pad.writes import new_id
from scorepad.whist.deal import Played

_STATE = re.compile(r"data-state>(.*?)</script>")
_POINTS = re.compile(r'data-show="points-\w+">(\d+)<')


def token_in(page: str) -> str:
    return str(re.findall(r'name="csrf_token"[^>]* value="([^"]+)"', page)[0])


def revision_in(answer: str) -> int:
    return int(state_in(answer)["revision"])


def state_in(answer: str) -> Any:
    """The table's state, which the script gets alone and a page holds."""
    found = [answer] if answer.startswith("{") else _STATE.findall(answer)
    require(found, "the table's state")
    return json.loads(found[0])


class Scorer:
    """Takes over a table screen whose rubber, if begun, is the first of `rubber_of_ten`."""

    def __init__(self, page: str, *, script: bool = True) -> None:
        self._token, self._rubbers, self._script = token_in(page), 0, script
        self._state = state_in(page)
        self.played = len(self._state["lines"])
        self._is_open = False

    @property
    def revision(self) -> int:
        return int(self._state["revision"])

    @property
    def rubber_is_won(self) -> bool:
        return self.played == DEALS_PER_RUBBER

    @property
    def is_asked(self) -> bool:
        """Whether the screen is asking for the honours of the deal just tapped."""
        return self._is_open and asks_for_honours(self._deals)

    def deal(self) -> dict[str, object]:
        self.played, self._is_open = self.played + 1, True
        return {"tricks": self._deals[-1].ns_tricks, **self._sender()}

    def no_honours(self) -> dict[str, object]:
        self._is_open = False
        return {"honours": "none", "had": "", "named": 1, **self._sender()}

    def another_trump(self) -> dict[str, object]:
        return {
            "trump": "clubs" if self._state["trump"] == "hearts" else "hearts",
            **self._sender(),
        }

    def next_rubber(self) -> dict[str, object]:
        self._rubbers, self.played, self._is_open = self._rubbers + 1, 0, False
        return {"next": "same", "saw-won": "True", **self._sender()}

    def read(self, answer: str) -> None:
        """Check the answer to the last tap: the state for the script, or else the page."""
        before, state = self.revision, state_in(answer)
        if added := state.get("newDeal"):
            state["lines"] = [*self._state["lines"], added["line"]]
        self._state, lines = state, state["lines"]
        require(self.revision > before and not state["problem"], "the tap to be stored")
        tricks = [deal.ns_tricks for deal in self._deals]
        require([line["tricks"] for line in lines] == tricks, f"the tricks {tricks}")
        is_open = bool(lines and lines[-1].get("open"))
        require(is_open == self._is_open, "the honours to be open until they are answered")
        if self._script:
            require(answer.startswith("{"), "the state alone")
            require(("evening" in state) == (not lines), "the evening only with a new rubber")
        else:
            points = on_the_board(self._deals)
            require(_POINTS.findall(answer) == list(map(str, points)), f"the score {points}")

    @property
    def _deals(self) -> tuple[Played, ...]:
        return rubber_of_ten(self._rubbers)[: self.played]

    def _sender(self) -> dict[str, object]:
        lines = self._state["lines"]
        return {
            "rubber": self._state["rubber"],
            "seen": lines[-1]["id"] if lines else "",
            "write": new_id(),
            "csrf_token": self._token,
            **({"waited": 2, "has": self.revision} if self._script else {}),
        }
