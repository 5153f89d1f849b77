"""A pad as CSV: a row for each deal, for each past rubber, or for each evening's totals."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from scorepad.files.formats.cells import HONOUR_COLUMNS, REVOKE_COLUMNS, TRICK_COLUMNS
from scorepad.files.formats.vocabulary import (
    DEALS_EXPORT,
    NORDIC_COLUMNS,
    RESULTS_EXPORT,
    Column,
)
from scorepad.pad.logic.facts import contract_facts
from scorepad.pad.logic.names import tidy
from scorepad.pad.logic.records import AnyRecord, PastResult, Rubber
from scorepad.web.language import alphabetical
from scorepad.web.words.csv_text import MARK, csv_lines, guard
from scorepad.whist.deal import Deal, Kind, parts
from scorepad.whist.rules import Rules


def write_csv(
    rubbers: Iterable[Rubber], separator: str = ",", played: Iterable[Rules] | None = None
) -> Iterator[str]:
    """Yield the CSV in pieces: the headings, and then one rubber at a time.

    Only a file with Nordic whist has the columns for it. `played` has the rules of all the
    rubbers, so that they need not be read before the headings can go out.
    """
    if played is None:
        rubbers = list(rubbers)
        played = [rubber.rules for rubber in rubbers]
    columns = [*DEALS_EXPORT, *(NORDIC_COLUMNS if any(rules.contracts for rules in played) else ())]
    yield MARK + csv_lines([columns], separator)
    for number, rubber in enumerate(rubbers, 1):
        names = {Column(seat): guard(player.name) for seat, player in rubber.seats.items()}
        head: dict[Column, object] = {
            Column.RUBBER: number,
            Column.DATE: rubber.evening.isoformat(),
            Column.RULES: rubber.rules.name,
        }
        head.update(names.items())
        note = _note(rubber)
        rows = []
        for entry, trump in zip(rubber.entries, _trumps(rubber), strict=True):
            row = head | _cells(entry.deal)
            row |= {
                Column.DEALER: entry.dealer,
                Column.TRUMP: trump,
                Column.RUBBER_NOTE: note,
            }
            rows.append(list(map(row.get, columns)))
            note = ""
        yield csv_lines(rows, separator)


def write_results(results: Iterable[PastResult], separator: str = ",") -> Iterator[str]:
    """Yield the past results that are rubbers, a row for each."""
    yield MARK + csv_lines([RESULTS_EXPORT], separator)
    for result in (each for each in results if each.is_rubber):
        names = (guard(player.name) for player in result.players)
        row = (result.evening, *names, result.scores[0][1], result.rules.name, _note(result))
        yield csv_lines([row], separator)


def write_evenings(results: Iterable[PastResult], separator: str = ",") -> Iterator[str]:
    """Yield the past results that are evenings' totals. One who was away has an empty cell."""
    evenings = [result for result in results if not result.is_rubber]
    names = {player.id: player.name for result in evenings for player in result.players}
    columns = sorted(names, key=lambda player_id: alphabetical(names[player_id]))
    headings = ("date", "rules", "note", *(guard(names[player_id]) for player_id in columns))
    yield MARK + csv_lines([headings], separator)
    for result in evenings:
        points = {player.id: won for player, won in result.scores}
        row = (result.evening, result.rules.name, _note(result), *map(points.get, columns))
        yield csv_lines([row], separator)


def _trumps(rubber: Rubber) -> list[str | None]:
    """Only an order of trumps needs the rubber to be scored."""
    if rubber.rules.trumps:
        return ["none" if line.no_trumps else line.trump for line in rubber.lines]
    return [entry.trump for entry in rubber.entries]


def _note(played: AnyRecord) -> str:
    return guard(tidy(played.note))


@lru_cache(maxsize=1024)
def _cells(deal: Deal) -> dict[Column, object]:
    """The same few deals come again and again, so the cache saves a sixth of an export."""
    told = parts(deal)
    cells: dict[Column, object] = {Column.DEAL_KIND: "" if told.kind is Kind.PLAYED else told.kind}
    cells.update(zip(TRICK_COLUMNS, told.tricks or (), strict=False))
    cells.update(zip(HONOUR_COLUMNS, told.honours.held if told.honours else (), strict=False))
    cells.update(zip(REVOKE_COLUMNS, map(" ".join, told.revokes), strict=True))
    cells.update((Column(key), said) for key, said in contract_facts(told.contract).items())
    if told.scores:
        # The word "from" keeps a spreadsheet from taking "3-1" for a date.
        scores = " ".join(f"{ns}-{ew}" for ns, ew in told.scores)
        cells[Column.OPENING_SCORE] = f"from {scores}" + f" after {told.dealt}" * bool(told.dealt)
    return cells
