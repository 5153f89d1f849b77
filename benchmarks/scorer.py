"""The scorer at one table: the forms that they send, and the score that must come back."""

import json
import re

from benchmarks.client import require
from benchmarks.play import DEALS_PER_RUBBER, rubber_of_ten
from scorepad.storage.writing import new_id
from scorepad.whist.rubber import score_rubber
from scorepad.whist.rules import SHORT

_STATE = re.compile(r"data-state>(.*?)</script>")
_POINTS = re.compile(r'data-show="points-\w+">(\d+)<')


def token_in(page: str) -> str:
    return str(re.findall(r'name="csrf_token"[^>]* value="([^"]+)"', page)[0])


class Scorer:
    """Takes over a table screen whose rubber, if begun, is the first of `rubber_of_ten`."""

    def __init__(self, page: str) -> None:
        self._token, self._rubbers = token_in(page), 0
        self._state = json.loads(_STATE.findall(page)[0])
        self._played = len(self._state["lines"])

    @property
    def revision(self) -> str:
        return str(self._state["revision"])

    @property
    def rubber_is_won(self) -> bool:
        return self._played == DEALS_PER_RUBBER

    def deal(self) -> dict[str, object]:
        deal = rubber_of_ten(self._rubbers)[self._played]
        self._played += 1
        return {"tricks": deal.ns_tricks, "waited": 2, **self._sender()}

    def next_rubber(self) -> dict[str, object]:
        self._rubbers, self._played = self._rubbers + 1, 0
        return {"next": "same", **self._sender()}

    def read(self, screen: str) -> None:
        points = score_rubber(rubber_of_ten(self._rubbers)[: self._played], SHORT).points
        require(_POINTS.findall(screen) == [str(points.ns), str(points.ew)], f"the score {points}")
        self._state = json.loads(_STATE.findall(screen)[0])
        require(len(self._state["lines"]) == self._played, f"{self._played} deals on the screen")

    def _sender(self) -> dict[str, object]:
        lines = self._state["lines"]
        return {
            "rubber": self._state["rubber"],
            "seen": lines[-1]["id"] if lines else "",
            "write": new_id(),
            "csrf_token": self._token,
        }
