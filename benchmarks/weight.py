"""The bytes of a first visit to the table screen, and of each later tap."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from benchmarks import pads, servers
from benchmarks.browser import first_visit, tap_rubber
from benchmarks.client import require
from benchmarks.play import DEALS_PER_RUBBER
from benchmarks.relay import Exchange, relay
from benchmarks.report import Row
from benchmarks.sizes import Sizes
from scorepad.pad.contents import Contents
from scorepad.whist.deal import with_contract
from scorepad.whist.house import read_rules
from scorepad.whist.rules import GAMES, Rules

_MOST_FOR_VISIT = 30_000
_MOST_FOR_TAP = 4000
_HOUSE_RULES = ("long game=100 games=3 trumps=hcdsn", "short deals=12 trumps=hcdsn")


def measure(folder: Path, _sizes: Sizes) -> Iterator[Row]:
    nearly_won, new = pads.store(folder, pads.history(DEALS_PER_RUBBER - 1), pads.history(0))
    visit: list[Exchange] = []
    play: list[Exchange] = []
    with servers.scorepad(folder) as server:
        with relay(server.port, visit) as port, first_visit(port, nearly_won) as page:
            # A browser fetches the icon when it has nothing else to do.
            page.wait_for_timeout(1000)
        with relay(server.port, play) as port, first_visit(port, new) as page:
            taps = len(list(tap_rubber(page)))
    files = [each for each in visit if not each.path.endswith("/revision")]
    posts = [each for each in play if each.method == "POST"]
    require(all(each.status == 200 for each in files + posts), "every answer to be 200")
    require(len(posts) == taps, "one request for each tap")

    answered, asked = sum(each.answered for each in files), sum(each.asked for each in files)
    yield Row(
        "First visit to the table screen, as sent",
        f"{_kb(answered)} in {len(files)} answers (their requests: {_kb(asked)})",
        f"at most {_MOST_FOR_VISIT // 1000} kB",
        answered <= _MOST_FOR_VISIT,
    )
    *others, last = sorted(posts, key=lambda each: each.asked + each.answered)
    yield Row(
        "The largest later tap, request and answer",
        f"{_kb(last.asked + last.answered)} ({_kb(last.asked)} + {_kb(last.answered)}); "
        f"the smallest {_kb(others[0].asked + others[0].answered)}",
        f"at most {_MOST_FOR_TAP // 1000} kB",
        last.asked + last.answered <= _MOST_FOR_TAP,
    )
    yield _other_games(folder)


def _other_games(folder: Path) -> Row:
    games = [*list(GAMES.values())[1:], *map(read_rules, _HOUSE_RULES)]
    links, sizes = pads.store(folder, *map(_nine_deals_of, games)), {}
    with servers.scorepad(folder) as server:
        for rules, link in zip(games, links, strict=True):
            visit: list[Exchange] = []
            with relay(server.port, visit) as port, first_visit(port, link) as page:
                page.wait_for_timeout(1000)
            files = [each for each in visit if not each.path.endswith("/revision")]
            require(all(each.status == 200 for each in files), "every answer to be 200")
            sizes[rules.name] = sum(each.answered for each in files)
    name = max(sizes, key=sizes.__getitem__)
    return Row(
        f"The heaviest first visit among {len(games)} other games and house rules",
        f"{_kb(sizes[name])} (`{name}`)",
        f"at most {_MOST_FOR_VISIT // 1000} kB",
        sizes[name] <= _MOST_FOR_VISIT,
    )


def _nine_deals_of(rules: Rules) -> Contents:
    contents = pads.history(DEALS_PER_RUBBER - 1)
    (rubber,) = contents.rubbers
    changes = []
    for change, contract in zip(rubber.changes, cycle(rules.contracts or [None])):
        entry = replace(change.entry, deal=with_contract(change.entry.deal, contract))
        changes.append(replace(change, entry=entry))
    return replace(contents, rubbers=[replace(rubber, rules=rules, changes=tuple(changes))])


def _kb(size: int) -> str:
    return f"{size / 1000:.2f} kB"
