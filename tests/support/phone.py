"""A phone with JavaScript off: it reads pages and sends their forms."""

import re
from functools import cached_property
from urllib.parse import urlsplit

from bs4 import BeautifulSoup
from werkzeug.datastructures import MultiDict


class Page:
    def __init__(self, client, response):
        self.client, self.response = client, response
        self.status = response.status_code
        self.path = urlsplit(response.request.url)._replace(scheme="", netloc="").geturl()
        self._source = response.get_data(as_text=True)

    @cached_property
    def html(self):
        """The page as a browser has it: what lies in a `<template>` is no part of it."""
        return BeautifulSoup(_without_templates(self._source), "html.parser")

    def words(self, selector="main"):
        """The words shown in the first element that matches and is not hidden."""
        found = (each for each in self.html.css.iselect(selector) if not _is_hidden(each))
        element = next(found, None)
        assert element, f"Nothing matches {selector!r} in: {self.html.get_text(' ', strip=True)}"
        return words_in(element)

    def values(self, selector):
        return [each["value"] for each in self.html.select(selector)]

    @property
    def text(self):
        return self.words()

    def follow(self, label):
        link = next((a for a in self.html.find_all("a", href=True) if label in _name(a)), None)
        assert link, f"No link {label!r} in: {self.text}"
        href = link["href"]
        href = self.path.partition("?")[0] + href if href.startswith("?") else href
        return Page(self.client, self.client.get(href, follow_redirects=True))

    def press(self, label, /, **typed):
        """Press a button, given by its words or as "name=value", after filling in its form."""
        button = self.button(label)
        form = (
            self.html.find(id=button["form"]) if button.get("form") else button.find_parent("form")
        )
        data = fields_of(form)
        if button.get("name"):
            data.add(button["name"], button.get("value", ""))
        for name, value in typed.items():
            data.setlist(name, value if isinstance(value, list) else [value])
        action = button.get("formaction") or form.get("action") or self.path
        if form.get("method", "get").lower() == "get":
            sent = self.client.get(
                action.partition("?")[0], query_string=data, follow_redirects=True
            )
        else:
            sent = self.client.post(action, data=data, follow_redirects=True)
        return Page(self.client, sent)

    def button(self, label):
        for button in self.html.find_all("button"):
            if label == f"{button.get('name')}={button.get('value')}" or label in _name(button):
                return button
        raise AssertionError(f"No button {label!r} in: {self.text}")


def words_in(element):
    return " ".join(_text(element).split())


def _text(element):
    if isinstance(element, str):
        return element
    if element.name == "script" or element.has_attr("hidden"):
        return " "
    text = "".join(map(_text, element.children))
    # A score has an element of its own only to keep it on one line.
    return text if element.get("class") == ["score"] else f" {text} "


def _is_hidden(element):
    return any(each.has_attr("hidden") for each in (element, *element.parents))


def _without_templates(source):
    kept, depth = [], 0
    for piece in re.split("(</?template[^>]*>)", source):
        depth += piece.startswith("<template")
        if not depth:
            kept.append(piece)
        depth -= piece == "</template>"
    return "".join(kept)


def _name(element):
    return " ".join((element.get("aria-label") or element.get_text(" ")).split())


def fields_of(form):
    data = MultiDict()
    for field in form.select("input[name], select[name], textarea[name]"):
        if field.name == "select":
            option = field.select_one("option[selected]") or field.select_one("option")
            data.add(field["name"], option.get("value", option.get_text()))
        elif field.name == "textarea":
            data.add(field["name"], field.get_text())
        elif field.get("type") not in ("radio", "checkbox", "file") or field.has_attr("checked"):
            data.add(field["name"], field.get("value", ""))
    return data


class Phone:
    def __init__(self, app, **options):
        self.client = app.test_client(**options)

    def open(self, path, **options):
        return Page(self.client, self.client.get(path, follow_redirects=True, **options))


def points(page):
    return [int(shown.get_text()) for shown in page.html.select(".points")]
