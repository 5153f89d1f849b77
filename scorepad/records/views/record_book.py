"""A player's own page, and the group's records."""

from flask import Blueprint, abort, render_template, request

from scorepad.pad import hooks
from scorepad.pad.queries.pads import read_players
from scorepad.pad.queries.results import read_results
from scorepad.pad.queries.rubbers import ALL_THAT_COUNT
from scorepad.records.logic import columns
from scorepad.records.logic.career import career
from scorepad.records.logic.feats import feats
from scorepad.records.logic.ranking import average, named_leagues, share_won
from scorepad.records.logic.seasons import seasons
from scorepad.records.logic.standings import game_of
from scorepad.records.queries.players import was_in_a_drive
from scorepad.records.views.standings import begin_adding_up, today
from scorepad.web.language import speaking_of
from scorepad.web.link import PAD, PLAYER, current_pad, database, viewable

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
        has_card=was_in_a_drive(database(), pad, found),
        year=request.args.get("period", type=int),
        columns=columns,
        average=average,
        share_won=share_won,
    )
