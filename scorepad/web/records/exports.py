"""A pad as CSV or JSON."""

from flask import Blueprint, Response

from scorepad.exchange.csv_out import write_csv, write_evenings, write_results
from scorepad.exchange.json_out import write_pad
from scorepad.reports.drive.as_csv import write_drives
from scorepad.reports.drive.view import DriveView
from scorepad.storage.at_table import read_players
from scorepad.storage.drive_exports import read_named_halls
from scorepad.storage.reading import Selection, read_rubbers, read_rules_played
from scorepad.storage.results import read_past_results
from scorepad.web.core.link import PAD, current_pad, database, viewable
from scorepad.web.records.download import asked_separator, csv_file, json_file

blueprint = Blueprint("exports", __name__)


@blueprint.get(PAD + "/deals.csv")
@viewable
def deals_csv() -> Response:
    played = read_rules_played(database(), current_pad())
    text = write_csv(read_rubbers(database(), current_pad()), asked_separator(), played)
    return csv_file(text, _name())


@blueprint.get(PAD + "/results.csv")
@viewable
def results_csv() -> Response:
    text = write_results(read_past_results(database(), current_pad()), asked_separator())
    return csv_file(text, _name("results"))


@blueprint.get(PAD + "/evenings.csv")
@viewable
def evenings_csv() -> Response:
    text = write_evenings(read_past_results(database(), current_pad()), asked_separator())
    return csv_file(text, _name("evenings"))


@blueprint.get(PAD + "/drives.csv")
@viewable
def drives_csv() -> Response:
    every = (DriveView(*each) for each in read_named_halls(database(), current_pad()))
    text = write_drives((view for view in every if not view.drive.struck), asked_separator())
    return csv_file(text, _name("drives"))


@blueprint.get(PAD + "/pad.json")
@viewable
def pad_json() -> Response:
    pad = current_pad()
    rubbers = read_rubbers(database(), pad, Selection(struck=True, empty=True))
    past_results = read_past_results(database(), pad, Selection(struck=True))
    players, drives = read_players(database(), pad).values(), read_named_halls(database(), pad)
    text = write_pad(pad, players, rubbers, past_results, drives)
    return json_file(text, _name())


def _name(*kind: str) -> list[str]:
    return ["whist", *kind, current_pad().evening.isoformat()]
