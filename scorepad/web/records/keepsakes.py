"""A season's sheet for the wall, and results as pictures."""

from flask import Blueprint

blueprint = Blueprint("keepsakes", __name__)
