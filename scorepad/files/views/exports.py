"""A pad as CSV or JSON."""

from collections.abc import Callable, Iterable, Iterator

from flask import Blueprint, Response

from scorepad.drives.queries.drives import read_every_drive
from scorepad.drives.words.as_csv import write_drives
from scorepad.files.formats.csv_out import write_csv, write_evenings, write_results
from scorepad.files.formats.json_out import write_pad
from scorepad.pad.logic.records import PastResult
from scorepad.pad.queries.pads import read_players
from scorepad.pad.queries.results import read_past_results
from scorepad.pad.queries.rubbers import Selection, read_rubbers, read_rules_played
from scorepad.web.download import asked_separator, csv_file, json_file
from scorepad.web.link import PAD, current_pad, database, viewable
from scorepad.web.long_jobs import begin_long_job

pages = Blueprint("exports", __name__)


@pages.get(PAD + "/deals.csv")
@viewable
def deals_csv() -> Response:
    begin_long_job()
    pad, separator = current_pad(), asked_separator()
    played = read_rules_played(database(), pad)
    return csv_file(write_csv(read_rubbers(database(), pad), separator, played), _name())


@pages.get(PAD + "/results.csv")
@viewable
def results_csv() -> Response:
    begin_long_job()
    return csv_file(_past_results(write_results), _name("results"))


@pages.get(PAD + "/evenings.csv")
@viewable
def evenings_csv() -> Response:
    begin_long_job()
    return csv_file(_past_results(write_evenings), _name("evenings"))


@pages.get(PAD + "/drives.csv")
@viewable
def drives_csv() -> Response:
    begin_long_job()
    every = read_every_drive(database(), current_pad())
    standing = (view for view in every if not view.drive.struck)
    return csv_file(write_drives(standing, asked_separator()), _name("drives"))


@pages.get(PAD + "/pad.json")
@viewable
def pad_json() -> Response:
    begin_long_job()
    pad = current_pad()
    rubbers = read_rubbers(database(), pad, Selection(struck=True, empty=True))
    past_results = read_past_results(database(), pad, Selection(struck=True))
    players = read_players(database(), pad).values()
    drives = ((each.state, each.player_names) for each in read_every_drive(database(), pad))
    return json_file(write_pad(pad, players, rubbers, past_results, drives), _name())


def _past_results(write: Callable[[list[PastResult], str], Iterator[str]]) -> Iterable[str]:
    return write(read_past_results(database(), current_pad()), asked_separator())


def _name(*kind: str) -> list[str]:
    return ["whist", *kind, current_pad().evening.isoformat()]
