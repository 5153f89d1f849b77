from datetime import UTC, date, datetime, timedelta

import pytest

from scorepad.pad.logic import limits
from scorepad.records.views import history
from scorepad.whist.deal import Opening
from scorepad.whist.rules import AMERICAN, LONG
from scorepad.whist.seats import BySide
from tests.support.driver import Club
from tests.support.phone import Phone, words_in

pytestmark = pytest.mark.usefixtures("clock")


def shown(page, selector):
    return [words_in(found) for found in page.html.select(selector)]


def days(page):
    return [int(each["datetime"][-2:]) for each in page.html.select(".evening time")]


def lines(page):
    return shown(page, ".evening")


def correct(club, rubber, index, claim=None, **typed):
    form = Phone(club.app).open(f"{club.scoring}/rubbers/1/deals/{rubber.entries[index].id}")
    page = form.press("Show the effect", **typed)
    page = page.press(claim) if claim else page
    assert page.press("Confirm").status == 200


def test_a_new_pad_says_that_there_is_no_history_yet(phone, scoring):
    assert "Nothing here yet" in phone.open(f"{scoring}/history").text


def test_evenings_go_by_month_newest_first_each_with_its_winner(club, phone, viewing):
    club.play_rubber("6 13 13", evening=date(2025, 3, 27))
    club.play_rubber("9 0", "Anna Calle Bo David", rules=AMERICAN)
    club.play_rubber("8", rules=LONG)
    club.add_past(date(2025, 3, 20), "Bo=-5 Anna=0 Eva=5")
    page = phone.open(f"{viewing}/history")
    assert shown(page, "main h2") == ["April 2025", "March 2025"]
    assert lines(page) == [
        "Thu 3 · Calle and David lead, +4 2 rubbers",
        "Thu 27 · Anna and Calle won, +7 1 rubber",
        "Thu 20 · Eva won, +5 The evening’s totals",
    ]
    assert page.follow("Eva won").path == f"{viewing}/evenings/2025-03-20"


def test_an_evening_without_a_winner_says_why(club, phone, viewing):
    club.strike(club.play_rubber("13 13", evening=date(2025, 3, 1)).id)
    club.play_rubber("13 13", evening=date(2025, 3, 2))
    club.play_rubber("0 0", evening=date(2025, 3, 2))
    club.play_rubber("8")
    page = phone.open(f"{viewing}/history")
    assert lines(page) == [
        "Thu 3 · Unfinished 1 rubber",
        "Sun 2 · All level 2 rubbers",
        "Sat 1 · Struck out",
    ]


def test_a_date_that_has_not_come_stands_apart_after_the_rest(club, phone, viewing):
    club.add_past(date(2062, 4, 17), "Bo David Anna Calle 3")
    club.play("13 13")
    page = phone.open(f"{viewing}/history")
    assert shown(page, "main h2") == ["April 2025", "April 2062"]
    assert "have not come yet" in page.words("#ahead")
    assert lines(page.follow("2062")) == ["Mon 17 · Bo and David won, +3 1 rubber"]


def test_an_evening_past_midnight_is_one_evening_in_the_groups_zone(clock, phone, app):
    clock.time = datetime(2026, 1, 1, 0, 30, tzinfo=UTC)
    club = Club.start(app, time_zone="America/New_York")
    club.play("13 13")
    clock.advance(hours=5)
    club.play_rubber("13 13")
    link = club.viewing
    assert lines(phone.open(f"{link}/history")) == ["Wed 31 · Anna and Calle lead, +16 2 rubbers"]
    assert "Anna +16" in phone.open(f"{link}/standings?period=2025").text
    assert "No rubber counts" in phone.open(f"{link}/standings?period=2026").text


def add_weeks(club, weeks):
    """A past rubber on each of these Thursdays, counted back from tonight."""
    tonight = club.pad.evening
    rows = (f"{tonight - timedelta(weeks=week)},Anna,Bo,Calle,David,5" for week in weeks)
    club.import_file("\n".join(["date,winner_1,winner_2,loser_1,loser_2,points", *rows]))


