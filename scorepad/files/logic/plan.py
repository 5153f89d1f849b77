"""What a file would do to a pad: which of its records are new, which changed and which known."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import chain
from typing import NamedTuple

from scorepad.drives.logic.draft import DriveDraft
from scorepad.files.logic import doubles, updates
from scorepad.files.logic.contents import Contents, WholeDrive
from scorepad.files.logic.drives import DrivePlan, drives_of, plan_drives
from scorepad.files.logic.matching import FileRecord, Match, Matcher, Recut, StoredRecord
from scorepad.files.logic.people import Cast, NameQuestion, People
from scorepad.files.logic.versions import (
    REPLACED,
    AnyRecord,
    as_source,
    as_version,
    name_mark,
    players_of,
    source_of,
    was_played_at_table,
)
from scorepad.pad.logic.records import Player, Rubber
from scorepad.pad.logic.writes import digest


@dataclass(frozen=True, slots=True)
class Choices:
    """What the user has said under the preview."""

    same_as: Mapping[str, str] = field(default_factory=dict)
    """For a new name that was asked about, whose name it is. Both are a `name_mark`."""
    separate: Collection[str] = ()
    """The key of each change that is really another record or drive, to be added as well."""
    everything: bool = False
    """Add every record, also those that the pad has."""
    corrects: Collection[str] = ()
    """The key of each doubtful match that really is a correction of the pad's record."""


NO_CHOICES = Choices()


class Holdings(NamedTuple):
    """All in a pad that a file is compared with."""

    records: Sequence[AnyRecord]
    players: Mapping[int, Player]
    last_player_id: int
    drives: Sequence[WholeDrive] = ()


EMPTY = Holdings((), {}, 0)


def holdings_of(
    draft: DriveDraft, rubbers: Iterable[Rubber], *, with_drives: bool = False
) -> Holdings:
    """`rubbers` are all that the pad has. Its drives are needed only for a file that has any."""
    played, players = (rubber for rubber in rubbers if rubber.entries), draft.players()
    last_id = draft.next_player_id() - 1
    drives = drives_of(draft) if with_drives else ()
    return Holdings([*played, *draft.past_results().values()], players, last_id, drives)


class Update(NamedTuple):
    before: AnyRecord
    after: AnyRecord
    theirs: AnyRecord | None = None
    """The file's record, unless it is a part of this one, or this one a part of it."""

    @property
    def key(self) -> str:
        return f"{as_version(self.before).kind}-{self.before.id}"


@dataclass
class Plan:
    """Its records have the pad's players in them. New and known ones have the file's ids."""

    people: People
    cast: Cast
    records: list[AnyRecord] = field(default_factory=list)
    new: list[AnyRecord] = field(default_factory=list)
    changed: list[Update] = field(default_factory=list)
    known: list[AnyRecord] = field(default_factory=list)
    doubtful: list[Update] = field(default_factory=list)
    """What some of the new records would change, if the user says that they are corrections."""
    recuts: list[Recut] = field(default_factory=list)
    held: list[AnyRecord] = field(default_factory=list)
    """The pad's copies of the known records."""
    corrections_lost: int = 0
    """How many rubbers that are divided afresh have been corrected in the pad."""
    as_played: int = 0
    """How many of the file's rubbers were played at the table under other rules or endings."""
    shorter: int = 0
    """How many of the known rubbers have more deals in the pad than in the file."""
    overlapping: Sequence[date] = ()
    """The evenings that may count twice, since the pad has them written in another kind."""
    totalled_twice: Sequence[date] = ()
    turned: int = 0
    """How many of the new records the pad has with day and month the other way round."""
    dropped: int = 0
    """How many records an earlier copy of this file brought, which this copy lacks."""
    recognised: list[AnyRecord] = field(default_factory=list)
    """The pad's records that had no source, with the one that this file gives them."""
    questions: list[NameQuestion] = field(default_factory=list)
    drives: DrivePlan = field(default_factory=DrivePlan)
    state: str = ""
    """It changes when the preview does, whatever is answered there."""

    @property
    def newcomers(self) -> list[Player]:
        stored: list[AnyRecord | WholeDrive] = [*self.new, *self.drives.new]
        stored += (update.after for update in self.changed)
        needed = {player.id: player for record in stored for player in players_of(record)}
        return [needed[key] for key in sorted(needed) if self.people.is_new(needed[key])]

    @property
    def read_as(self) -> list[tuple[Player, Player]]:
        """Each name in the file that stands for a player of another name, with that player."""
        pairs = ((self.people.named[key], own) for key, own in self.cast.items())
        return [(one, own) for one, own in pairs if name_mark(one.name) != name_mark(own.name)]

    @property
    def state_of_changes(self) -> str:
        shown = (*self.changed, *self.doubtful)
        told = ((each.key, as_version(each.before), as_version(each.after)) for each in shown)
        return digest(*told)


