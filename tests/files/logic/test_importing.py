"""What a second file does to what the first one brought."""

from dataclasses import replace
from datetime import date, timedelta
from random import Random

import pytest
from sqlalchemy import update

from scorepad.files.formats.csv_out import write_csv, write_evenings, write_results
from scorepad.pad.db import tables
from scorepad.pad.logic.records import PastResult, Player, rubber_scores
from scorepad.pad.logic.versions import Source, name_mark, version_of
from scorepad.whist.rules import SHORT, SWEDISH
from tests.support.driver import Club
from tests.support.files import read
from tests.support.phone import Phone
from tests.support.play import deals
from tests.support.records import rubber

MARCH_6, MARCH_13 = date(2025, 3, 6), date(2025, 3, 13)
KINDS = ["8 7 6", "Anna Calle Bo David 7", "Anna=5 Bo=-5"]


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
    """Import a file with the choices as they are filled in, and return those."""

    def bring(*rows, text=None):
        preview = club.preview(text or file(*rows))
        preview.confirm()
        return preview.filled_in

    return bring


def everything(club):
    return sorted([*club.rubbers(), *club.past_results()], key=lambda record: record.id)


def count(club):
    return len(everything(club))


def play(club):
    return sorted(version_of(record).read_as({}) for record in everything(club))


def correct_past(club, result_id, **fields):
    Phone(club.app).open(f"{club.scoring}/results/{result_id}").press("Save", **fields)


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
    bring(*rows)
    if not has_source:
        forget_sources(club)
    EDITS[edit](club)
    before = club.export()
    assert bring(*rows) == []
    assert club.export() == before


def test_an_old_export_is_known_whatever_was_done_since(club, bring):
    club.play_rubber("8 7", evening=MARCH_6)
    exports = [club.export("deals.csv"), club.export()]
    club.play("6")
    exports.append(club.export("deals.csv"))
    correct(club, 1, 2, "3")
    club.file_rubber(1, MARCH_13, "")
    assert [bring(text=text) for text in exports] == [[]] * 3
    assert held(club) == [deals("8 3 6")]


@pytest.mark.parametrize("name", ["results.csv", "pad.json"])
@pytest.mark.parametrize("evening", [MARCH_6, MARCH_13])
def test_so_is_that_of_a_past_result_that_was_typed_in(club, bring, name, evening):
    club.add_past(MARCH_6, "Anna Calle Bo David 5")
    exported = club.export(name)
    correct_past(club, 1, points="6", evening=evening)
    for pad in (club, club.another_from(club.export())):
        assert pad.preview(exported).filled_in == []
        pad.import_file(exported)
        assert past(pad) == ["Anna=6 Calle=6 Bo=-6 David=-6"]


@pytest.mark.parametrize("row", KINDS)
def test_two_alike_in_one_evening_stay_two(club, bring, row):
    assert (bring(row, row), count(club)) == ([], 2)
    assert (bring(row, row, row), count(club)) == (["file"], 3)
    assert (bring(row), count(club)) == ([], 3)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("13 13", ("13 13", "Eva Finn Gro Hal")),
        ("13 13", ("13 12", MARCH_13)),
        ("Anna=5 Bo=-5", "Calle=5 David=-5"),
        ("Anna Calle Bo David 7", ("Anna Calle Bo David 5", MARCH_13)),
    ],
)
def test_play_on_a_date_where_its_players_have_none_is_new(club, bring, first, second):
    bring(first)
    assert (bring(second), count(club)) == ([], 2)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("8 4 10 11", "8 7 3 2 1"),
        ("8", ("8", "Eva Bo Calle David")),
        ("13 13", "Anna Calle Bo David 8"),
        ("Anna Calle Bo David 7", "Anna Calle Bo David 3"),
        ("Anna Calle Bo David 7", "Anna=7 Calle=7 Bo=-7 David=-7"),
        ("Anna=3 Bo=-3", "Anna=4 Eli=-4"),
        *((row, (row, MARCH_13)) for row in KINDS),
    ],
)
@pytest.mark.parametrize("keep", ["pad", "file", "both"])
def test_otherwise_the_user_chooses_and_can_take_it_back(club, bring, first, second, keep):
    bring(first)
    before, alone = club.export(), club.another_from(file(second))
    preview = club.preview(file(second))
    assert preview.filled_in == ["pad"]
    kept = {"pad": play(club), "file": play(alone), "both": sorted(play(club) + play(alone))}
    preview.keeping(keep).confirm()
    assert play(club) == kept[keep]
    if keep != "pad":
        assert (bring(first), bring(second), play(club)) == ([], [], kept[keep])
        assert club.take_back_import(club.imports()[0]) == 0
        assert club.export() == before
    assert club.preview(file(second)).filled_in == ["pad"]


