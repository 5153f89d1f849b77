"""What a file would do to a pad: who its players are, and which of its records the pad has."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from scorepad.drives.logic.draft import DriveDraft
from scorepad.files.logic.comparing import Comparison, Evening, Keep, compare
from scorepad.files.logic.contents import Contents, Offline, WholeDrive
from scorepad.files.logic.copies import Copy
from scorepad.files.logic.drives import DrivePlan, drives_of, plan_drives
from scorepad.files.logic.people import NameQuestion, People, PlayerMap
from scorepad.pad.logic.records import AnyRecord, Player, Rubber
from scorepad.pad.logic.versions import name_mark, version_of
from scorepad.pad.logic.writes import digest

_THE_PHONE = "phone"


@dataclass(frozen=True, slots=True)
class Choices:
    """What the user has said under the preview."""

    same_as: Mapping[str, str] = field(default_factory=dict)
    """For a new name that was asked about, whose name it is. Both are a `name_mark`."""
    kept: Mapping[str, Keep] = field(default_factory=dict)
    """By the key of an evening or a drive."""
    otherwise: Keep | None = None
    """For the other evenings, in place of what is filled in."""
    everything: bool = False
    """Add every record, also those that the pad has."""

    def keep(self, evening: Evening) -> Keep:
        return self.kept.get(evening.key) or self.otherwise or evening.filled_in


class PadRecords(NamedTuple):
    """All in a pad that a file is compared with."""

    records: Sequence[AnyRecord] = ()
    players: Mapping[int, Player] = {}
    last_player_id: int = 0
    drives: Sequence[WholeDrive] = ()


def pad_records_of(draft: DriveDraft, rubbers: Iterable[Rubber], contents: Contents) -> PadRecords:
    """`rubbers` are all that the pad has. Its drives are needed only for a file that has any."""
    records: list[AnyRecord] = [rubber for rubber in rubbers if rubber.entries]
    records += draft.past_results().values()
    drives = drives_of(draft) if contents.drives else ()
    return PadRecords(records, draft.players(), draft.next_player_id() - 1, drives)


@dataclass(frozen=True)
class Plan:
    """The file's records keep their own ids and players until they are stored."""

    contents: Contents
    people: People
    player_map: PlayerMap
    questions: list[NameQuestion]
    found: Comparison
    drives: DrivePlan

    @property
    def state(self) -> str:
        """It changes with what the preview says that the pad has."""
        known = [(type(ours).__name__, ours.id) for _theirs, ours in self.found.known]
        evenings = [
            (each.key, [version_of(copy.record) for copy in each.ours])
            for each in self.found.evenings
        ]
        return digest(known, evenings, self.drives.state)

    @property
    def dates(self) -> set[date]:
        """Those on which the pad's play matters to it."""
        records = [*self.contents.records, *(ours for _theirs, ours in self.found.known)]
        compared = (day for evening in self.found.evenings for day in evening.dates)
        return {*compared, *(record.evening for record in records)}


def plan_import(pad: PadRecords, contents: Contents, same_as: Mapping[str, str]) -> Plan:
    """`same_as` is as in `Choices`."""
    records = contents.records
    together = [each.players for each in records] + [each.players for each in contents.drives]
    people = People(pad.players, pad.last_player_id, contents.players, together)
    # In a pad's own JSON, two names are two players.
    questions = people.questions(within_file=contents.table is None)
    player_map = people.player_map(_answers(questions, same_as))
    found = Comparison(new=records)
    if pad.records:
        aliases = people.aliases(player_map)
        ours = [Copy(record, aliases, pad.players) for record in pad.records]
        if contents.offline:
            ours = _as_the_phone_knew(ours, contents.offline)
        # A new name that is close to a player's may be that player, whatever has been answered.
        marks = ((name_mark(q.player.name), name_mark(q.guesses[0].name)) for q in questions)
        alike = {new: closest for new, closest in marks if aliases.get(new) == new}
        found = compare(ours, [Copy(each, aliases, {}) for each in records], [_THE_PHONE], alike)
        found = replace(found, files=set(found.files) - {_THE_PHONE})
    drives = plan_drives(pad.drives, contents.drives, player_map)
    return Plan(contents, people, player_map, questions, found, drives)


def _answers(questions: Iterable[NameQuestion], same_as: Mapping[str, str]) -> dict[int, str]:
    return {
        question.player.id: answer
        for question in questions
        if (answer := same_as.get(name_mark(question.player.name)))
        if answer in (name_mark(guess.name) for guess in question.guesses)
    }


def _as_the_phone_knew(ours: Iterable[Copy], offline: Offline) -> list[Copy]:
    """A phone's file begins with the rubber that was on its table, so earlier ones are left alone.

    What the phone had been sent of that rubber is an earlier version of its file.
    """
    compared = []
    for copy in ours:
        changes = copy.record.changes if isinstance(copy.record, Rubber) else ()
        times = [change.at for change in changes if change.at]
        if not times or times[0] >= offline.since:
            compared.append(copy)
            copy.file = _THE_PHONE if times and max(times) <= offline.heard else copy.file
    return compared
