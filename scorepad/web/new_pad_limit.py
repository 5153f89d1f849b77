"""Limits on starting pads: the host's code, and a number per address and hour."""

import hmac
from ipaddress import IPv6Address, IPv6Network

from flask import current_app, request

from scorepad.pad.keys import key_from
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.names import name_key
from scorepad.pad.logic.writes import new_id
from scorepad.pad.starting import count_pad_start
from scorepad.web.address import read_address
from scorepad.web.link import database
from scorepad.web.phone import phone_id
from scorepad.web.settings import current_settings


def admit_new_pad(code: str) -> None:
    """Raise `Refused` unless this request may start a pad."""
    settings = current_settings()
    # A wrong code counts too, so that the code cannot be found by trying.
    count_pad_start(database(), _hashed_address(), settings.new_pads_per_hour)
    # Compared as names are, since a phone's keyboard adds capitals and spaces of its own.
    typed, right = (name_key(text).encode() for text in (code, settings.new_pad_code))
    if code_is_required() and not hmac.compare_digest(typed, right):
        raise Refused(WhyRefused.WRONG_CODE)


def code_is_required() -> bool:
    return bool(current_settings().new_pad_code)


def key_for_form() -> str:
    """Derive the new pad's scoring key from the form, so that sending it twice makes one pad."""
    sent = {"write": new_id(), **request.form.to_dict(), "csrf_token": phone_id(), "resent": ""}
    return key_from(_keyed_hash(repr(sorted(sent.items()))))


def _hashed_address() -> str:
    """Hash the sender's address, so that it is never stored. An IPv6 home counts as its /64."""
    address = read_address(request.remote_addr or "")
    home = IPv6Network((int(address), 64), False) if isinstance(address, IPv6Address) else address
    return _keyed_hash(str(home)).hex()


def _keyed_hash(text: str) -> bytes:
    return hmac.digest(str(current_app.secret_key).encode(), text.encode(), "sha256")
