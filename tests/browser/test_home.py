import pytest

from tests.support.chromium import assert_usable, double_text_size


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_home_page_is_usable_with_its_messages_and_at_double_text(site, new_phone, scheme):
    page = new_phone(site, color_scheme=scheme)
    assert_usable(page)
    page.get_by_role("button", name="Start scoring").click()
    page.get_by_role("alert").first.wait_for()
    assert_usable(page)
    double_text_size(page)
    assert page.evaluate("() => getComputedStyle(document.documentElement).fontSize") == "32px"
    assert_usable(page)
