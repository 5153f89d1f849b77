"""Results that were kept without their deals: adding, correcting and striking them out."""

from flask import Blueprint

blueprint = Blueprint("past_results", __name__)
