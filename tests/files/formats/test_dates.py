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
    assert evenings("03/04/2026", other, date_order=order)[0] == meant


def test_a_file_cannot_have_it_both_ways():
    assert refusal(sheet("17/04/2026", "04/18/2026")).startswith("Line 3: The date 04/18/2026 has")


@pytest.mark.parametrize(
    "text", ["31.02.2025", "03-Apr", "April 2025", "25-04-17", "2025", "0025-04-17", "######"]
)
def test_what_is_not_one_certain_day_is_refused(text):
    assert refusal(sheet(text)).startswith(f"Line 2: “{text}” cannot be read as a date")


def test_a_short_year_that_lies_ahead_is_asked_about_or_remarked_on():
    text = sheet("17.04.62", "17.04.25", "17.04.2062")
    assert "could be 17 Apr 1962 or 17 Apr 2062" in refusal(text, can_ask=True)
    assert "17.04.62 was taken to be in 2062" in read(text).remarks[0]
    assert [rubber.evening.year for rubber in read(text, century=1900).rubbers] == [
        1962,
        2025,
        2062,
    ]
