"""Every page's address, and the function that answers it."""

from flask import Flask, g

from scorepad.web.core.lazy import Pages
from scorepad.web.core.link import PAD

RUBBER = PAD + "/rubbers/<int:rubber_id>"
PLAYER = PAD + "/players/<int:player_id>"
DRIVE = PAD + "/drives/<int:drive_id>"
_ALL: list[Pages] = []


def init_app(app: Flask) -> None:
    for each in _ALL:
        app.register_blueprint(each.blueprint)


def _add(name: str, module: str) -> Pages:
    _ALL.append(Pages(name, module))
    return _ALL[-1]


# Starting, and play at the table

pages = _add("home", "home")
pages.get("/", "index")
pages.post("/", "start")
pages.post("/forget", "forget")

pages = _add("table", "table.screen")
pages.get(PAD, "show")
pages.post(PAD, "tap")
pages.post(PAD + "/next", "tap")

pages = _add("corrections", "table.corrections")
pages.get(RUBBER + "/deals", "index")
pages.get_or_post(RUBBER + "/deals/<entry_id>", "correct")
pages.get_or_post(RUBBER + "/forgotten", "insert")
pages.get_or_post(RUBBER + "/paper", "paper")
pages.get_or_post(PAD + "/revoke", "revoke")
pages.get(PAD + "/misdeal", "misdeal")
pages.get_or_post(RUBBER + "/rules", "rules")
pages.post(RUBBER + "/move", "move")
pages.post(RUBBER + "/take-back", "take_back")

pages = _add("seating", "table.seating")
pages.post(RUBBER + "/resume", "resume")
pages.get(PAD + "/next", "choose")
pages.post(PAD + "/rubbers", "start")
pages.get(RUBBER + "/seats", "seats")
pages.post(RUBBER + "/seats", "reseat")

# The records

pages = _add("history", "records.history")
pages.get(PAD + "/history", "index")
pages.get(PAD + "/evenings/<day>", "evening")
pages.get(RUBBER, "rubber")
pages.post(RUBBER, "file")
pages.post(RUBBER + "/strike", "strike")
pages.post(RUBBER + "/restore", "restore")

pages = _add("standings", "records.standings")
pages.get(PAD + "/standings", "index")
pages.get(PAD + "/standings.csv", "csv")

pages = _add("players", "records.players")
pages.get(PAD + "/players", "index")
pages.post(PAD + "/players", "add")
pages.get(PAD + "/players/retire", "retiring")
pages.post(PAD + "/players/retire", "retire")
pages.post(PAD + "/players/bring-back", "bring_back")
pages.get(PLAYER, "show")
pages.post(PLAYER, "rename")
pages.post(PLAYER + "/spellings", "forget_spelling")
pages.get(PLAYER + "/merge", "confirm_merge")
pages.post(PLAYER + "/merge", "merge")
pages.post(PLAYER + "/remove", "remove")

pages = _add("pad_settings", "records.pad_settings")
pages.get(PAD + "/settings", "index")
pages.post(PAD + "/settings", "save")

pages = _add("sheet", "records.sheet")
pages.get(PAD + "/sheet", "page")
pages.get(PAD + "/sheet.pdf", "pdf")
pages.get("/blank-sheet", "blank")
pages.get("/blank-sheet.pdf", "blank_pdf")

pages = _add("record_book", "records.record_book")
pages.get(PAD + "/records", "index")
pages.get(PLAYER + "/record", "player")

pages = _add("past_results", "records.past_results")
pages.get(PAD + "/results/new", "add")
pages.post(PAD + "/results/new", "store")
pages.get(PAD + "/results/<int:result_id>", "show")
pages.post(PAD + "/results/<int:result_id>", "correct")
pages.post(PAD + "/results/<int:result_id>/strike", "strike")
pages.post(PAD + "/results/<int:result_id>/restore", "restore")

pages = _add("keepsakes", "records.keepsakes")
pages.get(PAD + "/season", "wall")
pages.get(PAD + "/season.pdf", "wall_pdf")
pages.get(PAD + "/result.png", "picture")

# A drive

pages = _add("drive_start", "drive.start")
pages.get_or_post("/drive", "new_pad")
pages.get_or_post(PAD + "/drives/new", "in_pad")

pages = _add("drive", "drive.organiser")
pages.get(DRIVE, "show")
pages.post(DRIVE + "/call", "call")
pages.post(DRIVE + "/cut", "cut")
pages.get_or_post(DRIVE + "/settings", "settings")
pages.get(DRIVE + "/end", "ending")
pages.post(DRIVE + "/end", "end")
pages.post(DRIVE + "/strike", "strike")
pages.post(DRIVE + "/open", "open_on")

