"""A pad as CSV or JSON."""

from collections.abc import Callable, Iterable, Iterator

from flask import Response

from scorepad.exchange.csv_out import write_csv, write_evenings, write_results
from scorepad.exchange.json_out import write_pad
from scorepad.pad.records import PastResult
from scorepad.reports.drive.as_csv import write_drives
from scorepad.reports.drive.view import DriveView
from scorepad.stopping import while_wanted
from scorepad.storage.at_table import read_players
from scorepad.storage.drive_exports import read_named_halls
from scorepad.storage.reading import Selection, read_rubbers, read_rules_played
from scorepad.storage.results import read_past_results
from scorepad.web.core.heavy import streamed
from scorepad.web.core.link import current_pad, database, viewable
from scorepad.web.records.download import asked_separator, csv_file, json_file
from scorepad.web.records.workload import (
    seconds_to_export_deals,
    seconds_to_export_drives,
    seconds_to_export_pad,
    seconds_to_export_results,
)


@viewable
def deals_csv() -> Response:
    pad, separator = current_pad(), asked_separator()

    def text() -> Iterator[str]:
        played = read_rules_played(database(), pad)
        return write_csv(read_rubbers(database(), pad), separator, played)

    return csv_file(streamed(text, seconds_to_export_deals()), _name())


@viewable
def results_csv() -> Response:
    return csv_file(_past_results(write_results), _name("results"))


@viewable
def evenings_csv() -> Response:
    return csv_file(_past_results(write_evenings), _name("evenings"))


@viewable
def drives_csv() -> Response:
    pad, separator = current_pad(), asked_separator()

    def text() -> Iterator[str]:
        every = (DriveView(*each) for each in while_wanted(read_named_halls(database(), pad)))
        return write_drives([view for view in every if not view.drive.struck], separator)

    return csv_file(streamed(text, seconds_to_export_drives()), _name("drives"))


@viewable
def pad_json() -> Response:
    pad = current_pad()

    def text() -> Iterator[str]:
        rubbers = read_rubbers(database(), pad, Selection(struck=True, empty=True))
        past_results = read_past_results(database(), pad, Selection(struck=True))
        players, drives = read_players(database(), pad).values(), read_named_halls(database(), pad)
        return write_pad(pad, players, rubbers, past_results, drives)

    return json_file(streamed(text, seconds_to_export_pad()), _name())


def _past_results(write: Callable[[list[PastResult], str], Iterator[str]]) -> Iterable[str]:
    separator = asked_separator()
    return streamed(
        lambda: write(read_past_results(database(), current_pad()), separator),
        seconds_to_export_results(),
    )


def _name(*kind: str) -> list[str]:
    return ["whist", *kind, current_pad().evening.isoformat()]
