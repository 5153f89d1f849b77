"""Setting a pad up through its pages alone, as its players would."""

from tests.support.driver import start_on

TONIGHT = "2025-04-03"
"""The evening at which the `clock` fixture starts."""


def start(phone, rules="short"):
    """Start a pad for Ann & Cy against Bob & Dan, and return its scoring link."""
    return start_on(phone, "Ann Bob Cy Dan", rules=rules).path


def taps(page, words):
    """Press these buttons in turn. A number is North–South's tricks, and "none" is no honours."""
    for word in words.split():
        page = page.press(word if "=" in word else f"{_field(word)}={word}")
        assert page.status == 200, page.text
    return page


def _field(word):
    return "tricks" if word.isdecimal() else "honours"


def with_rules(page, rules):
    """Change the rules of the rubber on the table."""
    return page.follow("Rules").press("Show the effect", rules=rules).press("Confirm")


def with_guests(page, *names):
    """Have these players wait for a seat."""
    form = page.follow("Players and seats")
    for name in names:
        form = form.press("Add the guest", guest=name)
    return form.press("Save")


def add_past_rubber(phone, link, names, points, **other):
    """Add a rubber without its deals to tonight's results. The winners are named first."""
    four = dict(zip(("winner_1", "winner_2", "loser_1", "loser_2"), names.split(), strict=True))
    form = phone.open(f"{link}/results/new?evening={TONIGHT}")
    page = form.press("Add the result", **four, points=str(points), **other)
    assert "Added" in page.text, page.text
    return page
