"""What a second file does to what the first one brought."""

from dataclasses import replace
from datetime import date
from random import Random

import pytest

from scorepad.pad import corrections
from scorepad.pad.contents import Contents
from scorepad.pad.importing import matching
from scorepad.pad.importing.plan import Choices
from scorepad.pad.importing.versions import name_mark, source_of
from scorepad.pad.records import Action, PastResult, Player, rubber_scores
from scorepad.pad.writes import Write
from scorepad.storage.at_table import read_players, read_rubber
from scorepad.storage.history import file_rubber, strike_rubber
from scorepad.storage.imports import import_file, read_plan, start_pad_from, take_back_import
from scorepad.storage.players import merge_players, rename_player
from scorepad.storage.reading import read_rubbers
from scorepad.storage.results import read_past_results
from scorepad.storage.writing import carry_out, writing
from scorepad.whist.rules import LONG, SHORT
from tests.support.files import csv_of, json_of, read
from tests.support.past import add_past
from tests.support.play import deal, deals, on_table, play, play_rubber, reread
from tests.support.records import rubber

MARCH_6, MARCH_13 = date(2025, 3, 6), date(2025, 3, 13)


def file(*rows, rules=SHORT):
    """A row is a rubber's deals, "Anna Calle Bo David 7" or "Anna=5 Bo=-5". Options follow it."""
    rubbers, results = [], []
    for number, row in enumerate(rows, 1):
        words, *options = (row,) if isinstance(row, str) else row
        evening = next((each for each in options if isinstance(each, date)), MARCH_6)
        names = next((each for each in options if isinstance(each, str)), None)
        if words[0].isdigit():
            rubbers.append(replace(rubber(words, names, rules=rules, evening=evening), id=number))
        else:
            results.append(PastResult(number, evening, scores(words), "=" not in words, rules))
    return Contents(rubbers, (), past_results=results)


def scores(words):
    def player(name):
        return Player(int.from_bytes(name.encode()), name)

    if "=" in words:
        return tuple((player(n), int(won)) for n, won in (w.split("=") for w in words.split()))
    *names, points = words.split()
    return rubber_scores(map(player, names[:2]), map(player, names[2:]), int(points))


@pytest.fixture
def bring(database, pad):
    """Import a file, and return how many of its records were new, changed and known."""

    def bring(*rows, contents=None, rules=SHORT, **chosen):
        contents = contents or file(*rows, rules=rules)
        plan = read_plan(database, reread(database, pad), contents, Choices(**chosen))
        import_file(database, pad, Write(), contents, Choices(**chosen))
        return len(plan.new), len(plan.changed), len(plan.known)

    return bring


def held(database, pad):
    return [[entry.deal for entry in each.entries] for each in read_rubbers(database, pad)]


def past(database, pad):
    results = read_past_results(database, pad)
    return [" ".join(f"{who.name}={won}" for who, won in each.scores) for each in results]


def names(database, pad):
    return [player.name for player in read_players(database, pad).values()]


def correct(database, pad, rubber_id, number, word=None):
    entry = read_rubber(database, pad, rubber_id).entries[number - 1]
    action = Action.CORRECT if word else Action.REMOVE
    change = corrections.plan(action, replace(entry, deal=deal(word or "7")))
    carry_out(database, pad, Write(rubber_id=rubber_id), "correct", corrections.correct, change)


def forget_sources(database, pad):
    """As release 1.0 left what it imported."""
    with writing(database, pad, "forget") as opened:
        for each in list(read_rubbers(database, pad)):
            opened.update(each, source="")


EDITS = {
    "redated": lambda database, pad: file_rubber(database, pad, 2, MARCH_13, "Cake"),
    "corrected": lambda database, pad: correct(database, pad, 2, 1, "3"),
    "shortened": lambda database, pad: correct(database, pad, 2, 2),
    "struck out": lambda database, pad: strike_rubber(database, pad, 2),
    "renamed": lambda database, pad: rename_player(database, pad, 5, "Gudrun"),
    "merged": lambda database, pad: merge_players(database, pad, 5, 1, Write()),
    "under other rules": lambda database, pad: carry_out(
        database, pad, None, "rules", corrections.change_rules, 2, LONG
    ),
}


@pytest.mark.parametrize("has_source", [True, False])
@pytest.mark.parametrize("edit", EDITS)
def test_the_same_file_is_known_whatever_was_done_in_the_pad(
    database, pad, bring, edit, has_source
):
    rows = ("8 11", "Eva Bo Calle David"), ("13 0 13", "Eva Bo Calle David")
    assert bring(*rows) == (2, 0, 0)
    if not has_source:
        forget_sources(database, pad)
    EDITS[edit](database, pad)
    before = held(database, pad), names(database, pad)
    assert bring(*rows) == (0, 0, 2)
    assert (held(database, pad), names(database, pad)) == before


