"""What a file would do to a pad: which of its records are new, which changed and which known."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from scorepad.pad.contents import Contents
from scorepad.pad.draft import Draft
from scorepad.pad.importing import updates
from scorepad.pad.importing.matching import Held, Matcher, Sought
from scorepad.pad.importing.people import Cast, NameQuestion, People
from scorepad.pad.importing.versions import (
    REPLACED,
    Record,
    Shape,
    as_source,
    name_mark,
    players_of,
    source_of,
    version_of,
)
from scorepad.pad.records import Player, Rubber
from scorepad.pad.writes import digest


@dataclass(frozen=True, slots=True)
class Choices:
    """What the user has said under the preview."""

    same_as: Mapping[str, str] = field(default_factory=dict)
    """For a new name that was asked about, whose name it is. Both are a `name_mark`."""
    separate: Collection[str] = ()
    """The key of each change that is really another record, to be added beside the old one."""
    everything: bool = False
    """Add every record, also those that the pad has."""


NO_CHOICES = Choices()


class Holdings(NamedTuple):
    """All in a pad that a file is compared with."""

    records: Sequence[Record]
    players: Mapping[int, Player]
    last_player_id: int


EMPTY = Holdings((), {}, 0)


def holdings_of(draft: Draft, rubbers: Iterable[Rubber]) -> Holdings:
    """`rubbers` are all that the pad has."""
    played, players = (rubber for rubber in rubbers if rubber.entries), draft.players()
    last_id = max([draft.pad.last_removed_player_id, *players])
    return Holdings([*played, *draft.past_results().values()], players, last_id)


class Update(NamedTuple):
    before: Record
    after: Record
    theirs: Record | None = None
    """The file's record, unless it is a part of this one, or this one a part of it."""

    @property
    def key(self) -> str:
        return f"{version_of(self.before).shape}-{self.before.id}"


@dataclass
class Plan:
    """Its records have the pad's players in them. New and known ones have the file's ids."""

    people: People
    cast: Cast
    records: list[Record] = field(default_factory=list)
    new: list[Record] = field(default_factory=list)
    changed: list[Update] = field(default_factory=list)
    known: list[Record] = field(default_factory=list)
    shorter: int = 0
    """How many of the known rubbers have more deals in the pad than in the file."""
    overlapping: int = 0
    """How many evenings would count twice, since the pad has them written in another shape."""
    recognised: list[Record] = field(default_factory=list)
    """The pad's records that had no source, with the one that this file gives them."""
    questions: list[NameQuestion] = field(default_factory=list)
    state: str = ""
    """It changes when the preview does, whatever is answered there."""

    @property
    def newcomers(self) -> list[Player]:
        stored = (*self.new, *(update.after for update in self.changed))
        needed = {player.id: player for record in stored for player in players_of(record)}
        return [needed[key] for key in sorted(needed) if self.people.is_new(needed[key])]

    @property
    def read_as(self) -> list[tuple[Player, Player]]:
        """Each name in the file that stands for a player of another name, with that player."""
        pairs = ((self.people.named[key], own) for key, own in self.cast.items())
        return [(one, own) for one, own in pairs if name_mark(one.name) != name_mark(own.name)]

    @property
    def state_of_changes(self) -> str:
        told = (
            (each.key, version_of(each.before), version_of(each.after)) for each in self.changed
        )
        return digest(*told)


def records_in(contents: Contents) -> list[Record]:
    """What goes into a pad that has a table of its own: an empty rubber has no place there."""
    return [*(rubber for rubber in contents.rubbers if rubber.entries), *contents.past_results]


def plan_import(pad: Holdings, contents: Contents, same_as: Mapping[str, str]) -> Plan:
    """`same_as` is as in `Choices`."""
    held, records = pad.records, records_in(contents)
    people = People(pad.players, pad.last_player_id, contents.players, records)
    cast = people.cast({})
    matcher = _match(people, cast, held, records)
    if renamed := _renamed(people, cast, matcher):
        cast = people.cast(renamed)
        matcher = _match(people, cast, held, records)
    plan = _plan(people, cast, matcher)
    # In a pad's own JSON, two names are two players.
    needed = {player.id for player in plan.newcomers}
    questions = people.questions(cast, needed, within_file=contents.table is None)
    kept = ([version_of(record) for record in each] for each in (plan.new, plan.known))
    asked = [(each.player.name, [guess.name for guess in each.guesses]) for each in questions]
    state = digest(*kept, plan.state_of_changes, asked, [each.name for each in plan.newcomers])
    if answered := dict(_answers(questions, same_as)):
        cast = people.cast(renamed | answered)
        plan = _plan(people, cast, _match(people, cast, held, records))
    overlapping = len(_sat_in_other_shapes(held, plan.new))
    return replace(plan, questions=questions, state=state, overlapping=overlapping)


