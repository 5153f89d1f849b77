from datetime import date

import pytest

from scorepad.files.formats.dates import DateOrder
from tests.support.files import read, refusal


def sheet(*dates):
    return "rubber;date;ns_tricks\n" + "".join(f"{n};{day};7\n" for n, day in enumerate(dates))


def evenings(*dates, **answers):
    return [rubber.evening for rubber in read(sheet(*dates), **answers).rubbers]


@pytest.mark.parametrize(
    "spelling",
    [
        *("2025-10-03", "2025/10/3", "2025.10.03", "20251003", "45933", "45933,8125"),
        *("03.10.2025", "3.10.25", "3. 10. 2025", "03.10.2025 kl. 19.30", "fre. 03.10.25"),
        *("3 Oct 2025", "03-Oct-25", "October 3rd, 2025", "Friday, October 3, 2025"),
        *("fredag 3. oktober 2025", "3. okt. 2025", "the 3rd of October 2025", "2025-Oct-03"),
        *("2025-10-03 00:00:00", "2025-10-03T23:30:00+02:00", "Oct 3, 2025 7:30 PM"),
    ],
)
def test_usual_spellings(spelling):
    assert evenings(spelling) == [date(2025, 10, 3)]


def test_a_date_that_could_be_two_days_is_not_guessed():
    assert refusal(sheet("2026-01-20", "05/05/2026", "03/04/2026")).startswith(
        "Line 4: The date 03/04/2026 is ambiguous: it could be 3 Apr 2026 or 4 Mar 2026"
    )


@pytest.mark.parametrize(
    ("other", "order", "meant"),
    [
        ("17/04/2026", None, date(2026, 4, 3)),
        ("4/17/26", None, date(2026, 3, 4)),
        ("05/05/2026", DateOrder.DAY_FIRST, date(2026, 4, 3)),
        ("05-05-2026", DateOrder.MONTH_FIRST, date(2026, 3, 4)),
    ],
)
def test_another_date_or_the_user_settles_it(other, order, meant):
    assert evenings("03/04/2026", other, dates=order)[0] == meant


def test_a_file_cannot_have_it_both_ways():
    assert refusal(sheet("17/04/2026", "04/18/2026")).startswith("Line 3: The date 04/18/2026 has")


@pytest.mark.parametrize(
    "text", ["31.02.2025", "April 2025", "25-04-17", "2025", "0025-04-17", "######"]
)
def test_what_is_not_one_certain_day_is_refused(text):
    assert refusal(sheet(text)).startswith(f"Line 2: “{text}” cannot be read as a date")


def test_a_short_year_that_lies_ahead_is_remarked_on():
    text = sheet("17.04.62", "17.04.25", "17.04.2062")
    assert "17.04.62 was taken to be in 2062" in read(text).remarks[0]
    assert [rubber.evening.year for rubber in read(text, century=1900).rubbers] == [
        1962,
        2025,
        2062,
    ]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (["5.1.", "torsdag 12.10.", "14 Dec"], ["2017-01-05", "2017-10-12", "2017-12-14"]),
        (["14.9", "7.12", "4.1", "20.9"], ["2017-09-14", "2017-12-07", "2018-01-04", "2018-09-20"]),
        (["2/2", "19/1", "5/1", "15/12"], ["2017-02-02", "2017-01-19", "2017-01-05", "2016-12-15"]),
    ],
)
def test_dates_without_a_year_go_on_from_the_one_that_is_given(written, meant):
    assert refusal(sheet(*written)) == f"Line 2: The date {written[0]} has no year."
    assert sorted(map(str, evenings(*written, year=2017))) == sorted(meant)


def test_one_date_without_a_year_or_with_no_such_day_is_refused():
    assert refusal(sheet("17.4.25", "03-Apr"), year=2025).startswith("Line 3: “03-Apr” cannot be")
    assert refusal(sheet("29.2."), year=2025).startswith("Line 2: “29.2. 2025” cannot be")


def test_a_year_completes_the_days_beside_and_below_it():
    text = "Year,Date,Anna,Bo\n2019,7 March,5,-5\n,14.3.,1,-1\n,21/3,1,-1\n2020,Jan 2,0,0"
    days = [str(result.evening) for result in read(text).past_results]
    assert days == ["2019-03-07", "2019-03-14", "2019-03-21", "2020-01-02"]


def test_a_year_alone_is_the_first_of_january_and_that_is_said():
    contents = read("Year,Anna,Bo\n2019,5,-5")
    assert contents.past_results[0].evening == date(2019, 1, 1)
    assert contents.remarks == ["The file gives only years, so each is dated 1 January."]


def test_a_year_on_a_row_of_its_own_completes_the_days_under_it():
    results = read("Date,Anna,Bo\n2024\n5.1.,5,-5\n2025\n12.3.,1,-1").past_results
    assert [result.evening for result in results] == [date(2024, 1, 5), date(2025, 3, 12)]
