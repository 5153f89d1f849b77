"""What a second file does to what the first one brought."""

from dataclasses import replace
from datetime import date
from random import Random

import pytest
from sqlalchemy import update

from scorepad.files.formats.csv_out import write_csv, write_evenings, write_results
from scorepad.files.logic import matching
from scorepad.files.logic.versions import name_mark, source_of
from scorepad.pad.db import tables
from scorepad.pad.logic.records import PastResult, Player, rubber_scores
from scorepad.whist.rules import LONG, SHORT
from tests.support.driver import Club
from tests.support.files import read
from tests.support.phone import Phone
from tests.support.play import deals
from tests.support.records import rubber

MARCH_6, MARCH_13 = date(2025, 3, 6), date(2025, 3, 13)


def file(*rows, rules=SHORT):
    """A spreadsheet of one kind of row. Options follow a row's words.

    A row is a rubber's deals, "Anna Calle Bo David 7" or "Anna=5 Bo=-5".
    """
    rubbers, results = [], []
    for number, row in enumerate(rows, 1):
        words, *options = (row,) if isinstance(row, str) else row
        evening = next((each for each in options if isinstance(each, date)), MARCH_6)
        names = next((each for each in options if isinstance(each, str)), None)
        if words[0].isdigit():
            rubbers.append(replace(rubber(words, names, rules=rules, evening=evening), id=number))
        else:
            results.append(PastResult(number, evening, scores(words), "=" not in words, rules))
    if rubbers:
        return "".join(write_csv(rubbers))
    [is_rubber] = {each.is_rubber for each in results}
    return "".join(write_results(results) if is_rubber else write_evenings(results))


def another_like(row):
    """A row of the same kind, which can share a file with this one."""
    if row[0].isdigit():
        return "13 13"
    return "Anna=1 Bo=-1" if "=" in row else "Anna Bo Calle David 2"


def scores(words):
    def player(name):
        return Player(int.from_bytes(name.encode()), name)

    if "=" in words:
        return tuple((player(n), int(won)) for n, won in (w.split("=") for w in words.split()))
    *names, points = words.split()
    return rubber_scores(map(player, names[:2]), map(player, names[2:]), int(points))


@pytest.fixture
def bring(club):
    """Import a file, and return how many of its records were new, changed and known."""

    def bring(*rows, text=None, rules=SHORT, **ticked):
        text = text or file(*rows, rules=rules)
        plan = club.plan(read(text, rules=rules))
        club.import_file(text, rules=rules.name, **ticked)
        return len(plan.new), len(plan.changed), len(plan.known)

    return bring


def held(club):
    return [[entry.deal for entry in each.entries] for each in club.rubbers()]


def past(club):
    results = club.past_results()
    return [" ".join(f"{who.name}={won}" for who, won in each.scores) for each in results]


def names(club):
    return [player.name for player in club.players().values()]


def correct(club, rubber_id, number, tricks=None):
    """Give a deal other tricks, or else remove it."""
    rubber = club.rubber(rubber_id)
    path = f"/rubbers/{rubber_id}/deals/{rubber.entries[number - 1].id}"
    change = f"tricks={tricks}&honours=" if tricks else "remove=1"
    club.post(f"{path}?check=1&{change}", rubber=rubber_id, version=rubber.version)


def forget_sources(club):
    """As release 1.0 left what it imported."""
    with club.database.transaction() as connection:
        connection.execute(update(tables.rubbers).values(source=""))


EDITS = {
    "redated": lambda club: club.file_rubber(2, MARCH_13, "Cake"),
    "corrected": lambda club: correct(club, 2, 1, "3"),
    "shortened": lambda club: correct(club, 2, 2),
    "struck out": lambda club: club.strike(2),
    "renamed": lambda club: club.rename_player(5, "Gudrun"),
    "merged": lambda club: club.merge_players(5, 1),
    "under other rules": lambda club: club.post("/rubbers/2/rules?check=1&rules=long"),
}


@pytest.mark.parametrize("has_source", [True, False])
@pytest.mark.parametrize("edit", EDITS)
def test_the_same_file_is_known_whatever_was_done_in_the_pad(club, bring, edit, has_source):
    rows = ("8 11", "Eva Bo Calle David"), ("13 0 13", "Eva Bo Calle David")
    assert bring(*rows) == (2, 0, 0)
    if not has_source:
        forget_sources(club)
    EDITS[edit](club)
    before = held(club), names(club)
    assert bring(*rows) == (0, 0, 2)
    assert (held(club), names(club)) == before


