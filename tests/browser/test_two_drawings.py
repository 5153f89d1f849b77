"""What the script works out for waiting taps must be what the server makes of them."""

from random import Random

import pytest
from playwright.sync_api import expect

from scorepad.whist.house import read_rules
from tests.browser.table import expect_stored
from tests.browser.timers import let_pass, once_quiet, reconnect, set_time
from tests.support.games import SAMPLES
from tests.support.sweeps import swept

# All that a player can see or press, More included, but for the ids of taps.
SHOWN = """() => [...document.querySelectorAll(`:is(.now, .more) :is(p, h2, dt, dd, button, .side),
        .tonight, .ledger b`)]
    .filter((each) => !each.matches(".payments, .papers *"))
    .map((each) => [
        each.textContent, each.className, each.hidden, each.name,
        ["undo", "revert"].includes(each.name) ? "" : each.value,
        ...["aria-label", "aria-pressed", "data-fields"].map((mark) => each.getAttribute(mark)),
    ].filter(Boolean).join(" | "))"""
# What the script's screen and the plain page both have: the ledger, the totals, and the pairs and
# the dealer that are offered next.
COMMON = r"""(html) => {
    const page = html ? new DOMParser().parseFromString(html, "text/html") : document;
    const words = (each) => [...each.childNodes].filter((part) => !part.matches?.(".unseen"))
        .map((part) => part.data ?? words(part)).join("").replace(/\s+/g, "");
    const rows = [...page.querySelectorAll(".ledger :is(tr:not(.sum tr), b, s)")];
    const isOver = document.querySelector("[data-showing=over]");
    const form = page.querySelector("form.what-next");
    const button = document.querySelector(".what-next [value=new]");
    const offered = JSON.parse(button?.dataset.fields ?? "{}");
    return [
        ...rows.map((each) => words(each) + (each.matches("b") ? each.className : "")),
        ...(isOver ? [...page.querySelectorAll(".sum, .tonight")].map(words) : []),
        ...Object.entries(offered).map(([name, value]) => `${html ? form[name].value : value}`),
    ].filter(Boolean);
}"""
TAPPABLE = """() => [...document.querySelectorAll(":is(main, .more) button[name]")]
    .filter((button) => !button.closest("[data-dim], [data-away], [data-when][hidden]"))
    .map((button) => [button.name, button.value])"""
TAP = """([name, value]) => {
    const button = document.querySelector(`button[name="${name}"][value="${value}"]`);
    button.form.requestSubmit(button);
}"""
# How often each kind of button is chosen, where it is there.
WEIGHTS = {"tricks": 12, "honours": 4, "call": 12, "bid": 3, "undo": 3, "revert": 6, "next": 1.5}


def choose(chance, buttons):
    names = sorted({name for name, _value in buttons})
    weights = [WEIGHTS.get(name, 0.7) * (1 if "tricks" in names else 3) for name in names]
    if "tricks" not in names:
        weights = [
            weight * (1 if name == "undo" else 4)
            for name, weight in zip(names, weights, strict=True)
        ]
    [name] = chance.choices(names, weights)
    return chance.choice([button for button in buttons if button[0] == name])


@pytest.mark.parametrize(
    ("rules", "guests", "locale", "rounds"),
    [
        ("short", "Eva", "nb-NO", 6),
        ("norwegian", "", "en-GB", 6),
        *swept(
            *((rules.name, "", "en-GB", 16) for rules in SAMPLES),
            ("short", "Eva", "nb-NO", 16),
            ("american", "Eva Finn", "en-GB", 16),
        ),
    ],
)
def test_random_taps_look_the_same_before_and_after_they_are_stored(
    clock, club, site, scoring, phone, new_phone, rules, guests, locale, rounds
):
    revoke = "5+ew:take" + "+low" * bool(read_rules(rules).contracts)
    club.play_rubber("" if rules == "short" else revoke, rules=read_rules(rules))
    clock.advance(minutes=5)
    for guest in guests.split():
        phone.open(f"{scoring}/rubbers/1/seats").press("add=1", guest=guest)
    page, chance, tapped = new_phone(site + scoring, locale=locale), Random(rules + guests), []

    def wait(seconds):
        clock.advance(seconds=seconds)
        set_time(page, clock.time)

    for _ in range(rounds):
        page.context.set_offline(True)
        wait(1)
        let_pass(page)
        expect(page.get_by_role("status")).not_to_be_empty()
        tapped.append(("and then offline", ""))
        for _ in range(chance.choice([1, 1, 2, 3, 5, 12])):
            wait(pause := chance.choice([6] * 12 + [105, 205, 405] * 3 + [20 * 3600]))
            if pause > 3600:
                tapped.append(("a night", ""))
            # The screen is drawn afresh every five seconds.
            page.clock.run_for(5000)
            once_quiet(page)
            tapped.append(choose(chance, page.evaluate(TAPPABLE)))
            page.evaluate(TAP, tapped[-1])
            once_quiet(page)
        predicted, common = page.evaluate(SHOWN), page.evaluate(COMMON)
        story = " ".join(f"{name}={value[:6]}" for name, value in tapped[-22:])
        reconnect(page)
        expect_stored(page)
        drawn = phone.client.get(scoring, headers={"Accept-Language": locale}).text
        assert predicted == page.evaluate(SHOWN), story
        assert common == page.evaluate(COMMON) == page.evaluate(COMMON, drawn), story
    assert {"tricks", "undo", "next"} <= {name for name, _value in tapped}
