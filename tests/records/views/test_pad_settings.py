from datetime import date, timedelta
from decimal import Decimal

import pytest

from tests.support.driver import Club
from tests.support.phone import words_in


def test_settings_is_a_short_list_and_a_viewer_gets_only_what_it_may_use(club, phone, viewing):
    def rows(page):
        return [words_in(row) for row in page.html.select(".menu > a, .menu summary")]

    club.change_settings(stake="0.50")
    assert rows(phone.open(f"{club.scoring}/settings")) == [
        *("Players", "Stake 0.50", "Seasons January", "Name and time zone"),
        *("Export and import", "Norsk", "All my pads", "Delete the pad"),
    ]
    page = phone.open(f"{viewing}/settings")
    assert rows(page) == ["Export", "Norsk", "All my pads"]
    assert club.pad.scoring_key not in page.response.text


@pytest.mark.parametrize(
    "typed", [{"stake": "x"}, {"least_rubbers": "x"}, {"name": "x" * 500}, {"time_zone": "x"}]
)
def test_a_fault_opens_its_own_row(phone, scoring, typed):
    page = phone.open(f"{scoring}/settings").press("Save", **typed)
    [opened] = page.html.select("details[open]")
    assert [each["name"] for each in opened.select("[aria-invalid]")] == list(typed)


def test_the_name_and_the_time_zone_are_saved(club, phone, scoring):
    phone.open(f"{scoring}/settings").press("Save", name=" Friday  club", time_zone="Asia/Tokyo")
    saved = club.pad
    assert (saved.name, saved.time_zone) == ("Friday club", "Asia/Tokyo")


@pytest.mark.parametrize(
    ("code", "copenhagen", "easter"),
    [
        ("en", "Europe / Copenhagen", "Pacific / Easter Island"),
        ("nb", "Europa / København", "Stillehavet / Påskeøya"),
    ],
)
def test_each_time_zone_is_offered_once_in_the_language_of_the_page(
    phone, scoring, code, copenhagen, easter
):
    options = phone.open(f"{scoring}/settings?lang={code}").html.select("#time_zone option")
    names = {option["value"]: option.get_text() for option in options}
    assert (names["Europe/Copenhagen"], names["Pacific/Easter"]) == (copenhagen, easter)
    assert names["UTC"] == "UTC"
    assert "America/New_York" in names
    assert "US/Eastern" not in names
    assert len(set(names.values())) == len(options)


@pytest.mark.parametrize("zone", [None, "Europe/Oslo", "Etc/GMT+5", "Iceland", "US/Eastern"])
def test_saving_a_stake_leaves_the_time_zone_alone(phone, zone, app):
    club = Club.start(app, time_zone=zone)
    phone.open(f"{club.scoring}/settings").press("Save", stake="1")
    saved = club.pad
    assert (saved.stake, saved.time_zone) == (1, zone)


@pytest.mark.parametrize(
    ("typed", "stake"),
    [("0,50", "0.5"), ("0.50", "0.5"), (" ,5 ", "0.5"), ("10", "10"), ("0,00", None), ("", None)],
)
def test_a_stake_is_taken_as_people_write_it(club, phone, scoring, typed, stake):
    page = phone.open(f"{scoring}/settings").press("Save", stake="3").press("Save", stake=typed)
    assert page.press("Save").status == 200
    assert club.pad.stake == (stake and Decimal(stake))


@pytest.mark.parametrize("typed", ["1,000", "-1", "NaN", "1e9", "50p", ".", "9" * 7])
def test_a_doubtful_stake_is_kept_but_not_stored(club, phone, scoring, typed):
    before = club.pad
    page = phone.open(f"{scoring}/settings").press("Save", stake=typed, name="New name")
    assert (page.status, page.html.select_one("#stake")["value"]) == (400, typed)
    assert "number only" in page.text
    assert club.pad == before


@pytest.mark.parametrize("zone", ["Mars/Olympus", "Europe", "Europe/\0"])
def test_an_unknown_time_zone_is_refused(phone, scoring, zone):
    assert "from the list" in phone.open(f"{scoring}/settings").press("Save", time_zone=zone).text