def test_a_growing_spreadsheet_keeps_one_rubber_and_an_old_one_does_not_shorten_it(
    database, pad, bring
):
    assert bring("8 11") == (1, 0, 0)
    for words in ("8 11 12", "9 11 12", "9 6 11 12"):
        assert bring(words) == (0, 1, 0)
        assert held(database, pad) == [deals(words)]
    for older in ("8 11", "8 11 12", "9 11 12", "9"):
        assert bring(older) == (0, 0, 1)
    assert held(database, pad) == [deals("9 6 11 12")]


def test_a_changed_file_leaves_the_pads_other_corrections(database, pad, bring):
    bring("8 7 6 5")
    correct(database, pad, 2, 2, "2")
    file_rubber(database, pad, 2, MARCH_13, "")
    assert bring("8 7 6 4 9") == (0, 1, 0)
    assert held(database, pad) == [deals("8 2 6 4 9")]
    assert read_rubber(database, pad, 2).evening == MARCH_13


def test_a_rubber_begun_at_the_table_is_completed(clock, database, pad, bring):
    today = play(database, pad, "8").evening
    assert bring(("8 4 10 11", today, "Eva Finn Gro Hal")) == (1, 0, 0)
    assert bring(("8 13 13", today)) == (0, 1, 0)
    assert on_table(database, pad).score.value == 8


def test_an_old_export_does_not_undo_what_was_done_since(database, pad, bring):
    play_rubber(database, pad, "8 7 6", evening=MARCH_6)
    exports = csv_of(database, pad), json_of(database, pad)
    correct(database, pad, 1, 2, "3")
    file_rubber(database, pad, 1, MARCH_13, "")
    assert [bring(contents=read(text)) for text in exports] == [(0, 0, 1)] * 2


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
def test_the_wrong_rules_can_be_put_right(database, pad, bring, has_source):
    bring("13 13")
    if not has_source:
        forget_sources(database, pad)
    assert bring("13 13", rules=LONG) == (0, 1, 0)
    assert [each.rules for each in read_rubbers(database, pad)] == [LONG]


def test_other_rules_may_end_the_rubbers_at_other_deals(database, pad, bring):
    text = "date,north,east,south,west,ns_tricks\n" + "2025-03-06,Anna,Bo,Calle,David,12\n" * 4
    short, long = read(text), read(text, rules=LONG)
    assert bring(contents=short) == (2, 0, 0)
    assert bring(contents=long) == (0, 2, 0)
    assert held(database, pad) == [deals("12 12 12 12")]
    assert bring(contents=long) == (0, 0, 1)
    assert bring(contents=short) == (1, 1, 0)
    assert held(database, pad) == [deals("12 12")] * 2


@pytest.mark.parametrize("row", ["8 7 6", "Anna Calle Bo David 7", "Anna=5 Bo=-5"])
def test_a_date_that_is_put_right_in_the_file_moves_its_record(database, pad, bring, row):
    other = "13 13" if row[0].isdigit() else "Anna Bo Calle David 2"
    bring(other, (row, date(2052, 3, 13)))
    assert bring(other, (row, MARCH_13)) == (0, 1, 1)
    every = [*read_rubbers(database, pad), *read_past_results(database, pad)]
    assert [each.evening for each in every] == [MARCH_6, MARCH_13]


def test_a_name_that_is_put_right_in_the_file_takes_the_seat(database, pad, bring):
    bring("8 7 6")
    assert bring(("8 7 6", "Anna Eva Calle David")) == (0, 1, 0)
    assert read_rubber(database, pad, 2).seats.east.name == "Eva"


@pytest.mark.parametrize(
    ("first", "second", "stored"),
    [
        ("Anna=5 Bo=-5 Calle=0", "Bo=-4 Anna=5 Calle=0", "Anna=5 Bo=-4 Calle=0"),
        ("Anna=5 Bo=-5 Calle=0", "Anna=5 Bo=-5 Eva=0", "Anna=5 Bo=-5 Eva=0"),
        ("Anna Calle Bo David 7", "Calle Anna Bo David 5", "Anna=5 Calle=5 Bo=-5 David=-5"),
        ("Anna Calle Bo David 7", "Bo David Anna Calle 7", "Bo=7 David=7 Anna=-7 Calle=-7"),
    ],
)
def test_a_corrected_past_result_is_changed(database, pad, bring, first, second, stored):
    other = "Anna=1 Bo=-1", MARCH_13
    bring(first, other)
    assert bring(second, other) == (0, 1, 1)
    assert past(database, pad)[0] == stored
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
@pytest.mark.parametrize(("corrects", "kept"), [((), 2), ({"rubber-1", "totals-1"}, 1)])
def test_a_lone_result_that_differs_is_another_unless_the_user_says_not(
    database, pad, bring, first, second, corrects, kept
):
    bring(first)
    assert bring(second, corrects=corrects) == (1, 0, 0)
    assert len(past(database, pad)) == kept
    assert bring(second) == (0, 0, 1)


