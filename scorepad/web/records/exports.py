"""A pad as CSV or JSON."""

from collections.abc import Iterator

from flask import Blueprint, Response, abort, request

from scorepad.exchange.csv_out import SEPARATORS, write_csv
from scorepad.exchange.json_out import write_pad
from scorepad.storage.reading import Selection, read_players, read_rubbers
from scorepad.web.core.link import PAD, current_pad, database, viewable

blueprint = Blueprint("exports", __name__)


@blueprint.get(PAD + "/deals.csv")
@viewable
def deals_csv() -> Response:
    separator = SEPARATORS.get(request.args.get("separator", "comma")) or abort(404)
    text = write_csv(read_rubbers(database(), current_pad()), separator)
    return _download(text, "text/csv", "attachment", "csv")


@blueprint.get(PAD + "/pad.json")
@viewable
def pad_json() -> Response:
    pad = current_pad()
    rubbers = read_rubbers(database(), pad, Selection(struck=True, empty=True))
    text = write_pad(pad, read_players(database(), pad).values(), rubbers)
    return _download(text, "application/json", "inline", "json")


def _download(text: Iterator[str], mimetype: str, disposition: str, extension: str) -> Response:
    filename = f"whist-{current_pad().evening}.{extension}"
    headers = {"Content-Disposition": f"{disposition}; filename={filename}"}
    return Response(text, mimetype=mimetype, headers=headers)