@pytest.mark.parametrize(
    ("first", "second"), [("8", "8 13 13"), ("Anna=5 Bo=-5", "Anna=5 Bo=-5 Calle=0")]
)
def test_the_files_is_filled_in_where_it_only_adds(club, bring, first, second):
    bring(first)
    assert bring(second) == ["file"]
    assert play(club) == play(club.another_from(file(second)))
    assert (bring(first), count(club)) == ([], 1)


def test_a_rubber_begun_at_the_table_is_completed_there(clock, club, bring):
    today = club.play("8").evening
    assert bring(("8 13 13", today)) == ["file"]
    assert club.rubber().score.value == 8


def test_a_deal_from_the_file_takes_the_place_of_the_bid_in_hand(clock, app):
    club = Club.start(app, rules=SWEDISH)
    today = club.play("7+low").evening
    club.tap(bid="low")
    club.import_file(file(("7+low 6+low", today), rules=SWEDISH))
    assert (len(club.rubber().entries), club.rubber().bid) == (2, None)


def test_a_later_copy_of_the_pad_brings_its_corrections(club, bring):
    club.play_rubber("8 7", evening=MARCH_6)
    copy = club.another_from(club.export())
    correct(copy, 1, 1, "3")
    assert bring(text=copy.export()) == ["file"]
    assert held(club) == [deals("3 7")]


def test_a_row_is_added_beside_one_that_was_corrected_in_the_pad(club, bring):
    bring("Anna Calle Bo David 7")
    correct_past(club, 1, points="6")
    assert bring("Anna Calle Bo David 7", "Anna Bo Calle David 2") == ["file"]
    assert [each.split()[0] for each in past(club)] == ["Anna=6", "Anna=2"]


MENDS = [
    ("8 7 6", "8 3 6"),
    ("8 7 6", ("8 7 6", "Anna Eva Calle David")),
    ("Anna Calle Bo David 7", "Bo David Anna Calle 5"),
    ("Anna=5 Bo=-5", "Anna=4 Eva=-4"),
    *((row, (row, date(2024, 3, 6))) for row in KINDS),
]


@pytest.mark.parametrize(("row", "mended"), MENDS)
def test_a_mended_row_replaces_what_its_file_brought_and_keeps_its_place(club, bring, row, mended):
    other = another_like(row)
    bring(row, other)
    ids = [each.id for each in everything(club)]
    assert bring(mended, other) == ["file"]
    assert play(club) == play(club.another_from(file(mended, other)))
    assert [each.id for each in everything(club)] == ids
    assert (bring(row, other), bring(mended, other)) == ([], [])


@pytest.mark.parametrize("corrected", [2, 3])
def test_but_not_in_an_evening_that_has_been_corrected_in_the_pad(club, bring, corrected):
    bring("8 7 6", "13 13")
    correct(club, corrected, 1, "12")
    before = held(club)
    assert (bring("8 3 6", "13 13"), held(club)) == (["pad"], before)


def test_a_row_that_was_declined_is_followed_when_the_file_moves_it(club, bring):
    bring("8 7 6", ("13 13", MARCH_13))
    correct(club, 2, 1, "12")
    for row in ("8 3 6", ("8 3 6", date(2025, 2, 6)), ("9 9 9", date(2025, 2, 6))):
        assert (bring(row, ("13 13", MARCH_13)), count(club)) == (["pad"], 2)


def test_so_is_one_of_two_whose_first_move_was_declined(club, bring):
    rest = [(f"13 {tricks} 13", MARCH_13) for tricks in (7, 8, 9, 10)]
    first, second = date(2025, 2, 6), date(2025, 2, 13)
    bring("8 13", "9 13", *rest)
    correct(club, 2, 1, "12")
    bring(("8 13", first), ("9 13", first), *rest)
    assert (bring(("8 13", first), ("9 13", second), *rest), count(club)) == (["pad"], 6)


def test_nor_in_one_that_another_file_brought(club, bring):
    bring("Anna Calle Bo David 7")
    other = ["Anna Bo Calle David 3", ("Anna Bo Calle David 2", MARCH_13)]
    assert [bring(*other), bring(*other)] == [["pad"]] * 2
    assert [each.split()[0] for each in past(club)] == ["Anna=7", "Anna=2"]


def test_a_file_that_stops_short_does_not_shorten_a_rubber(club, bring):
    bring("13 13", "8 7 6")
    assert (bring("13 13", "8 7"), held(club)[1]) == (["pad"], deals("8 7 6"))


def test_other_rules_are_taken_only_when_asked_for_and_may_end_rubbers_elsewhere(app):
    text = "date,north,east,south,west,ns_tricks\n" + "2025-03-06,Anna,Bo,Calle,David,12\n" * 4
    club = Club.start_from(app, text)
    preview = club.preview(text, rules="long")
    assert preview.filled_in == ["pad"]
    preview.keeping("file").confirm()
    assert (held(club), club.rubber().entries) == ([deals("12 12 12 12")], ())
    assert (club.import_file(text), held(club)) == (0, [deals("12 12 12 12")])
    club.take_back_import(1)
    assert (held(club), club.rubber().id) == ([deals("12 12")] * 2, 2)


