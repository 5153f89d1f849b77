"""A pad as CSV or JSON."""

from collections.abc import Iterator

from flask import Blueprint, Response, abort, request

from scorepad.exchange.csv_out import SEPARATORS, write_csv, write_evenings, write_results
from scorepad.exchange.json_out import write_pad
from scorepad.storage.reading import Selection, read_players, read_rubbers, read_rules_played
from scorepad.storage.results import read_past_results
from scorepad.web.core.link import PAD, current_pad, database, viewable

blueprint = Blueprint("exports", __name__)


@blueprint.get(PAD + "/deals.csv")
@viewable
def deals_csv() -> Response:
    played = read_rules_played(database(), current_pad())
    text = write_csv(read_rubbers(database(), current_pad()), _separator(), played)
    return _download(text, "text/csv", "attachment", "csv")


@blueprint.get(PAD + "/results.csv")
@viewable
def results_csv() -> Response:
    text = write_results(read_past_results(database(), current_pad()), _separator())
    return _download(text, "text/csv", "attachment", "csv", "whist-results")


@blueprint.get(PAD + "/evenings.csv")
@viewable
def evenings_csv() -> Response:
    text = write_evenings(read_past_results(database(), current_pad()), _separator())
    return _download(text, "text/csv", "attachment", "csv", "whist-evenings")


@blueprint.get(PAD + "/pad.json")
@viewable
def pad_json() -> Response:
    pad = current_pad()
    rubbers = read_rubbers(database(), pad, Selection(struck=True, empty=True))
    past_results = read_past_results(database(), pad, Selection(struck=True))
    text = write_pad(pad, read_players(database(), pad).values(), rubbers, past_results)
    return _download(text, "application/json", "inline", "json")


def _separator() -> str:
    return SEPARATORS.get(request.args.get("separator", "comma")) or abort(404)


def _download(
    text: Iterator[str], mimetype: str, disposition: str, extension: str, name: str = "whist"
) -> Response:
    filename = f"{name}-{current_pad().evening}.{extension}"
    headers = {"Content-Disposition": f"{disposition}; filename={filename}"}
    return Response(text, mimetype=mimetype, headers=headers)
