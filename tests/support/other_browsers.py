"""WebKit and Firefox, driven by Selenium."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.chromium import HOME_NETWORK

_OFFLINE = {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}


def _found(*places):
    """The first of these programs that is installed. CI must have one, and others may not."""
    path = next(filter(None, map(shutil.which, places)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{places[0]} is not installed")
    return str(path)


@contextmanager
def _screen():
    command = [_found("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit(folder, port):
    """The server on `port` is its proxy, which is how it finds the home network's name."""
    options = webdriver.WebKitGTKOptions()
    browsers = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
    options.binary_location = _found("MiniBrowser", *browsers)
    options.add_argument("--automation")
    options.proxy = Proxy({"httpProxy": f"127.0.0.1:{port}"})
    driver = _found("WebKitWebDriver")
    with _screen() as display:
        variables = os.environ | _OFFLINE | {"DISPLAY": display, "HOME": str(folder)}
        service = webdriver.WebKitGTKService(driver, env=variables | {"LANGUAGE": "en_GB"})
        with webdriver.WebKitGTK(options, service) as browser:
            yield Player(browser)


@contextmanager
def firefox(folder, _port, **preferences):
    options = webdriver.FirefoxOptions()
    options.binary_location = _found("firefox-esr", "firefox")
    options.add_argument("-headless")
    local = {"network.dns.localDomains": HOME_NETWORK, "network.proxy.type": 0}
    for name, value in (local | {"intl.accept_languages": "en-GB"} | preferences).items():
        options.set_preference(name, value)
    variables = os.environ | _OFFLINE | {"HOME": str(folder)}
    service = webdriver.FirefoxService(_found("geckodriver"), env=variables)
    with webdriver.Firefox(options, service) as browser:
        yield Player(browser)


class Player:
    """Someone at a browser, who finds things by their words and waits until they can be used."""

    def __init__(self, browser):
        self.browser = browser
        browser.set_window_size(500, 800)

    def until(self, holds):
        wait = WebDriverWait(self.browser, 60, 0.05, [StaleElementReferenceException])
        return wait.until(lambda _browser: holds())

    def press(self, label, within=""):
        group = f"//*[@role='group'][starts-with(@aria-label, '{within}')]" if within else ""
        path = f"{group}//button[.//text()[normalize-space()='{label}']][not(@aria-disabled)]"

        def ready():
            buttons = self.browser.find_elements(By.XPATH, path)
            return next((each for each in buttons if each.is_displayed()), None)

        self.until(ready).click()
        # The buttons that take no tap for a moment are marked after the next frame.
        frames = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        self.browser.execute_async_script(frames)

    def read(self, selector):
        return [each.text for each in self.browser.find_elements(By.CSS_SELECTOR, selector)]

    def sees(self, selector, *texts):
        self.until(lambda: self.read(selector) == list(texts))