def test_a_growing_spreadsheet_keeps_one_rubber_and_an_old_one_does_not_shorten_it(club, bring):
    assert bring("8 11") == (1, 0, 0)
    for words in ("8 11 12", "9 11 12", "9 6 11 12"):
        assert bring(words) == (0, 1, 0)
        assert held(club) == [deals(words)]
    for older in ("8 11", "8 11 12", "9 11 12", "9"):
        assert bring(older) == (0, 0, 1)
    assert held(club) == [deals("9 6 11 12")]


def test_a_changed_file_leaves_the_pads_other_corrections(club, bring):
    bring("8 7 6 5")
    correct(club, 2, 2, "2")
    club.file_rubber(2, MARCH_13, "")
    assert bring("8 7 6 4 9") == (0, 1, 0)
    assert held(club) == [deals("8 2 6 4 9")]
    assert club.rubber(2).evening == MARCH_13


def test_a_rubber_begun_at_the_table_is_completed(clock, club, bring):
    today = club.play("8").evening
    assert bring(("8 4 10 11", today, "Eva Finn Gro Hal")) == (1, 0, 0)
    assert bring(("8 13 13", today)) == (0, 1, 0)
    assert club.rubber().score.value == 8


def test_an_old_export_does_not_undo_what_was_done_since(club, bring):
    club.play_rubber("8 7 6", evening=MARCH_6)
    exports = club.export("deals.csv"), club.export()
    correct(club, 1, 2, "3")
    club.file_rubber(1, MARCH_13, "")
    assert [bring(text=text) for text in exports] == [(0, 0, 1)] * 2


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("8", ("8 4 10 11", "Eva Finn Gro Hal")),
        ("8", ("8 4 10 11", "Eva Bo Calle David")),
        ("13 13", ("13 13", "Eva Finn Gro Hal")),
        ("13 13", ("13 13", MARCH_13)),
        ("8 4 10 11", "8 7 3 2 1"),
        ("8 4 10 11", "8 7"),
        ("8", "9"),
        ("Anna Calle Bo David 7", "Anna Bo Calle David 7"),
        ("Anna Calle Bo David 7", "Bo David Anna Calle 3"),
        ("Anna Calle Bo David 7", ("Anna Calle Bo David 7", MARCH_13)),
        ("Anna=5 Bo=-5", "Calle=5 David=-5"),
        ("Anna=3 Bo=-3 Calle=3 David=-3", "Anna=3 Bo=-3 Eli=5 Finn=-5"),
    ],
)
def test_a_different_record_is_new(bring, first, second):
    bring(first)
    assert bring(second) == (1, 0, 0)


@pytest.mark.parametrize("row", ["13 13", "Anna Calle Bo David 7"])
def test_two_alike_in_one_evening_stay_two(bring, row):
    assert bring(row, row) == (2, 0, 0)
    assert bring(row, row, row) == (1, 0, 2)
    assert bring(row) == (0, 0, 1)


@pytest.mark.parametrize("has_source", [True, False])
def test_the_wrong_rules_can_be_put_right(club, bring, has_source):
    bring("13 13")
    if not has_source:
        forget_sources(club)
    assert bring("13 13", rules=LONG) == (0, 1, 0)
    assert [each.rules for each in club.rubbers()] == [LONG]


def test_other_rules_may_end_the_rubbers_at_other_deals(club, bring):
    text = "date,north,east,south,west,ns_tricks\n" + "2025-03-06,Anna,Bo,Calle,David,12\n" * 4
    assert bring(text=text) == (2, 0, 0)
    assert bring(text=text, rules=LONG) == (0, 2, 0)
    assert held(club) == [deals("12 12 12 12")]
    assert bring(text=text, rules=LONG) == (0, 0, 1)
    assert bring(text=text) == (1, 1, 0)
    assert held(club) == [deals("12 12")] * 2