def test_an_evening_that_was_replaced_stays_whole_if_a_part_is_corrected(club, bring):
    bring("Anna=8 Calle=8 Bo=-8 David=-8")
    club.preview(file("13 13")).keeping("file").confirm()
    correct(club, 2, 1, "12")
    assert (club.take_back_import(2), count(club)) == (2, 1)


def test_common_results_on_other_dates_are_not_taken_for_the_same_play(club, bring):
    def year(number):
        days = (date(number, 1, 1) + timedelta(weeks=week) for week in range(40))
        return [(f"Anna Calle Bo David {chance.randint(1, 8)}", day) for day in days]

    chance = Random(1)
    assert (bring(*year(2019)), bring(*year(2020)), count(club)) == ([], [], 80)


@pytest.mark.parametrize("rubbers", [1, 3, 6])
@pytest.mark.parametrize("seed", range(4))
def test_a_file_that_drops_its_old_rows_does_not_move_them_to_its_new_dates(
    club, bring, rubbers, seed
):
    chance = Random(seed)
    days = [MARCH_6 + timedelta(weeks=week) for week in range(12) for _ in range(rubbers)]
    rows = [(f"Anna Calle Bo David {chance.randint(1, 8)}", day) for day in days]
    bring(*rows[: 8 * rubbers])
    assert (bring(*rows[4 * rubbers :]), count(club)) == ([], 12 * rubbers)


def test_a_whole_file_on_other_dates_is_the_same_play_however_common(club, bring):
    def rows(first, values):
        return [
            (f"Anna Calle Bo David {n}", first + timedelta(weeks=w)) for w, n in enumerate(values)
        ]

    bring(*rows(MARCH_6, "552"))
    assert (bring(*rows(date(2025, 3, 7), "5521")), count(club)) == (["pad"] * 3, 4)


def test_what_a_copy_of_the_pad_has_struck_out_is_not_kept_beside_its_replacement(club, bring):
    club.add_past(MARCH_6, "Anna Calle Bo David 5")
    copy = club.another_from(club.export())
    copy.post("/results/1/strike")
    copy.add_past(MARCH_6, "Anna Calle Bo David 9")
    assert (bring(text=copy.export()), count(club)) == (["pad"], 1)


def test_longer_names_for_all_four_do_not_hide_that_the_pad_has_their_evening(club, bring):
    bring("Anna Calle Bo David 7")
    assert (bring("Anna-Li Calle-B Bo-Erik Davidsen 7"), count(club)) == (["pad"], 1)


def test_the_preview_says_that_the_pad_has_changed_what_is_known(club, bring):
    bring("Anna Calle Bo David 7")
    correct_past(club, 1, points="6")
    assert (
        "The pad has changed 1 of them since"
        in club.preview(file("Anna Calle Bo David 7")).page.text
    )


def test_an_import_is_taken_back_past_a_merge_of_two_in_what_it_struck_out(club, bring):
    bring("Anna Ana Bo David 7")
    club.preview(file("Anna=7 Bo=-7")).keeping("file").confirm()
    club.merge_players(5, 1)
    assert (club.take_back_import(2), count(club)) == (0, 0)


def test_a_rubber_that_release_1_ran_on_into_the_next_weeks_is_not_doubled(club, bring):
    bring("8 7 5 13 13")
    forget_sources(club)
    weeks = "8 7", ("5", MARCH_13), ("13 13", date(2025, 3, 20))
    assert (bring(*weeks), held(club)) == (["pad"], [deals("8 7 5 13 13")])


@pytest.mark.parametrize("row", ["8 7", "Anna=5 Bo=-5"])
def test_new_rows_go_to_a_player_who_was_renamed(club, bring, row):
    bring(row)
    club.rename_player(1, "Gudrun")
    assert (bring(row, (another_like(row), MARCH_13)), count(club)) == ([], 2)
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


@pytest.mark.parametrize(
    "source", ["x", "deals;soon;short;a,b,c,d;e;", "totals;2025-03-06;;;1,2;|"]
)
def test_a_source_that_makes_no_sense_says_nothing(source):
    assert Source.read(source) == Source()


def test_a_source_as_database_0005_wrote_it_still_makes_its_file_known(club, bring):
    bring("Anna Bo Calle David 1")
    marks = "55579b55,3d099d0f,fd498c18,07d046d5"
    with club.database.transaction() as connection:
        source = f"rubber;2019-03-07;short;{marks};7;b2fe28a4"
        connection.execute(update(tables.past_results).values(source=source))
    assert (bring(("Anna Bo Calle David 7", date(2019, 3, 7))), count(club)) == ([], 1)
