"""The browser's phones. One is wiped and used again, since a new one takes a second to warm up."""

from contextlib import ExitStack, suppress

from playwright.sync_api import Error

from tests.browser.timers import set_animation_speed, set_time, stop_time
from tests.support.chromium import PHONE, devtools, set_text_size

BLANK = "/blank-page-between-tests"
_MOST_SPARE = 8
# Playwright replays every move of a phone's clock in each new page, so an old phone grows slow.
_MOST_USES = 30
# What these do to a page or its context cannot be wiped, so a phone that meets one is closed.
_LASTING = ("add_init_script", "on", "once", "new_cdp_session", "new_page", "grant_permissions")


class _Phone:
    def __init__(self, browser, site, options, time):
        self.site, self.options, self.uses_left, self.faults = site, options, _MOST_USES, []
        context = browser.new_context(viewport=PHONE, has_touch=True, **options)
        context.on("weberror", lambda error: self.faults.append(error.error))
        context.on("console", self._note_violation)
        stop_time(context, time)
        self.page = context.new_page()
        self.page.on("framenavigated", self._note_origin)
        set_animation_speed(self.page, 1000)
        self._scripts, add_script = ExitStack(), self.page.add_init_script
        for owner in (self.page, context):
            for name in _LASTING:
                if hasattr(owner, name):
                    setattr(owner, name, self._using_up(getattr(owner, name)))
        # The page's own scripts are the exception.
        self.page.add_init_script = lambda script: self._scripts.enter_context(add_script(script))

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _note_origin(self, frame):
        if frame.url.startswith("http") and not frame.url.startswith(f"{self.site}/"):
            self.uses_left = 0

    def _using_up(self, method):
        def call(*arguments, **options):
            self.uses_left = 0
            return method(*arguments, **options)

        return call

    def wipe(self):
        page, context = self.page, self.page.context
        for owner in (page, context):
            owner.unroute_all(behavior="ignoreErrors")
        self._scripts.close()
        context.set_offline(False)
        page.goto(self.site + BLANK, timeout=5000)
        page.evaluate("localStorage.clear(), sessionStorage.clear()")
        context.clear_cookies()
        devtools(page).send("Page.resetNavigationHistory")
        set_animation_speed(page, 1000)
        set_text_size(page, 16)


class Phones:
    def __init__(self, browser, site):
        self._browser, self._site, self._spare, self._in_use = browser, site, [], []

    def take(self, time, *, viewport=PHONE, color_scheme="light", **options):
        """The page of a phone that has nothing stored. The options are those of a new context."""
        options = {"locale": "en-GB", "java_script_enabled": True} | options
        if phone := next((each for each in self._spare if each.options == options), None):
            self._spare.remove(phone)
            set_time(phone.page, time)
        else:
            phone = _Phone(self._browser, self._site, options, time)
        self._in_use.append(phone)
        phone.uses_left -= 1
        if phone.page.viewport_size != viewport:
            phone.page.set_viewport_size(viewport)
        phone.page.emulate_media(media="null", color_scheme=color_scheme)
        return phone.page

    def put_all_back(self):
        """Return the script errors and CSP violations that the phones have met."""
        faults = []
        while self._in_use:
            phone = self._in_use.pop()
            if phone.uses_left > 0 and not phone.faults:
                with suppress(Error):
                    phone.wipe()
                    self._spare.insert(0, phone)
            if phone not in self._spare:
                phone.page.context.close()
            faults += phone.faults
            phone.faults.clear()
        while len(self._spare) > _MOST_SPARE:
            self._spare.pop().page.context.close()
        return faults