def _answers(
    questions: Iterable[NameQuestion], same_as: Mapping[str, str]
) -> Iterator[tuple[int, str]]:
    for question in questions:
        answer = same_as.get(name_mark(question.player.name), "")
        if answer in (name_mark(guess.name) for guess in question.guesses):
            yield question.player.id, answer


def _match(
    people: People, cast: Cast, held: Iterable[Record], records: Sequence[Record]
) -> Matcher:
    aliases = people.aliases(cast)
    if any(not player.name for player in people.named.values()):
        # A file that names nobody can be of anybody.
        everyone = (*people.own.values(), *people.named.values())
        aliases = dict.fromkeys([*aliases, *(name_mark(player.name) for player in everyone)], "")
    sought = [Sought(record, version_of(record).read_as(aliases)) for record in records]
    new_names = {name_mark(player.name) for player in cast.values() if people.is_new(player)}
    return Matcher((Held(record, people.own, aliases) for record in held), sought, new_names)


def _renamed(people: People, cast: Cast, matcher: Matcher) -> dict[int, str]:
    """Names that seem new, but whose old places in the pad are held by one who has been renamed."""
    unknown = {name_mark(own.name): key for key, own in cast.items() if people.is_new(own)}
    aliases = people.aliases(cast)
    votes: dict[int, Counter[str]] = defaultdict(Counter)
    for sought, match in matcher.matches.items() if unknown else ():
        ours = match.held.record
        if not (source := source_of(ours)) and not isinstance(ours, Rubber):
            continue
        then = [aliases.get(name, name) for name in (source or version_of(sought.record)).names]
        now = version_of(ours).names
        gone, come = [n for n in then if n not in now], [n for n in now if n not in then]
        for old, new in zip(gone, come, strict=True) if len(gone) == len(come) else ():
            if old and old in unknown:
                votes[unknown[old]][new] += 1
    return {key: names.most_common(1)[0][0] for key, names in votes.items()}


def _plan(people: People, cast: Cast, matcher: Matcher) -> Plan:
    plan = Plan(people, cast)
    for sought in matcher.sought:
        theirs = recast(sought.record, cast, as_source(version_of(sought.record)))
        plan.records.append(theirs)
        match = matcher.matches.get(sought)
        if match is None:
            plan.new.append(theirs)
            continue
        ours, after = match.held.record, updates.updated(match, theirs, sought.version)
        if version_of(after) != version_of(ours):
            after = replace(after, source=theirs.source)
            plan.changed.append(Update(ours, after, None if match.is_recut else theirs))
            continue
        plan.known.append(theirs)
        if updates.is_shorter(match, sought.version):
            plan.shorter += len(sought.version.facts) < len(match.held.now.facts)
        elif not ours.source:
            plan.recognised.append(replace(ours, source=theirs.source))
    for rubber in matcher.left_over:
        plan.changed.append(Update(rubber, replace(rubber, struck=True, source=REPLACED)))
    return plan


def recast(record: Record, cast: Cast, source: str) -> Record:
    """The file's record with the pad's players in it."""
    if isinstance(record, Rubber):
        return replace(record, seats=record.seats.map(lambda one: cast[one.id]), source=source)
    scores = tuple((cast[player.id], points) for player, points in record.scores)
    return replace(record, scores=scores, source=source)


def _sat_in_other_shapes(held: Iterable[Record], new: Sequence[Record]) -> set[object]:
    """The evenings on which a player would have both deals and a past result, or both kinds."""
    shapes: dict[object, set[Shape]] = defaultdict(set)
    for record in (each for each in held if not each.struck):
        shape = version_of(record).shape
        for player in players_of(record):
            shapes[record.evening, player.id].add(shape)
    return {
        record.evening
        for record in new
        if any(
            (found := shapes.get((record.evening, player.id)))
            and version_of(record).shape not in found
            for player in players_of(record)
        )
    }
