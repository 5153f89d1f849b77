"""The form of an import, from choosing the file to confirming it.

The file itself travels in the form from step to step. So it is chosen once, and any of the
server's processes can take the next step.
"""

import base64
import zlib
from datetime import date
from functools import cached_property

from flask_wtf.file import FileField
from wtforms import Field, StringField, ValidationError
from wtforms.validators import Regexp

from scorepad.exchange import limits
from scorepad.exchange.csv_in import UNDATED, Answers
from scorepad.exchange.dates import DateOrder
from scorepad.exchange.roster import NOBODY
from scorepad.language import _
from scorepad.pad.contents import Contents
from scorepad.web.core.forms import DayField, Form, is_player_name, names_differ, one_of
from scorepad.whist.rules import RULE_SETS, SHORT
from scorepad.whist.seats import Seat


def _is_name_if_asked(form: Form, field: Field) -> None:
    if field.raw_data:
        is_player_name(form, field)


class ImportForm(Form):
    file = FileField()
    carried = StringField()
    question = StringField()
    rules = one_of(RULE_SETS, SHORT.name)
    dates = one_of(["", *DateOrder])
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

    @property
    def packed(self) -> str:
        return self.carried.data or base64.b64encode(zlib.compress(self.content or b"")).decode()

    def carry(self, content: bytes) -> None:
        """Take this in place of the file that was sent."""
        self.content, self.carried.data = content, ""

    @property
    def is_understood(self) -> bool:
        """Whether the fixed choices are valid. The page offers no way to get them wrong."""
        return not any(field.errors for field in (self.rules, self.dates, self.confirm, self.write))

    @property
    def is_confirmed(self) -> bool:
        return bool(self.confirm.data and self.write.data)

    @property
    def kept(self) -> list[Field]:
        """The fields that were filled in at earlier steps, to be sent on with the next."""
        names = (self[seat] for seat in Seat)
        fields = (self.rules, self.dates, self.time_zone, self.code, self.evening, *names)
        return [field for field in fields if field.data]

    def check(self) -> bool:
        return all([self.validate(), names_differ(self[seat] for seat in Seat)])

    def answers(self) -> Answers:
        """Collect the valid answers. The others are left out, and so are asked for again."""
        named = (seat for seat in Seat if self[seat].data and not self[seat].errors)
        evening: date | None = None if self.evening.errors else self.evening.data
        return Answers(
            RULE_SETS[self.rules.data or SHORT.name],
            DateOrder(self.dates.data) if self.dates.data else None,
            evening or UNDATED,
            {seat: self[seat].data for seat in named},
        )

    def questions(self, contents: Contents | None) -> list[str]:
        """The fields to show: seats or a date that the file lacks, and any asked for before."""
        rubbers, results = (contents.rubbers, contents.past_results) if contents else ((), ())
        lacking = {seat.value: any(r.seats[seat] is NOBODY for r in rubbers) for seat in Seat}
        lacking["evening"] = UNDATED in [r.evening for r in rubbers] + [r.evening for r in results]
        return [name for name, lacks in lacking.items() if lacks or self[name].raw_data]

    def is_complete(self, contents: Contents) -> bool:
        return all(self[name].data for name in self.questions(contents))
