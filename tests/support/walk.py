"""Finding every route, link and form, so that a new screen is tested without being named."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qsl, urljoin, urlsplit

from bs4 import BeautifulSoup
from sqlalchemy import delete, insert, select
from werkzeug.datastructures import MultiDict
from werkzeug.routing import AnyConverter, IntegerConverter

from scorepad.pad.db.tables import metadata
from tests.support.phone import fields_of
from tests.support.printed import Printed

_RECORD = re.compile(r"(/(?:deals|players|cards|hands|tables))/(?:\d+(?=/|$)|[\w-]{11,})")


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: tuple = ()
    form: tuple = ()

    @classmethod
    def to(cls, method, url, fields=()):
        parts = urlsplit(url)
        query = tuple(parse_qsl(parts.query, keep_blank_values=True))
        if method == "GET":
            return cls(method, parts.path, tuple(fields) or query)
        return cls(method, parts.path, query, tuple(fields))

    def kind(self, every_record):
        """Equal for requests that differ only in their values or their language.

        Unless `every_record` is set, one deal, player, card, hand or table stands for all.
        """
        names = frozenset(name for name, _ in (*self.query, *self.form)) - {"lang"}
        return self.method, self.path if every_record else _RECORD.sub(r"\1", self.path), names

    def send(self, client, **options):
        query, form = MultiDict(self.query), MultiDict(self.form)
        return client.open(
            self.path, method=self.method, query_string=query, data=form, buffered=True, **options
        )


def routes(app, link, rubber):
    """A request for each method of each route, aimed at this rubber and its first deal."""
    for rule in app.url_map.iter_rules():
        values = dict(zip(("link_kind", "link_key"), link.split("/")[1:], strict=True))
        for name, converter in rule._converters.items():
            if isinstance(converter, AnyConverter):
                values.setdefault(name, min(converter.items))
            elif isinstance(converter, IntegerConverter):
                values.setdefault(name, rubber.id)
            else:
                values.setdefault(name, rubber.entries[0].id)
        path = rule.build(values, append_unknown=False)[1]
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            yield Request(method, path)


def offered(response):
    """What a tap on each of the page's links and buttons would send."""
    if response.location:
        yield Request.to("GET", response.location)
    if response.mimetype != "text/html":
        return
    here, html = response.request.url, BeautifulSoup(response.text, "html.parser")
    for link in html.select("a[href^='/'], a[href^='?']"):
        yield Request.to("GET", urljoin(here, link["href"]))
    for button in html.select("button:not([type=button])"):
        form = html.find(id=button["form"]) if button.get("form") else button.find_parent("form")
        if form:
            fields = fields_of(form)
            # Also the boxes that are not ticked.
            for box in form.select("input[type=radio][name], input[type=checkbox][name]"):
                fields.setdefault(box["name"], box.get("value", "on"))
            if button.get("name"):
                fields.add(button["name"], button.get("value", ""))
            action = urljoin(here, button.get("formaction") or form.get("action") or "")
            method = (button.get("formmethod") or form.get("method", "get")).upper()
            yield Request.to(method, action, fields.items(multi=True))


def crawl(client, starts, after_each=lambda: None, *, every_record=False):
    """Send those requests, and one of each kind that their answers offer in turn."""
    waiting, seen = list(starts), set()
    while waiting:
        request = waiting.pop(0)
        if (kind := request.kind(every_record)) not in seen:
            seen.add(kind)
            response = request.send(client)
            after_each()
            yield request, response
            # A redirect after a write may lead to a new pad or link, and so on without end.
            if not (request.method == "POST" and response.location):
                waiting += offered(response)


def all_of(response):
    """Everything in an answer that a reader could find."""
    parts = [str(response.headers), response.data.decode("latin-1")]
    if response.mimetype == "application/pdf":
        parts += [page.replace(" ", "") for page in Printed(response.data).pages]
    return "\n".join(parts)


def stored(database):
    with database.reading() as connection:
        return {
            table: connection.execute(select(table).order_by(*table.primary_key)).all()
            for table in metadata.sorted_tables
        }


def put_back(database, rows):
    if stored(database) == rows:
        return
    with database.transaction() as connection:
        for table in reversed(rows):
            connection.execute(delete(table))
        for table in filter(rows.get, rows):
            connection.execute(insert(table), [row._asdict() for row in rows[table]])