def test_a_total_that_was_corrected_in_the_pad_stands(database, pad, bring):
    bring("Anna=5 Bo=-5")
    with writing(database, pad, "correct") as opened:
        [result] = opened.past_results().values()
        opened.put_result(replace(result, scores=((result.players[0], 6), result.scores[1])))
        opened.save()
    assert bring("Anna=5 Bo=-5") == (0, 0, 1)
    assert bring("Anna=5 Bo=-6") == (0, 1, 0)
    assert past(database, pad) == ["Anna=6 Bo=-6"]


def test_a_result_that_was_typed_in_is_known_but_not_taken_for_another(database, pad, bring):
    add_past(database, pad, MARCH_6, "Anna Calle Bo David 7")
    assert bring("Anna Calle Bo David 5") == (1, 0, 0)
    assert bring("Calle Anna David Bo 7") == (0, 0, 1)


def test_the_user_can_say_that_a_change_is_another_result(database, pad, bring):
    bring("Anna Calle Bo David 7", "Anna Bo Calle David 2")
    bring("Anna Calle Bo David 5", "Anna Bo Calle David 2", separate={"rubber-1"})
    assert [each.split()[0] for each in past(database, pad)] == ["Anna=7", "Anna=2", "Anna=5"]


@pytest.mark.parametrize(
    "rows", [("8 7", ("13 13", MARCH_13)), ("Anna=5 Bo=-5", ("Anna=1 Bo=-1", MARCH_13))]
)
def test_new_rows_go_to_a_player_who_was_renamed(database, pad, bring, rows):
    bring(rows[0])
    rename_player(database, pad, 1, "Gudrun")
    assert bring(*rows) == (1, 0, 1)
    assert names(database, pad) == ["Gudrun", "Bo", "Calle", "David"]


def test_a_merged_spelling_stays_merged_unless_it_is_a_players_own(database, pad, bring):
    bring("Ana=1 Bo=-1")
    merge_players(database, pad, 5, 1, Write())
    bring(("Ana=2 Bo=-2", MARCH_13))
    assert past(database, pad) == ["Anna=1 Bo=-1", "Anna=2 Bo=-2"]
    bring(("Ana=3 Anna=-3", date(2025, 3, 20)))
    bring(("Ana=4 Bo=-4", date(2025, 3, 27)))
    assert past(database, pad)[2:] == ["Ana=3 Anna=-3", "Ana=4 Bo=-4"]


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
def test_a_new_name_that_is_close_to_another_is_asked_about(database, pad, rows, asked):
    questions = read_plan(database, pad, file(*rows)).questions
    assert {q.player.name: [guess.name for guess in q.guesses] for q in questions} == asked


def test_two_spellings_in_one_file_can_start_a_pad_as_one_player(database):
    contents = file("Bjørn=1 Bo=-1 Eva=0 Gro=0", ("Bjorn=2 Bo=-2", MARCH_13))
    chosen = Choices({name_mark("Bjorn"): name_mark("Bjørn")})
    made = start_pad_from(database, contents, chosen=chosen)
    assert past(database, made)[1] == "Bjørn=2 Bo=-2"
    assert read_players(database, made)[1].spellings == ("Bjorn",)


@pytest.mark.parametrize(
    ("row", "seated"),
    [
        ("Anna Calle Bo David 7", ["Anna", "Bo", "Calle", "David"]),
        ("Anna=1 Bo=-1 Eva=0", ["Anna", "Bo", "Eva", "Player 1"]),
        (("8 7", date(2062, 4, 17)), ["Anna", "Bo", "Calle", "David"]),
    ],
)
def test_a_pad_with_no_rubber_to_go_on_with_gets_an_empty_one(clock, database, row, seated):
    made = start_pad_from(database, file(row))
    table = on_table(database, made)
    assert ([player.name for player in table.seats], table.entries) == (seated, ())
    assert play(database, made, "9").evening == made.evening == clock.time.date()


@pytest.mark.parametrize("source", ["x", "deals;soon;short;a,b,c,d;e;", "totals;2025-03-06;;;;"])
def test_a_source_that_makes_no_sense_is_none(source):
    assert source_of(replace(rubber("8"), source=source)) is None


def test_a_crowded_evening_is_not_compared_pair_by_pair(database, pad, bring, monkeypatch):
    def evening(seed, count):
        chance = Random(seed)
        return [" ".join(chance.choices("5678", k=9)) for _ in range(count)]

    bring(*evening(1, 300))
    compared, align = [], matching.align
    monkeypatch.setattr(matching, "align", lambda *both: compared.append(1) or align(*both))
    read_plan(database, pad, file(*evening(2, 300)))
    assert 0 < len(compared) <= 300 * 50


@pytest.mark.parametrize("seed", range(8))
def test_the_pad_follows_a_file_through_its_edits_and_back(database, pad, seed):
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
        before = json_of(database, pad)
        done = import_file(database, pad, Write(), file(*((" ".join(w), day) for w, day in rows)))
        exports += [(done.id, before)] if done.id else []
        in_order = sorted(rows, key=lambda row: row[1])
        assert held(database, pad) == [deals(" ".join(words)) for words, _day in in_order]
    for import_id, before in reversed(exports):
        assert take_back_import(database, pad, Write(), import_id) == 0
        assert json_of(database, pad) == before
