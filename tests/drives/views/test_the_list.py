"""The list of players is checked before it is seated, and a drive is dated by its play."""

from datetime import date

import pytest

from scorepad.drives.logic import calling, entrants
from scorepad.drives.logic.records import Scoring
from tests.support.drives import StoredDrive, names

FOUR = ["Ingrid", "Tom", "Maud", "Peter"]


def start(phone, players, path="/drive", **fields):
    return phone.open(path).press("Start the", players=players, **fields)


def seats(phone, page):
    told = phone.client.get(f"{page.path}/drive.json").json
    return [name for table in told["hands"][0]["tables"] for name in table["seats"].values()]


@pytest.mark.parametrize(
    "pasted",
    [
        "Ingrid\r\nTom\r\n\r\n Maud \r\nPeter\r\n",
        "1. Ingrid\n2) Tom\n3\tMaud\n• Peter",
        "1.\u2060 \u2060Ingrid\n2.\u2060 \u2060Tom\n\u200e3.Maud\n4 - Peter\n5.\n6. ",
        "(1) Ingrid ✅\n#2 Tom👍🏻\n3\ufe0f\u20e3 Maud\n-Peter",
        "1 Ingrid\t\n2:\xa0Tom\n✔\ufe0f Maud\n\ufeff* Peter",
        "Ingrid, Tom; Maud,Peter,",
    ],
)
def test_a_list_is_cleaned_without_a_word(phone, pasted):
    assert seats(phone, start(phone, pasted)) == FOUR


def test_names_as_people_have_them_are_not_doubted(phone):
    listed = ["Anne-Marie O’Neill", "J. R. Andersen", "Tom 2", "Whistler", "Даша", "美玲"]
    listed += ["María del Carmen de la Cruz", "May Table"]
    assert seats(phone, start(phone, "\n".join(listed))) == listed


@pytest.mark.parametrize(
    ("pasted", "said"),
    [
        ("Ingrid\tTom\tMaud\tPeter", "is read as Ingrid · Tom · Maud · Peter."),
        ("Ingrid & Tom\nMaud og Peter", "“Ingrid & Tom” is read as Ingrid · Tom."),
        ("Ingrid/Tom\nMaud, Peter", "“Maud, Peter” is read as Maud · Peter."),
        (
            "Village hall\nBring cake\n1. Ingrid\n2. Tom\n3. Maud\n4. Peter",
            "“Bring cake” is left out.",
        ),
        ("Whist 2 January\nComing:\nIngrid\nTom\n---\nMaud\nPeter", "“Coming:” is left out."),
        ("Ingrid\t£3\nTom\nMaud\nPeter\nSent from my iPhone", "“Sent from my iPhone” is left out."),
        ("1. Ingrid\n2. Tom\n3. Maud\nPeter", "“Peter” is read as Peter."),
        ("Table 1\nIngrid\nTom\nMaud\nPeter\nWe start at 19.30", "“Table 1” is left out."),
        ("Ingrid (late)\nTom - maybe\nMaud +1\nPeter", "“Maud +1” is read as Maud."),
        ("Name\nIngrid\t555 0101\nTom\tt@example.org\nMaud\nPeter", "is read as Tom."),
    ],
)
def test_a_line_that_may_not_be_one_name_is_asked_about(phone, pasted, said):
    asked = start(phone, pasted)
    assert (asked.status, said in asked.text) == (409, True)
    assert (asked.words(".names"), asked.html.textarea.text.strip()) == (" ".join(FOUR), pasted)
    assert seats(phone, asked.press("Start the")) == FOUR


def test_a_list_that_is_changed_after_the_question_is_checked_afresh(phone):
    asked = start(phone, "Ingrid & Tom\nMaud\nPeter")
    assert asked.press("Start the", players="Ingrid\nTom\nMaud & Peter").status == 409


def test_lines_can_be_taken_as_they_are_and_are_known_the_next_week(phone):
    listed = ["Berg, Ingrid", "Tom (senior)", "50 Cent", "Peter"]
    page = start(phone, "\n".join(listed)).press("Start the", as_typed="y")
    again = start(phone, "\n".join(listed), page.path.removesuffix("1") + "new")
    assert seats(phone, page) == seats(phone, again) == listed


def test_a_misreading_that_gives_one_name_twice_can_be_overruled(phone):
    asked = start(phone, "Ann\tSmith\nBob\tSmith\nAnn (J)\nTom")
    assert "“Bob Smith” is read as Bob · Smith." in asked.text
    page = asked.press("Start the", as_typed="y")
    assert seats(phone, page) == ["Ann Smith", "Bob Smith", "Ann (J)", "Tom"]


def test_two_on_a_line_are_fixed_partners(phone):
    page = start(phone, "Ingrid & Maud\nTom & Peter", movement="pairs").press("Start the")
    assert seats(phone, page) == FOUR