pages = _add("drive_totals", "drive.totals")
pages.get(DRIVE + "/totals/<any(break, end):at>", "show")
pages.post(DRIVE + "/totals/<any(break, end):at>", "save")
pages.post(DRIVE + "/totals/<any(break, end):at>/accept", "accept")

pages = _add("drive_hands", "drive.hands")
pages.get(DRIVE + "/hands/<int:hand>", "show")
pages.post(DRIVE + "/hands/<int:hand>", "swap")
pages.get(DRIVE + "/hands/<int:hand>/tables/<int:table>", "sitting")
pages.post(DRIVE + "/hands/<int:hand>/tables/<int:table>", "correct")

pages = _add("drive_table_links", "drive.table_links")
pages.get(DRIVE + "/tables/<int:table>", "show")
pages.post(DRIVE + "/tables/<int:table>", "replace")

pages = _add("drive_players", "drive.players")
pages.get(DRIVE + "/players", "index")
pages.post(DRIVE + "/players", "add")
pages.get(DRIVE + "/cards/<int:card>", "show")
pages.post(DRIVE + "/cards/<int:card>", "change")

pages = _add("drive_screen", "drive.screen")
pages.get(DRIVE + "/screen", "show")

pages = _add("drive_table", "drive.table")
pages.get("/t/<key>", "show")
pages.post("/t/<key>", "tap")
pages.get("/t/<key>/cards/<int:card>", "card")

pages = _add("drive_paper", "drive.paper")
pages.get(DRIVE + "/score-cards", "cards")
pages.get(DRIVE + "/score-cards.pdf", "cards_pdf")
pages.get(DRIVE + "/tables", "tables")
pages.get(DRIVE + "/tables.pdf", "tables_pdf")
pages.get(DRIVE + "/door", "door")
pages.get(DRIVE + "/door.pdf", "door_pdf")
pages.get(DRIVE + "/result", "result")
pages.get(DRIVE + "/result.pdf", "result_pdf")
pages.get(DRIVE + "/result.png", "picture")

pages = _add("drive_files", "drive.files")
pages.get(DRIVE + "/drive.json", "as_json")
pages.get(DRIVE + "/drive.csv", "as_csv")

pages = _add("drive_season", "drive.season")
pages.get(PAD + "/drives", "index")
pages.get(PAD + "/drives/season.csv", "csv")

# Files, and the rest

pages = _add("exports", "records.exports")
pages.get(PAD + "/deals.csv", "deals_csv")
pages.get(PAD + "/results.csv", "results_csv")
pages.get(PAD + "/evenings.csv", "evenings_csv")
pages.get(PAD + "/drives.csv", "drives_csv")
pages.get(PAD + "/pad.json", "pad_json")

pages = _add("files", "records.files")
pages.get(PAD + "/files", "index")
pages.post(PAD + "/files", "import_file")
pages.get("/import", "new_pad")
pages.post("/import", "start_from_file")
pages.blueprint.url_value_preprocessor(pages.function("let_a_file_in"))
pages.blueprint.context_processor(pages.function("offer_no_other_language_midway"))
pages.blueprint.register_error_handler(413, pages.function("too_large"))

pages = _add("imports", "records.imports")
pages.get(PAD + "/imports", "index")
pages.get(PAD + "/imports/<int:import_id>", "show")
pages.post(PAD + "/imports/<int:import_id>", "take_back")

pages = _add("share", "share")
pages.get(PAD + "/share", "index")
pages.get(PAD + "/share/viewing", "confirm_viewing")
pages.post(PAD + "/share/viewing", "replace_viewing")
pages.get(PAD + "/share/scoring", "confirm_scoring")
pages.post(PAD + "/share/scoring", "replace_scoring")
pages.get(PAD + "/delete", "confirm_delete")
pages.post(PAD + "/delete", "delete")
pages.get(PAD + "/manifest.webmanifest", "manifest")
pages.blueprint.after_request(pages.function("follow_a_repeated_tap"))

pages = _add("rules", "how_to_play")
pages.get(PAD + "/rules", "index")
pages.get("/rules", "index", endpoint="general")
pages.get(PAD + "/rules/trick", "trick")
pages.get("/rules/trick", "trick")
pages.get(PAD + "/rules/deal", "deal")
pages.get("/rules/deal", "deal")
pages.blueprint.before_request(pages.function("keep_rules_in_links"))
pages.blueprint.url_defaults(lambda _, values: values.update(g.get("in_links", {}) | values))

pages = _add("house_rules", "core.rules_choice")
pages.get("/house-rules", "fields")

pages = _add("health", "health")
pages.get("/healthz", "health")
pages.get("/robots.txt", "robots")
