"""A player's own page, and the group's records."""

from flask import Blueprint

blueprint = Blueprint("record_book", __name__)
