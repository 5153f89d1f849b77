"""The main job in Safari's engine and in Firefox."""

import pytest

from tests.support.chromium import HOME_NETWORK
from tests.support.other_browsers import firefox, webkit
from tests.support.play import deals
from tests.support.printed import Printed
from tests.support.sweeps import swept


def until_stored(player, pad):
    waiting = f"return localStorage.getItem('scorepad-taps-{pad.id}')"
    player.until(lambda: player.browser.execute_script(waiting) == "[]")


@pytest.mark.parametrize("opened", [webkit, *swept(firefox)])
def test_a_rubber_is_played_with_and_without_the_server(
    tmp_path, server, club, scoring, phone, opened
):
    with opened(tmp_path, server.port) as player:
        browser = player.browser
        with server:
            browser.get(f"http://{HOME_NETWORK}:{server.port}{scoring}")
            assert browser.execute_script("return isSecureContext") is False
            player.press("8", "Tricks for Anna")
            player.press("Three", "Honours for Bo")
            player.sees(".points", "2", "2")
            until_stored(player, club.pad)
            size = browser.find_element("css selector", ".points").value_of_css_property
            assert float(size("font-size").removesuffix("px")) > 64

        player.press("7", "Tricks for Bo")
        player.press("Undo")
        player.press("9", "Tricks for Anna")
        player.press("7", "Tricks for Bo")
        player.press("No honours")
        player.sees(".points", "0", "1")
        player.sees(".connection p", "No connection. 2 deals are waiting on this phone.")
        assert club.standing() == deals("8+ew3")

        # Another phone has entered the first of the two as well.
        phone.open(scoring).press("tricks=9").press("answer=another")
        with server:
            player.until(lambda: player.read("dialog[open] button"))
            player.press("The same deals")
            until_stored(player, club.pad)
            browser.refresh()
            player.press("11", "Tricks for Anna")
            player.sees(".value", "+6")
            until_stored(player, club.pad)
            for page in ("history", "standings", "sheet"):
                browser.get(f"http://{HOME_NETWORK}:{server.port}{scoring}/{page}")
                assert "Calle" in player.read("main")[0]
    (rubber,) = club.rubbers()
    assert [entry.deal for entry in rubber.entries] == deals("8+ew3 9 6 11")


@pytest.mark.sweep
@pytest.mark.parametrize("script", [True, False])
def test_firefox_prints_no_key_in_its_own_header(tmp_path, club, site, scoring, script):
    club.play("13 13")
    printer, pdf = "Mozilla Save to PDF", tmp_path / "printed.pdf"
    own = f"print.printer_{printer.replace(' ', '_')}"
    silently = {
        "javascript.enabled": script,
        "print.always_print_silent": True,
        "print_printer": printer,
        f"{own}.print_to_file": True,
        f"{own}.print_to_filename": str(pdf),
        # The whole width of the page, so that a long address is not cut short.
        f"{own}.print_headerleft": "",
    }
    with firefox(tmp_path, None, **silently) as player:
        for path in ("", "/history", "/standings", "/rules", "/no-such-page"):
            player.browser.get(site + scoring + path)
            player.browser.execute_script("print()")
            player.until(lambda: pdf.exists() and b"%%EOF" in pdf.read_bytes()[-32:])
            printed = Printed(pdf.read_bytes())
            assert (f"{site}/" in printed.text) == script
            assert len(printed.text) > 50
            assert "/p/" not in printed.text, path
            player.until(lambda path=path: player.browser.current_url == site + scoring + path)
            pdf.unlink()