def with_deals(contents: Contents) -> list[Rubber]:
    """The rubbers that go into a pad that has a table of its own: an empty one has no place."""
    return [rubber for rubber in contents.rubbers if rubber.entries]


def plan_import(pad: Holdings, contents: Contents, same_as: Mapping[str, str]) -> Plan:
    """`same_as` is as in `Choices`."""
    records: list[AnyRecord] = [*with_deals(contents), *contents.past_results]
    held, is_json = pad.records, contents.table is not None
    together = chain(map(players_of, records), map(players_of, contents.drives))
    people = People(pad.players, pad.last_player_id, contents.players, together)
    cast = people.cast({})
    matcher = _match(people, cast, held, records)
    if renamed := _renamed(people, cast, matcher):
        cast = people.cast(renamed)
        del matcher  # Two at once would double the memory.
        matcher = _match(people, cast, held, records)
    plan = _plan(people, cast, matcher, is_json)
    del matcher
    plan.drives = plan_drives(pad.drives, contents.drives, cast)
    # In a pad's own JSON, two names are two players.
    needed = {player.id for player in plan.newcomers}
    questions = people.questions(cast, needed, within_file=not is_json)
    kept = ([digest(as_version(record)) for record in each] for each in (plan.new, plan.known))
    asked = [(each.player.name, [guess.name for guess in each.guesses]) for each in questions]
    newcomers = [each.name for each in plan.newcomers]
    state = digest(*kept, plan.state_of_changes, asked, newcomers, plan.drives.state)
    if answered := dict(_answers(questions, same_as)):
        cast = people.cast(renamed | answered)
        plan = _plan(people, cast, _match(people, cast, held, records), is_json)
        plan.drives = plan_drives(pad.drives, contents.drives, cast)
    counted = [record for record in held if not record.struck]
    plan.overlapping = doubles.evenings_in_other_kinds(counted, plan.new)
    plan.totalled_twice = doubles.evenings_totalled_twice(counted, plan.new)
    plan.turned = doubles.with_dates_turned(counted, plan.new)
    matched = [*plan.held, *(update.before for update in plan.changed)]
    plan.dropped = doubles.left_behind(counted, matched, [each.before for each in plan.doubtful])
    return replace(plan, questions=questions, state=state)


def _answers(
    questions: Iterable[NameQuestion], same_as: Mapping[str, str]
) -> Iterator[tuple[int, str]]:
    for question in questions:
        answer = same_as.get(name_mark(question.player.name), "")
        if answer in (name_mark(guess.name) for guess in question.guesses):
            yield question.player.id, answer


def _match(
    people: People, cast: Cast, held: Iterable[AnyRecord], records: Sequence[AnyRecord]
) -> Matcher:
    aliases = people.aliases(cast)
    if any(not player.name for player in people.named.values()):
        # A file that names nobody can be of anybody.
        everyone = (*people.own.values(), *people.named.values())
        aliases = dict.fromkeys([*aliases, *(name_mark(player.name) for player in everyone)], "")
    sought = [FileRecord(record, as_version(record).read_as(aliases)) for record in records]
    new_names = {name_mark(player.name) for player in cast.values() if people.is_new(player)}
    return Matcher(
        (StoredRecord(record, people.own, aliases) for record in held), sought, new_names
    )