def test_the_organiser_pairs_the_regulars(phone, scoring):
    asked = start(
        phone,
        "Eva\nFinn\nGro\nHans",
        f"{scoring}/drives/new",
        regular=list("1234"),
        movement="pairs",
    )
    twice = asked.press("Start the", **{"partner-Anna": "David", "partner-Bo": "David"})
    assert (twice.status, "David can have only one partner." in twice.text) == (400, True)
    seated = seats(
        phone, twice.press("Start the", **{"partner-Bo": "Eva", "partner-David": "Anna"})
    )
    assert seated[:4] == ["Anna", "Bo", "David", "Eva"]
    assert sorted(seated[4:]) == ["Calle", "Finn", "Gro", "Hans"]


PLAY = {
    "tap": ("tables", lambda drive: drive.play(1, 8)),
    "call": ("cards", lambda drive: drive.do(calling.call, 2)),
    "total": ("cards", lambda drive: drive.type_totals([26])),
}


@pytest.mark.parametrize(("entry", "play"), PLAY.values(), ids=PLAY)
@pytest.mark.parametrize(
    ("printed", "counts"),
    [
        (date(2025, 4, 3), date(2025, 4, 10)),
        (date(2025, 4, 8), date(2025, 4, 10)),
        (date(2025, 4, 17), date(2025, 4, 10)),
        (date(2025, 3, 6), date(2025, 3, 6)),
    ],
)
def test_a_drive_counts_on_the_night_that_it_is_played_unless_it_was_given_a_past_date(
    clock, club, phone, entry, play, printed, counts
):
    drive = StoredDrive(club, 4, evening=printed, scoring=Scoring(entry))
    assert f"{printed.day} {printed:%B}" in phone.open(f"{drive.viewing}/score-cards").text
    clock.advance(days=7)
    play(drive)
    clock.advance(days=1)
    drive.type_totals([None, 26]) if entry == "cards" else drive.play(2, 8)
    assert club.drives()[0].evening == counts


def test_cards_that_are_typed_the_next_morning_keep_their_night(clock, club):
    drive = StoredDrive(club, 4, scoring=Scoring.CARDS)
    clock.advance(hours=15)
    assert drive.type_totals([26]).view.setup.evening == date(2025, 4, 3)


def test_totals_that_are_typed_again_next_week_keep_their_night(clock, club):
    drive = StoredDrive(club, 4, scoring=Scoring.CARDS).type_totals([26])
    clock.advance(days=6)
    drive.post("/totals/end/clear")
    assert drive.type_totals([27]).view.setup.evening == date(2025, 4, 3)


def regulars(phone, page):
    form = phone.open(page.path.partition("/drives/")[0] + "/drives/new")
    return form.words(".choices").removeprefix("Who is here? ").split()


def test_a_name_is_put_right_on_the_totals_form_and_is_not_offered_again(phone):
    drive = start(phone, "Anna\nBo\nCalle", unnamed="1")
    phone.open(f"{drive.path}/totals/end?card=4").press("Next", total="30", name="Jhon")
    page = phone.open(f"{drive.path}/totals/end?card=4").press("Next", name="John")
    assert "Saved: John, 30." in page.text
    assert regulars(phone, drive) == ["Anna", "Bo", "Calle", "John"]


@pytest.mark.parametrize(("card", "name"), [(1, "Anne"), (5, "Elly"), (5, "Zoe")])
def test_a_name_that_had_only_this_card_leaves_the_list(phone, card, name):
    listed = names(5)
    drive = start(phone, "\n".join(listed))
    page = phone.open(f"{drive.path}/cards/{card}")
    page.html.select_one("#stay").decompose()
    page.press("Save", name=name)
    listed[card - 1] = name
    assert regulars(phone, drive) == sorted(listed)


def test_a_name_with_other_play_stays(phone, club):
    club.play("8")
    StoredDrive(club, ["Eli", "Finn", "Gro", "Hans"])
    drive = StoredDrive(club, ["Anna", "Eli", "Calle", "David"])
    for card, name in ((1, "Anne"), (2, "Elin")):
        drive.do(entrants.name_card, card, name)
    assert {"Anna", "Anne", "Eli", "Elin"} <= {*regulars(phone, phone.open(drive.scoring))}


@pytest.mark.parametrize(
    ("typed", "found"), [("ase", "Åse"), ("bjorn", "Bjørn"), ("Rene", "Rene"), ("rené", "René")]
)
def test_a_card_is_found_without_its_accents(phone, club, typed, found):
    drive = StoredDrive(club, ["Åse", "Bjørn", "René", "Rene"], scoring=Scoring.CARDS)
    page = phone.open(f"{drive.scoring}/totals/end").press("Next", card=typed, total="9")
    assert f"Saved: {found}, 9." in page.text
