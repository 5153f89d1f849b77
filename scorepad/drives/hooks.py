"""The drives' answers to the rest of Scorepad. `pad/hooks.py` says what each one means."""

from collections import defaultdict
from dataclasses import replace
from datetime import date
from typing import Any

from sqlalchemy import Row, Table

from scorepad.drives.queries import rows as drive_rows
from scorepad.drives.queries.drives import read_drive_dates, read_last_cards, read_summaries
from scorepad.drives.queries.stored import StoredDriveDraft, renew_finals
from scorepad.drives.words.career import DriveCareer, drive_career
from scorepad.drives.words.listed import ListedDrive, newest_first
from scorepad.drives.words.refusals import drive_refusal
from scorepad.pad.db import tables
from scorepad.pad.db.database import Database
from scorepad.pad.editing import StoredDraft
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.players import in_one_drive
from scorepad.pad.logic.records import Pad, Player
from scorepad.pad.queries.pads import read_players
from scorepad.pad.queries.rubbers import Selection


class DriveHooks:
    dates = staticmethod(read_drive_dates)
    renew_finals = staticmethod(renew_finals)
    refusal = staticmethod(drive_refusal)

    def by_day(
        self, database: Database, pad: Pad, selection: Selection
    ) -> dict[date, list[ListedDrive]]:
        found: dict[date, list[ListedDrive]] = defaultdict(list)
        if days := read_drive_dates(database, pad, selection):
            between = read_summaries(database, pad, min(days.values()), max(days.values()))
            chosen = [each for each in between if each.id in days]
            for drive in newest_first(chosen, read_players(database, pad)):
                found[drive.summary.evening].append(drive)
        return found

    def last_played(self, database: Database, pad: Pad, today: date) -> dict[int, date]:
        drives = [each for each in read_summaries(database, pad, last=today) if not each.struck]
        finished = ((final.player_id, each.evening) for each in drives for final in each.finals)
        unfinished = read_last_cards(database, pad, [each.id for each in drives if not each.finals])
        return {player: day for player, day in sorted([*finished, *unfinished.items()]) if player}

    def career(
        self, database: Database, pad: Pad, player: Player, today: date
    ) -> DriveCareer | None:
        return drive_career(pad, player.id, read_summaries(database, pad), today)

    def hand_over_cards(self, draft: StoredDraft, player: Player, heir: Player | None) -> None:
        own = StoredDriveDraft(draft.connection, replace(draft.pad, revision=draft.next_revision))
        for state in own.drives_with(player):
            if heir is None:
                raise Refused(WhyRefused.PLAYER_IN_DRIVE, name=player.name)
            has_own_card = heir.id in state.drive.player_ids
            if has_own_card and not state.drive.struck:
                raise in_one_drive(player, heir)
            # Nobody holds two cards, so in a drive that is struck out the double's loses its name.
            [card] = (each.card for each in state.drive.entrants if each.player_id == player.id)
            state.drive = state.drive.with_entrant(card, player_id=0 if has_own_card else heir.id)
        own.save_drives()

    def check_row(self, table: Table, row: Row[Any]) -> None:
        if table is tables.drives:
            drive_rows.to_drive(row.facts)
        elif table is tables.drive_sittings:
            drive_rows.to_sitting(row)