@pytest.mark.parametrize("row", ["8 7 6", "Anna Calle Bo David 7", "Anna=5 Bo=-5"])
def test_a_date_that_is_put_right_in_the_file_moves_its_record(club, bring, row):
    other = another_like(row)
    bring(other, (row, date(2052, 3, 13)))
    assert bring(other, (row, MARCH_13)) == (0, 1, 1)
    every = [*club.rubbers(), *club.past_results()]
    assert [each.evening for each in every] == [MARCH_6, MARCH_13]


def test_a_name_that_is_put_right_in_the_file_takes_the_seat(club, bring):
    bring("8 7 6")
    assert bring(("8 7 6", "Anna Eva Calle David")) == (0, 1, 0)
    assert club.rubber(2).seats.east.name == "Eva"


@pytest.mark.parametrize(
    ("first", "second", "stored"),
    [
        ("Anna=5 Bo=-5 Calle=0", "Bo=-4 Anna=5 Calle=0", "Anna=5 Bo=-4 Calle=0"),
        ("Anna=5 Bo=-5 Calle=0", "Anna=5 Bo=-5 Eva=0", "Anna=5 Bo=-5 Eva=0"),
        ("Anna Calle Bo David 7", "Calle Anna Bo David 5", "Anna=5 Calle=5 Bo=-5 David=-5"),
        ("Anna Calle Bo David 7", "Bo David Anna Calle 7", "Bo=7 David=7 Anna=-7 Calle=-7"),
    ],
)
def test_a_corrected_past_result_is_changed(club, bring, first, second, stored):
    other = another_like(first), MARCH_13
    bring(first, other)
    assert bring(second, other) == (0, 1, 1)
    assert past(club)[0] == stored
    assert bring(second, other) == (0, 0, 2)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Anna Calle Bo David 7", "Anna Calle Bo David 3"),
        ("Anna Calle Bo David 7", "Bo David Anna Calle 7"),
        ("Anna Calle Bo David 7", "Anna Calle Bo Eli 7"),
        ("Anna=3 Bo=-3 Calle=0", "Anna=1 Bo=1 Calle=-2"),
    ],
)
@pytest.mark.parametrize(("corrects", "kept"), [([], 2), (["rubber-1", "totals-1"], 1)])
def test_a_lone_result_that_differs_is_another_unless_the_user_says_not(
    club, bring, first, second, corrects, kept
):
    bring(first)
    assert bring(second, corrects=corrects) == (1, 0, 0)
    assert len(past(club)) == kept
    assert bring(second) == (0, 0, 1)


def test_a_total_that_was_corrected_in_the_pad_stands(club, bring):
    bring("Anna=5 Bo=-5")
    Phone(club.app).open(f"{club.scoring}/results/1").press("Save", **{"points-1": "6"}).press(
        "Save"
    )
    assert past(club) == ["Anna=6 Bo=-5"]
    assert bring("Anna=5 Bo=-5") == (0, 0, 1)
    assert bring("Anna=5 Bo=-6") == (0, 1, 0)
    assert past(club) == ["Anna=6 Bo=-6"]


def test_a_result_that_was_typed_in_is_known_but_not_taken_for_another(club, bring):
    club.add_past(MARCH_6, "Anna Calle Bo David 7")
    assert bring("Anna Calle Bo David 5") == (1, 0, 0)
    assert bring("Calle Anna David Bo 7") == (0, 0, 1)


def test_the_user_can_say_that_a_change_is_another_result(club, bring):
    bring("Anna Calle Bo David 7", "Anna Bo Calle David 2")
    bring("Anna Calle Bo David 5", "Anna Bo Calle David 2", separate="rubber-1")
    assert [each.split()[0] for each in past(club)] == ["Anna=7", "Anna=2", "Anna=5"]


@pytest.mark.parametrize(
    "rows", [("8 7", ("13 13", MARCH_13)), ("Anna=5 Bo=-5", ("Anna=1 Bo=-1", MARCH_13))]
)
def test_new_rows_go_to_a_player_who_was_renamed(club, bring, rows):
    bring(rows[0])
    club.rename_player(1, "Gudrun")
    assert bring(*rows) == (1, 0, 1)
    assert names(club) == ["Gudrun", "Bo", "Calle", "David"]


