"""The time zones on offer, named in the reader's language."""

import unicodedata
from functools import cache
from zoneinfo import available_timezones

from babel import Locale
from babel.core import get_global

from scorepad.web import language
from scorepad.web.language import _

_NOT_PLACES = ("Etc/", "SystemV/")


def zone_name(zone: str) -> str:
    """Such as "Europe / Copenhagen". The cities' names are those of Unicode's CLDR."""
    return _name(zone, _regions())


def _name(zone: str, regions: dict[str, str]) -> str:
    zone = _present_name(zone)
    region, _slash, place = zone.partition("/")
    if region not in regions:
        return zone
    known = Locale(language.current.get()).time_zones.get(zone, {})
    city = known.get("city") or place.rpartition("/")[2].replace("_", " ")
    return f"{regions[region]} / {city}"


def zone_choices(own: str | None) -> list[tuple[str, str]]:
    """List each place once. The pad's own zone is among them, so saving a stake never moves it."""
    regions = _regions()
    by_name = {_name(zone, regions): zone for zone in (*_zones(), own or "UTC")}
    names = sorted(by_name, key=lambda name: unicodedata.normalize("NFKD", name).casefold())
    return [(by_name[name], name) for name in names]


def _regions() -> dict[str, str]:
    return {
        "Africa": _("Africa"),
        "America": _("America"),
        "Antarctica": _("Antarctica"),
        "Arctic": _("Arctic"),
        "Asia": _("Asia"),
        "Atlantic": _("Atlantic"),
        "Australia": _("Australia"),
        "Europe": _("Europe"),
        "Indian": _("Indian Ocean"),
        "Pacific": _("Pacific"),
    }


def _present_name(zone: str) -> str:
    """Some places have older names too: US/Eastern is America/New_York."""
    present = str(get_global("zone_aliases").get(zone, zone))
    return zone if present.startswith(_NOT_PLACES) else present


@cache
def _zones() -> list[str]:
    """Present names come last, so that they are the ones kept."""
    places = (zone for zone in available_timezones() if "/" in zone)
    zones = ["UTC", *(zone for zone in places if not zone.startswith(_NOT_PLACES))]
    return sorted(zones, key=lambda zone: (zone == _present_name(zone), zone))
