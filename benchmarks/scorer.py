"""The scorer at one table: the forms that they send, and the score that must come back."""

import json
import re
from typing import Any

from benchmarks.client import require
from benchmarks.play import DEALS_PER_RUBBER, rubber_of_ten
from scorepad.storage.writing import new_id
from scorepad.whist.rubber import score_rubber
from scorepad.whist.rules import SHORT

_STATE = re.compile(r"data-state>(.*?)</script>")
_POINTS = re.compile(r'data-show="points-\w+">(\d+)<')


def token_in(page: str) -> str:
    return str(re.findall(r'name="csrf_token"[^>]* value="([^"]+)"', page)[0])


def revision_in(screen: str) -> int:
    return int(_state_in(screen)["revision"])


def _state_in(screen: str) -> Any:
    found = _STATE.findall(screen)
    require(found, "the table screen")
    return json.loads(found[0])


class Scorer:
    """Takes over a table screen whose rubber, if begun, is the first of `rubber_of_ten`."""

    def __init__(self, page: str) -> None:
        self._token, self._rubbers = token_in(page), 0
        self._state = _state_in(page)
        self.played = len(self._state["lines"])

    @property
    def revision(self) -> int:
        return int(self._state["revision"])

    @property
    def rubber_is_won(self) -> bool:
        return self.played == DEALS_PER_RUBBER

    def deal(self) -> dict[str, object]:
        deal = rubber_of_ten(self._rubbers)[self.played]
        self.played += 1
        return {"tricks": deal.ns_tricks, "waited": 2, **self._sender()}

    def next_rubber(self) -> dict[str, object]:
        self._rubbers, self.played = self._rubbers + 1, 0
        return {"next": "same", **self._sender()}

    def read(self, screen: str) -> None:
        points = score_rubber(rubber_of_ten(self._rubbers)[: self.played], SHORT).points
        require(_POINTS.findall(screen) == [str(points.ns), str(points.ew)], f"the score {points}")
        self._state = _state_in(screen)
        require(len(self._state["lines"]) == self.played, f"{self.played} deals on the screen")

    def _sender(self) -> dict[str, object]:
        lines = self._state["lines"]
        return {
            "rubber": self._state["rubber"],
            "seen": lines[-1]["id"] if lines else "",
            "write": new_id(),
            "csrf_token": self._token,
        }
