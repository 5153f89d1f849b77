"""The form of an import, from choosing the file to confirming it.

The file itself travels in the form from step to step. So it is chosen once, and any of the
server's processes can take the next step.
"""

import base64
import re
import zlib
from datetime import date
from functools import cached_property

from flask_wtf.file import FileField
from wtforms import Field, SelectMultipleField, StringField, ValidationError
from wtforms.validators import Regexp

from scorepad.files.formats import limits
from scorepad.files.formats.answers import UNDATED, Answers
from scorepad.files.formats.dates import DateOrder
from scorepad.files.formats.decoding import CODE_PAGES
from scorepad.files.formats.layouts import MEANINGS, Layout, Shape
from scorepad.files.formats.problems import BadFile, WhyBadFile
from scorepad.files.formats.roster import NOBODY
from scorepad.files.logic.contents import Contents
from scorepad.web.forms import DayField, Form, is_player_name, names_differ, one_of
from scorepad.web.language import _
from scorepad.web.rules_choice import names_rules, rules_or_none
from scorepad.whist.rules import SHORT
from scorepad.whist.seats import Seat

_COLUMN = re.compile(r"([0-9]{1,5}) (\w+)")


def _pack(content: bytes) -> str:
    """Raises `BadFile` if no page could carry this."""
    if len(packed := zlib.compress(content)) > limits.PACKED_SIZE:
        raise BadFile(WhyBadFile.TOO_LARGE_PACKED)
    return base64.b64encode(packed).decode()


def _is_name_if_asked(form: Form, field: Field) -> None:
    if field.raw_data:
        is_player_name(form, field)


class ImportForm(Form):
    file = FileField()
    carried = StringField()
    question = StringField()
    rules = StringField(validators=[names_rules], default=SHORT.name)
    dates = one_of(["", *DateOrder])
    century = one_of(["", "1900", "2000"])
    encoding = one_of(["", *CODE_PAGES])
    sheet = StringField()
    shape = one_of(["", *Shape])
    headings = StringField()
    """The fingerprint of the headings that `columns` is about."""
    columns = SelectMultipleField(validate_choice=False)
    """Each is a column's index and its meaning, such as "2 north", or empty if it is not read."""
    choose_columns = one_of(["", "again", *Shape])
    """The button that opens the question of columns: as it was answered, or for another shape."""
    evening = DayField()
    north = StringField(validators=[_is_name_if_asked])
    east = StringField(validators=[_is_name_if_asked])
    south = StringField(validators=[_is_name_if_asked])
    west = StringField(validators=[_is_name_if_asked])
    time_zone = StringField()
    code = StringField()
    confirm = one_of(["", "new", "all"])
    write = StringField(validators=[Regexp(r"([\w-]{16})?\Z")], default="")

    def validate_evening(self, field: DayField) -> None:
        if field.raw_data and not (field.data and field.data.year in limits.YEARS):
            raise ValidationError(_("Give the date as year-month-day, such as 2025-04-03."))

    @cached_property
    def content(self) -> bytes | None:
        """The file, if there is one. It is never read or unpacked far past the limit."""
        most = limits.FILE_SIZE + 1
        if self.file.data:
            return bytes(self.file.data.read(most))
        unpacker = zlib.decompressobj()
        try:
            content = unpacker.decompress(base64.b64decode(self.carried.data or ""), most)
        except (ValueError, zlib.error):
            return None
        return content if unpacker.eof or len(content) == most else None

    @cached_property
    def packed(self) -> str:
        if self.carried.data and not self.file.data:
            return str(self.carried.data)
        return _pack(self.content or b"")

    def carry(self, content: bytes) -> None:
        """Take this in place of the file that was sent."""
        self.content, self.packed = content, _pack(content)

    @property
    def is_understood(self) -> bool:
        """Whether the fixed choices are valid. The page offers no way to get them wrong."""
        of_the_file = (self.dates, self.century, self.encoding, self.shape, self.choose_columns)
        return not any(f.errors for f in (self.rules, *of_the_file, self.confirm, self.write))

    @property
    def is_confirmed(self) -> bool:
        return bool(self.confirm.data and self.write.data)

    @property
    def kept(self) -> list[Field]:
        """The fields that were filled in at earlier steps, to be sent on with the next."""
        names = (self[seat] for seat in Seat)
        of_the_file = (self.sheet, self.encoding, self.dates, self.century)
        layout = (self.shape, self.headings, self.columns)
        fields = (self.rules, self.time_zone, self.code, self.evening, *names)
        return [field for field in (*fields, *of_the_file, *layout) if field.data]

    @property
    def layout(self) -> Layout | None:
        """Which column is which, if the user has said."""
        if not (self.shape.data and self.headings.data):
            return None
        shape = Shape(self.shape.data)
        possible = {meaning.value: meaning for meaning in MEANINGS[shape]}
        answers = filter(None, map(_COLUMN.fullmatch, self.columns.data or ()))
        chosen = {int(answer[1]): possible.get(answer[2]) for answer in answers}
        meanings = tuple(map(chosen.get, range(max(chosen, default=-1) + 1)))
        return Layout(shape, meanings, self.headings.data)

    def check(self) -> bool:
        return all([self.validate(), names_differ(self[seat] for seat in Seat)])

    def answers(self) -> Answers:
        """Collect the valid answers. The others are left out, and so are asked for again."""
        named = (seat for seat in Seat if self[seat].data and not self[seat].errors)
        evening: date | None = None if self.evening.errors else self.evening.data
        return Answers(
            rules_or_none(self.rules.data) or SHORT,
            DateOrder(self.dates.data) if self.dates.data else None,
            evening or UNDATED,
            {seat: self[seat].data for seat in named},
            sheet=self.sheet.data or None,
            encoding=self.encoding.data or None,
            century=int(self.century.data) if self.century.data else None,
            layout=self.layout,
            can_ask=True,
            wants_columns=bool(self.choose_columns.data),
        )

    def questions(self, contents: Contents | None) -> list[str]:
        """The fields to show: seats or a date that the file lacks, and any asked for before."""
        rubbers, results = (contents.rubbers, contents.past_results) if contents else ((), ())
        lacking = {seat.value: any(r.seats[seat] is NOBODY for r in rubbers) for seat in Seat}
        lacking["evening"] = UNDATED in [r.evening for r in rubbers] + [r.evening for r in results]
        return [name for name, lacks in lacking.items() if lacks or self[name].raw_data]

    def is_complete(self, contents: Contents) -> bool:
        return all(self[name].data for name in self.questions(contents))
