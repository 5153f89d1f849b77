"""From the text of a CSV to what a pad holds."""

from scorepad.exchange.answers import UNDATED, Answers
from scorepad.exchange.tables_in import read_tables
from scorepad.pad.contents import Contents

__all__ = ["UNDATED", "Answers", "read_csv"]


def read_csv(text: str, answers: Answers) -> Contents:
    return read_tables({None: text}, answers)
