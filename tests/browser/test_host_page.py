import pytest
from playwright.sync_api import expect

from scorepad.hosting import views as host
from scorepad.hosting.last_time import LastTime
from scorepad.hosting.queries.daily_backups import add_backup
from scorepad.hosting.views.access import Host
from scorepad.pad.db.disk import backups_folder
from scorepad.pad.keys import new_key
from tests.browser.timers import let_pass
from tests.support.chromium import HOME_NETWORK, assert_usable
from tests.support.driver import Club
from tests.support.sweeps import swept

KEY = new_key()
LAPTOP = {"width": 1280, "height": 640}


@pytest.fixture
def app(app, location):
    host.init_app(app, Host(KEY, lambda: "", LastTime(location.parent), lambda: None))
    return app


@pytest.fixture
def url(site):
    return f"{site.replace(HOME_NETWORK, '127.0.0.1')}/host/{KEY}"


@pytest.mark.parametrize(
    ("locale", "backup"), [("en-GB", "Daily backup"), *swept(("nb-NO", "Daglig sikkerhetskopi"))]
)
def test_the_pages_are_usable_and_the_code_is_in_view(
    new_phone, url, database, location, club, locale, backup
):
    add_backup(database, backups_folder(location.parent), 5)
    club.play("9")
    page = new_phone(url, viewport=LAPTOP, locale=locale)
    expect(page.locator(".qr")).to_be_in_viewport(ratio=1)
    page.locator("summary").click()
    assert_usable(page)
    page.get_by_role("link", name=backup).click()
    page.get_by_role("button").click()
    expect(page.get_by_role("alert")).to_be_visible()
    assert_usable(page)


def test_the_page_follows_the_evening(new_phone, url, app):
    page = new_phone(url, viewport=LAPTOP)
    club = Club.start(app)
    let_pass(page, 4)
    expect(page.get_by_text(club.pad.scoring_key)).to_be_visible()
    page.route(url, lambda route: route.abort())
    let_pass(page, 4)
    expect(page.get_by_text("Scorepad has stopped")).to_be_visible()


def test_a_site_whose_name_leads_to_this_computer_gets_nothing(new_phone, site, club):
    page = new_phone(f"{site}/host/{KEY}")
    expect(page.get_by_role("heading", name="Not found")).to_be_visible()
