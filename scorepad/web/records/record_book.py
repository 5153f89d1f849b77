"""A player's own page, and the group's records."""

from flask import Blueprint, abort, render_template, request

from scorepad.language import speaking_of
from scorepad.reports import columns
from scorepad.reports.career import career
from scorepad.reports.feats import feats
from scorepad.reports.ranking import average, named_leagues, share_won
from scorepad.reports.seasons import seasons
from scorepad.reports.standings import game_of
from scorepad.storage import hooks
from scorepad.storage.at_table import read_players
from scorepad.storage.players import were_in_a_drive
from scorepad.storage.reading import ALL_THAT_COUNT
from scorepad.storage.results import read_results
from scorepad.web.core.link import PAD, PLAYER, current_pad, database, viewable
from scorepad.web.records.standings import begin_adding_up, today

pages = Blueprint("record_book", __name__)


@pages.get(PAD + "/records")
@viewable
def index() -> str:
    begin_adding_up(ALL_THAT_COUNT)
    pad = current_pad()
    leagues = []
    for league, name, results in named_leagues(read_results(database(), pad)):
        with speaking_of(game := game_of(results)):
            leagues.append((league, name, game, seasons(pad, results, today(pad)), feats(results)))
    return render_template("records/standings/records.html", leagues=leagues)


@pages.get(PLAYER + "/record")
@viewable
def player(player_id: int) -> str:
    begin_adding_up(ALL_THAT_COUNT)
    pad = current_pad()
    found = read_players(database(), pad).get(player_id) or abort(404)
    careers = [
        (league, name, game_of(results), played)
        for league, name, results in named_leagues(read_results(database(), pad))
        if (played := career(pad, found, results, today(pad)))
    ]
    return render_template(
        "records/standings/player.html",
        player=found,
        careers=careers,
        in_drives=hooks.drives.career(database(), pad, found, today(pad)),
        has_card=were_in_a_drive(database(), pad, found),
        year=request.args.get("period", type=int),
        columns=columns,
        average=average,
        share_won=share_won,
    )