def _renamed(people: People, cast: Cast, matcher: Matcher) -> dict[int, str]:
    """Names that seem new, but whose old places in the pad are held by one who has been renamed."""
    unknown = {name_mark(own.name): key for key, own in cast.items() if people.is_new(own)}
    aliases = people.aliases(cast)
    votes: dict[int, Counter[str]] = defaultdict(Counter)
    for sought, match in matcher.matches.items() if unknown else ():
        ours = match.held.record
        if not (source := source_of(ours)) and not isinstance(ours, Rubber):
            continue
        then = [aliases.get(name, name) for name in (source or as_version(sought.record)).names]
        now = as_version(ours).names
        gone, come = [n for n in then if n not in now], [n for n in now if n not in then]
        for old, new in zip(gone, come, strict=True) if len(gone) == len(come) else ():
            if old and old in unknown:
                votes[unknown[old]][new] += 1
    return {key: names.most_common(1)[0][0] for key, names in votes.items()}


def _plan(people: People, cast: Cast, matcher: Matcher, is_json: bool) -> Plan:
    plan = Plan(people, cast, recuts=[each for each in matcher.recuts if not each.is_refused])
    refused = {one: each for each in matcher.recuts if each.is_refused for one in each.theirs}
    for sought in matcher.sought:
        theirs = recast(sought.record, cast, as_source(as_version(sought.record)))
        plan.records.append(theirs)
        if sought in refused:
            plan.known.append(theirs)
            ours = [held.record for held in refused[sought].ours]
            plan.held += ours
            if any(map(was_played_at_table, ours)):
                plan.as_played += 1
            else:
                plan.shorter += sought is refused[sought].theirs[-1]
        elif match := matcher.matches.get(sought):
            _compare(plan, match, sought, theirs, is_json)
        else:
            plan.new.append(theirs)
    for held in (held for recut in plan.recuts for held in recut.left_over):
        plan.changed.append(Update(held.record, replace(held.record, struck=True, source=REPLACED)))
        plan.corrections_lost += held.is_corrected
    return plan


def _compare(
    plan: Plan, match: Match, sought: FileRecord, theirs: AnyRecord, is_json: bool
) -> None:
    """Enter a record of the file's that has a match in the pad."""
    ours, new, wanted = match.held.record, sought.version, theirs
    if not is_json and was_played_at_table(ours):
        # A spreadsheet's rules may be no more than the choice on the form. The table's stand.
        plan.as_played += theirs.rules is not ours.rules
        new, wanted = new._replace(rules=match.base.rules), replace(theirs, rules=ours.rules)
    after = updates.updated(match, wanted, new)
    if as_version(after) != as_version(ours):
        after = replace(after, source=theirs.source)
        update = Update(ours, after, None if match.is_recut else theirs)
        if match.is_doubtful:
            plan.new.append(theirs)
            plan.doubtful.append(update)
        else:
            plan.changed.append(update)
            plan.corrections_lost += match.is_recut and match.held.is_corrected
        return
    plan.known.append(theirs)
    plan.held.append(ours)
    if updates.is_shorter(match, new):
        plan.shorter += len(new.facts) < len(match.held.now.facts)
    elif not ours.source:
        plan.recognised.append(replace(ours, source=theirs.source))


def as_chosen(plan: Plan, chosen: Choices) -> Plan:
    """The plan that is carried out."""
    if chosen.everything:
        whole = Plan(plan.people, plan.cast, plan.records, plan.records, questions=plan.questions)
        return replace(whole, drives=DrivePlan(plan.drives.every))
    plan = replace(plan, drives=plan.drives.with_new(chosen.separate))
    apart = {each.key: each.theirs for each in plan.changed if each.key in chosen.separate}
    corrections = [each for each in plan.doubtful if each.key in chosen.corrects]
    used = {id(each.theirs) for each in corrections}
    new = [*(each for each in plan.new if id(each) not in used), *filter(None, apart.values())]
    changed = [each for each in plan.changed if not apart.get(each.key)]
    return replace(plan, new=new, changed=changed + corrections)


def recast(record: AnyRecord, cast: Cast, source: str) -> AnyRecord:
    """The file's record with the pad's players in it."""
    if isinstance(record, Rubber):
        return replace(record, seats=record.seats.map(lambda one: cast[one.id]), source=source)
    scores = tuple((cast[player.id], points) for player, points in record.scores)
    return replace(record, scores=scores, source=source)
