"""A file's drives beside the pad's. A drive is known again by its token, and never changed."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from scorepad.drives.logic.draft import DriveDraft
from scorepad.drives.logic.facts import to_facts
from scorepad.drives.logic.state import DriveState
from scorepad.files.logic.comparing import Keep
from scorepad.files.logic.contents import WholeDrive
from scorepad.files.logic.people import PlayerMap
from scorepad.pad.logic.writes import digest


@dataclass(frozen=True, slots=True)
class DrivePlan:
    """The file's drives, with the pad's players in them."""

    new: list[WholeDrive] = field(default_factory=list)
    known: list[WholeDrive] = field(default_factory=list)
    differing: list[WholeDrive] = field(default_factory=list)
    """The pad has these too, but one of the two has changed or been played further."""
    beside: dict[str, WholeDrive] = field(default_factory=dict)
    """The pad's copy of each that is known or differs, by the key of the file's."""

    @property
    def every(self) -> list[WholeDrive]:
        return sorted([*self.new, *self.known, *self.differing], key=lambda each: each.id)

    @property
    def state(self) -> list[list[str]]:
        return [[each.key for each in group] for group in (self.new, self.known, self.differing)]

    def to_add(self, kept: Mapping[str, Keep]) -> list[WholeDrive]:
        return [*self.new, *(each for each in self.differing if kept.get(each.key) is Keep.BOTH)]


def drives_of(draft: DriveDraft) -> list[WholeDrive]:
    drive_states = draft.drive_states()
    players = draft.players() if drive_states else {}
    return [WholeDrive.of(state, players) for state in drive_states]


def state_of_drive(whole: WholeDrive) -> str:
    """It changes with anything that is done to the drive, but for who holds its named cards."""
    facts = to_facts(replace(whole.drive, id=0, token="", moved=(), backdated=False))
    for entrant in facts["entrants"]:
        entrant["player_id"] = bool(entrant["player_id"])
    played = [
        (each.hand, each.table, str(each.outcome), each.movers)
        for each in whole.sittings
        if each.outcome or each.movers
    ]
    return digest(json.dumps([facts, played], sort_keys=True))


def _with_pads_players(whole: WholeDrive, player_map: PlayerMap) -> WholeDrive:
    entrants = tuple(
        replace(each, player_id=each.player_id and player_map[each.player_id].id)
        for each in whole.drive.entrants
    )
    players = tuple(player_map[player.id] for player in whole.players)
    return replace(whole, drive=replace(whole.drive, entrants=entrants), players=players)


def _tokens(whole: WholeDrive) -> Iterator[str]:
    """Its own, and then those that its copies get in a pad that has it already."""
    yield (token := whole.drive.token)
    state = state_of_drive(whole)
    while True:
        yield (token := digest(token, state))


def plan_drives(
    held: Iterable[WholeDrive], found: Iterable[WholeDrive], player_map: PlayerMap
) -> DrivePlan:
    plan, by_token = DrivePlan(), {each.drive.token: each for each in held}
    for theirs in (_with_pads_players(each, player_map) for each in found):
        copies = []
        for token in _tokens(theirs):
            if token not in by_token:
                break
            copies.append(by_token[token])
        same = [ours for ours in copies if _is_same(ours, theirs)]
        (plan.known if same else plan.differing if copies else plan.new).append(theirs)
        if copies:
            plan.beside[theirs.key] = (same or copies)[0]
    return plan


def _is_same(ours: WholeDrive, theirs: WholeDrive) -> bool:
    our_ids, their_ids = ([player.id for player in each.players] for each in (ours, theirs))
    return our_ids == their_ids and state_of_drive(ours) == state_of_drive(theirs)


def add_drives(draft: DriveDraft, drives: Sequence[WholeDrive]) -> list[WholeDrive]:
    """Returns them with the pad's own ids, which follow the order of the file's."""
    taken = {state.drive.token for state in draft.drive_states()} if drives else set()
    added = []
    for whole in sorted(drives, key=lambda each: each.id):
        token = next(token for token in _tokens(whole) if token not in taken)
        taken.add(token)
        state = draft.add_drive(DriveState(replace(whole.drive, token=token)))
        for sitting in whole.sittings:
            state.put(sitting)
        added.append(replace(whole, drive=state.drive))
    return added