def test_ten_years_are_five_pages_and_any_year_is_one_tap_away(club, phone, viewing):
    add_weeks(club, [*range(52), *range(156, 624)])
    pages = [phone.open(f"{viewing}/history")]
    while pages[-1].html.select_one("[rel=next]"):
        pages.append(pages[-1].follow("Older evenings"))
    days = [day["datetime"] for page in pages for day in page.html.select("time")]
    assert (len(pages), len(days)) == (5, 520)
    assert days == sorted(set(days), reverse=True)
    years = [2025, 2024, *range(2022, 2012, -1)]
    assert shown(pages[0], ".years a") == list(map(str, years))
    year = phone.open(pages[0].html.select(".years a")[5]["href"])
    assert (year.words(".years [aria-current]"), len(lines(year))) == ("2019", 52)


def test_paging_keeps_the_player_and_the_whole_evenings_winner(club, phone, viewing, monkeypatch):
    monkeypatch.setattr(history, "EVENINGS_PER_PAGE", 2)
    for day in (1, 2, 3):
        club.play_rubber("13 13", "Anna Bo Calle David", evening=date(2025, 3, day))
        club.play_rubber("7", "Anna Bo Eva David", evening=date(2025, 3, day))
    club.play_rubber("7", "Anna Bo Calle David", evening=date(2025, 2, 1))
    first = phone.open(f"{viewing}/history").press("Show evenings", player="5")
    second = first.follow("Older evenings")
    assert (days(first), days(second)) == ([3, 2], [1])
    assert lines(second) == ["Sat 1 · Anna and Calle won, +8 2 rubbers"]
    assert "Older evenings" not in second.text


def test_a_list_goes_on_after_any_rubber(club, phone, viewing):
    for day in (1, 2, 2, 3):
        club.play_rubber("7", evening=date(2025, 3, day))
    found = [days(phone.open(f"{viewing}/history?after={after}")) for after in (4, 3, 1)]
    assert found == [[2, 1], [2, 1], []]


def test_both_dates_of_a_filter_are_included(club, phone, viewing):
    for day in (1, 2, 3, 4):
        club.play_rubber("7", evening=date(2025, 3, day))
    dates = {"from": "2025-03-02", "to": "2025-03-03"}
    page = phone.open(f"{viewing}/history").press("Show evenings", **dates)
    assert days(page) == [3, 2]
    assert "From 2 Mar 2025 · To 3 Mar 2025" in page.text


@pytest.mark.parametrize(
    ("address", "status", "message"),
    [
        ("history?from=2025-02-30", 400, "year-month-day"),
        ("history?from=2025-03-02&to=2025-03-01", 400, "before the first"),
        ("history?player=99999999999999999999", 400, "no longer in this pad"),
        ("history?after=99999999999999999999", 404, "no such rubber"),
        ("history?from=0001-01-01&to=9999-12-31", 200, "No evening matches"),
        ("history?before=0001-01-01", 400, "year in full"),
        ("evenings/2025-02-30", 404, "no page at this address"),
        ("evenings/9999-12-31", 200, "no result from this day"),
        ("evenings/2025-04-03?start=" + "9" * 30, 200, "no result from this day"),
        ("rubbers/2", 404, "no such rubber"),
    ],
)
def test_an_odd_address_gets_a_plain_answer(phone, viewing, address, status, message):
    page = phone.open(f"{viewing}/{address}")
    assert page.status == status
    assert message in page.text


def test_a_score_from_paper_is_not_called_a_correction(club, phone, viewing):
    club.play([Opening((BySide(5, 2),), BySide(0, 4))])
    page = phone.open(f"{viewing}/rubbers/1")
    assert "From paper: 5–2, 0–4." in page.words(".ledger")
    assert page.words(".amendments strong") == "A score was taken from paper"
    assert "correct" not in page.text.lower()


def test_a_correction_shows_in_words_and_every_total_follows(clock, club, phone, viewing):
    club.play("9+ns3 8 4")
    rubber = club.undo()
    clock.advance(minutes=12)
    correct(club, rubber, 0, tricks="7", honours="")
    assert shown(phone.open(f"{viewing}/rubbers/1"), ".amendments li") == [
        "A deal was undone 3 Apr 2025 at 19:00 Was: Bo & David took 9 tricks.",
        "Deal 1 was changed 3 Apr 2025 at 19:12 "
        "Was: Anna & Calle took 9 tricks. Anna & Calle held 3 honours. "
        "Became: Anna & Calle took 7 tricks.",
    ]
    tally = club.results()[0].tally
    assert (tally.trick_points, tally.honour_points) == (BySide(3, 0), BySide(0, 0))