def test_the_season_is_saved_and_a_form_without_it_leaves_it_alone(club, phone, scoring):
    page = phone.open(f"{scoring}/settings").press("Save", season_month="9", least_rubbers=" 20")
    token = page.values("[name=csrf_token]")[0]
    released = {"csrf_token": token, "name": "Club", "stake": "1", "time_zone": "UTC"}
    assert phone.client.post(f"{scoring}/settings", data=released).status_code == 303
    club.change_settings(name="Club", time_zone="UTC", stake=None)
    saved = club.pad
    assert (saved.name, saved.season_month, saved.least_rubbers) == ("Club", 9, 20)
    phone.open(f"{scoring}/settings").press("Save", least_rubbers="")
    assert club.pad.least_rubbers == 0


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("season_month", "13", "Choose a month"),
        ("least_rubbers", "ten", "from 0 to 999"),
        ("least_rubbers", "1000", "from 0 to 999"),
    ],
)
def test_a_bad_season_is_refused(club, phone, scoring, field, typed, message):
    before = club.pad
    assert message in phone.open(f"{scoring}/settings").press("Save", **{field: typed}).text
    assert club.pad == before


@pytest.fixture
def stakes(clock, club, phone, scoring):
    """With a stake of 1 and two evenings played: the stakes of last week, tonight and next week."""
    club.add_past(date(2025, 3, 27), "Anna=3 Bo=-3")
    club.play("13 13")
    page = phone.open(f"{scoring}/settings")
    assert "holds for all evenings" in page.text
    page.press("Save", stake="1")
    days = [date(2025, 4, 3) + timedelta(weeks=week) for week in (-1, 0, 1)]
    return lambda: [club.pad.stake_on(day) for day in days]


@pytest.mark.parametrize(
    ("tonight", "typed", "expected"),
    [
        ("in play", {}, [1, 1, 1]),
        ("in play", {"stake": "2"}, [1, 2, 2]),
        ("past midnight", {"stake": "2"}, [1, 2, 2]),
        ("finished", {"stake": "2"}, [1, 1, 2]),
        ("left", {"stake": "2"}, [1, 1, 2]),
        ("finished", {"stake": ""}, [1, 1, None]),
        ("finished", {"stake": "2", "reach": "latest"}, [1, 2, 2]),
        ("left", {"stake": "2", "reach": "latest"}, [1, 2, 2]),
        ("finished", {"stake": "2", "reach": "all"}, [2, 2, 2]),
    ],
)
def test_a_new_stake_leaves_settled_evenings_alone_unless_asked(
    stakes, clock, club, phone, scoring, tonight, typed, expected
):
    if tonight == "finished":
        club.finish()
    clock.advance(hours={"past midnight": 5.5, "left": 72}.get(tonight, 0))
    page = phone.open(f"{scoring}/settings")
    assert ("latest" in page.values("[name=reach]")) == (tonight in ("finished", "left"))
    page.press("Save", **typed)
    assert stakes() == expected


def test_a_stake_set_before_the_first_deal_holds_that_evening(stakes, clock, phone, scoring):
    clock.advance(weeks=1)
    page = phone.open(f"{scoring}/settings").press("Save", stake="20").press("Save", stake="2")
    assert stakes() == [1, 1, 2]
    assert page.words("#stakes") == "The stakes so far After 9 Apr 2025 2 Up to 9 Apr 2025 1"
    assert page.press("Save", stake="1").html.select("#stakes") == []


def test_a_stake_can_be_given_its_evenings_afterwards(stakes, club, phone, scoring):
    page = phone.open(f"{scoring}/settings").press("Save", stake="")
    club.finish()
    page = page.press("Save", stake="3")
    assert stakes() == [1, None, 3]
    assert "After 2 Apr 2025, up to 3 Apr 2025 No stake" in page.words("#stakes")
    page = page.press("Save", reach="latest")
    assert stakes() == [1, 3, 3]
    page.press("Save", reach="all")
    assert stakes() == [3, 3, 3]


def test_an_old_page_does_not_spread_a_stake_that_it_never_showed(stakes, phone, scoring):
    old = phone.open(f"{scoring}/settings")
    phone.open(f"{scoring}/settings").press("Save", stake="2")
    told = old.press("Save", reach="all")
    assert (told.status, stakes()) == (409, [1, 2, 2])
    assert "changed this to “2”" in told.text


def test_an_old_page_does_not_take_another_evening_for_the_latest(
    stakes, clock, club, phone, scoring
):
    club.finish()
    old = phone.open(f"{scoring}/settings")
    clock.advance(weeks=1)
    club.play_rubber("13 13")
    assert old.press("Save", stake="2", reach="latest").status == 409
    assert stakes() == [1, 1, 1]
