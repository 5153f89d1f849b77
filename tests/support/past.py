"""Past results in one line: "Anna Calle Bo David 7", or "Anna=5 Bo=-5" for an evening's totals."""

from scorepad.pad.records import PastResult, rubber_scores
from scorepad.pad.writes import Write
from scorepad.storage.writing import drafting
from scorepad.whist.rules import SHORT


def add_past(database, pad, evening, words, *, rules=SHORT):
    def add():
        if is_rubber := "=" not in words:
            *names, points = words.split()
            four = draft.players_named(names)
            scores = rubber_scores(four[:2], four[2:], int(points))
        else:
            names, points = zip(*(word.split("=") for word in words.split()), strict=True)
            scores = tuple(zip(draft.players_named(names), map(int, points), strict=True))
        result_id = max(draft.past_results(), default=0) + 1
        return draft.put_result(PastResult(result_id, evening, scores, is_rubber, rules))

    with drafting(database, pad) as draft:
        return draft.once(Write(), "test result", add)