@pytest.mark.parametrize(
    ("changed", "became"),
    [
        ({"dealer": "east"}, "The dealer was Bo."),
        ({"trump": "clubs"}, "Clubs were trumps."),
        (
            {"choose": "again", "claim": "Take 3 tricks"},
            "Penalty: “Take 3 tricks from Bo & David”.",
        ),
    ],
)
def test_a_correction_names_what_changed(club, phone, viewing, changed, became):
    correct(club, club.play("7+ew:add"), 0, **changed)
    assert shown(phone.open(f"{viewing}/rubbers/1"), ".amendments p")[1].endswith(became)


def test_a_deal_after_the_win_shows_as_not_counted(club, phone, viewing):
    correct(club, club.play("13 7 8"), 1, tricks="13")
    assert "Not counted" in shown(phone.open(f"{viewing}/rubbers/1"), "tbody tr")[-2]
    page = phone.open(f"{club.scoring}/rubbers/1/deals")
    assert "Move the 1 later deal" in page.words("details[open]")


def test_a_rubber_entered_late_sorts_under_its_own_date(club, phone, scoring):
    club.play("13 13")
    club.play_rubber("13 13")
    late = club.play_rubber("0 0")
    club.play_rubber("")
    page = phone.open(f"{scoring}/rubbers/{late.id}")
    page.press("Save", evening="2025-03-27", note="<b>From paper</b>")
    evenings = phone.open(f"{scoring}/history")
    assert days(evenings) == [3, 27]
    assert evenings.follow("Thu 27").words(".note") == "<b>From paper</b>"
    rows = shown(phone.open(f"{scoring}/standings?period=all"), "tr")
    assert "27 Mar 2025 −8 −8 +8 +8" in rows
    assert any(row.startswith("1. Anna +8 2 evenings") for row in rows)


def test_dating_back_the_rubber_on_the_table_says_what_lies_there_now(club, phone, scoring):
    tonight = club.play("9")
    club.play_rubber("0 0")
    page = phone.open(f"{scoring}/rubbers/2").press("Save", evening="2025-03-27")
    assert "The latest rubber is back on the table." in page.text
    assert club.rubber() == tonight


@pytest.mark.parametrize(
    ("evening", "note", "message"),
    [
        ("2025-04-04", "Cake", "has not come yet"),
        ("0025-04-03", "Cake", "year in full"),
        ("last week", "Cake", "year-month-day"),
        ("2025-03-27", "x" * (limits.NOTE_LENGTH + 1), "at most 500"),
    ],
)
def test_a_bad_date_or_note_is_kept_but_not_stored(club, phone, scoring, evening, note, message):
    rubber = club.play("9")
    page = phone.open(f"{scoring}/rubbers/1").press("Save", evening=evening, note=note)
    assert (page.status, page.words("#note")) == (400, note)
    assert page.html.select_one("#evening")["value"] == evening
    assert message in page.text
    assert club.rubber() == rubber


def test_a_struck_rubber_shows_but_does_not_count_until_restored(club, phone, scoring):
    club.play("13 13")
    struck = phone.open(f"{scoring}/rubbers/1").press("Strike out this rubber")
    assert "Struck out" in phone.open(f"{scoring}/history").words("a.evening")
    assert "No rubber counts" in phone.open(f"{scoring}/standings").text
    struck.press("Restore this rubber")
    assert "Anna +8" in phone.open(f"{scoring}/standings").text


@pytest.mark.parametrize(
    "address", ["history", "rubbers/1", "standings", "evenings/2025-04-03", "results/1"]
)
def test_a_viewer_is_offered_nothing_that_writes(club, phone, viewing, address):
    club.play("13 13")
    club.add_past(club.pad.evening, "Anna=1 Bo=-1")
    page = phone.open(f"{viewing}/{address}")
    assert page.html.select("form[method=post]") == []
    assert club.pad.scoring_key not in page.response.text
    for link in page.html.select("main a"):
        assert phone.client.get(link["href"]).status_code == 200, link


def test_play_goes_on_from_a_rubber_that_is_back_on_the_table(club, phone, scoring):
    club.play("13 13")
    club.play_rubber("0 0")
    phone.open(f"{scoring}/rubbers/2").press("Save", evening="2025-03-27")
    phone.open(scoring).press("next=same").press("tricks=9")
    evenings = lines(phone.open(f"{scoring}/history"))
    assert [line.split()[-2] for line in evenings] == ["2", "1"]