def test_a_merged_spelling_stays_merged_unless_it_is_a_players_own(club, bring):
    bring("Ana=1 Bo=-1")
    club.merge_players(5, 1)
    bring(("Ana=2 Bo=-2", MARCH_13))
    assert past(club) == ["Anna=1 Bo=-1", "Anna=2 Bo=-2"]
    bring(("Ana=3 Anna=-3", date(2025, 3, 20)))
    bring(("Ana=4 Bo=-4", date(2025, 3, 27)))
    assert past(club)[2:] == ["Ana=3 Anna=-3", "Ana=4 Bo=-4"]


@pytest.mark.parametrize(
    ("rows", "asked"),
    [
        (["Anne=1 Bo=-1"], {"Anne": ["Anna"]}),
        (["Anna=1 Anne=-1"], {}),
        (["Dávid=1 Kalle=-1 Eva=0"], {"Dávid": ["David"], "Kalle": ["Calle"]}),
        (["Bjorn=1 Bo=0", "Bjørn=1 Bo=1", "Bjørn=1 Eva=2"], {"Bjorn": ["Bjørn"]}),
        (["Bjorn=1 Bjørn=-1"], {}),
    ],
)
def test_a_new_name_that_is_close_to_another_is_asked_about(club, rows, asked):
    questions = club.plan(read(file(*rows))).questions
    assert {q.player.name: [guess.name for guess in q.guesses] for q in questions} == asked


def test_two_spellings_in_one_file_can_start_a_pad_as_one_player(app):
    text = file("Bjørn=1 Bo=-1 Eva=0 Gro=0", ("Bjorn=2 Bo=-2", MARCH_13))
    chosen = {f"same-{name_mark('Bjorn')}": name_mark("Bjørn")}
    made = Club.start_from(app, text, **chosen)
    assert past(made)[1] == "Bjørn=2 Bo=-2"
    assert made.players()[1].spellings == ("Bjorn",)


@pytest.mark.parametrize(
    ("row", "seated"),
    [
        ("Anna Calle Bo David 7", ["Anna", "Bo", "Calle", "David"]),
        ("Anna=1 Bo=-1 Eva=0", ["Anna", "Bo", "Eva", "Player 1"]),
        (("8 7", date(2062, 4, 17)), ["Anna", "Bo", "Calle", "David"]),
    ],
)
def test_a_pad_with_no_rubber_to_go_on_with_gets_an_empty_one(clock, app, row, seated):
    made = Club.start_from(app, file(row))
    table = made.rubber()
    assert ([player.name for player in table.seats], table.entries) == (seated, ())
    assert made.play("9").evening == made.pad.evening == clock.time.date()


@pytest.mark.parametrize("source", ["x", "deals;soon;short;a,b,c,d;e;", "totals;2025-03-06;;;;"])
def test_a_source_that_makes_no_sense_is_none(source):
    assert source_of(replace(rubber("8"), source=source)) is None


def test_a_crowded_evening_is_not_compared_pair_by_pair(club, bring, monkeypatch):
    def evening(seed, count):
        chance = Random(seed)
        return [" ".join(chance.choices("5678", k=9)) for _ in range(count)]

    bring(*evening(1, 300))
    compared, align = [], matching.align
    monkeypatch.setattr(matching, "align", lambda *both: compared.append(1) or align(*both))
    club.plan(read(file(*evening(2, 300))))
    assert 0 < len(compared) <= 300 * 50


@pytest.mark.parametrize("seed", range(8))
def test_the_pad_follows_a_file_through_its_edits_and_back(club, seed):
    chance, rows, exports = Random(seed), [], []
    for import_id in range(1, 9):
        if not rows or chance.random() < 0.4:
            rows.append([chance.choices("5678", k=3), date(2025, 3, chance.randint(1, 3))])
        else:
            row = chance.choice(rows)[0]
            place = chance.randrange(len(row) + 1)
            row[place : place + chance.randint(0, 1)] = [
                f"{chance.choice('49')}+ns{import_id % 2 + 3}"
            ]
        before = club.export()
        done = club.import_file(file(*((" ".join(w), day) for w, day in rows)))
        exports += [(done, before)] if done else []
        in_order = sorted(rows, key=lambda row: row[1])
        assert held(club) == [deals(" ".join(words)) for words, _day in in_order]
    for import_id, before in reversed(exports):
        assert club.take_back_import(import_id) == 0
        assert club.export() == before
