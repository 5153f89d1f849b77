"""The form of an import, from choosing the file to confirming it.

The file itself travels in the form from step to step. So it is chosen once, and any of the
server's processes can take the next step.
"""

import base64
import zlib
from functools import cached_property

from flask import request
from flask_wtf.file import FileField
from wtforms import StringField
from wtforms.validators import Regexp

from scorepad.files.formats import limits
from scorepad.files.formats.answers import Answers, Topic
from scorepad.files.formats.problems import BadFile, WhyBadFile
from scorepad.web.forms import Form, one_of
from scorepad.web.rules_choice import names_rules, rules_or_none
from scorepad.whist.rules import SHORT


def _pack(content: bytes) -> str:
    """Raises `BadFile` if no page could carry this."""
    if len(packed := zlib.compress(content)) > limits.PACKED_SIZE:
        raise BadFile(WhyBadFile.TOO_LARGE_PACKED)
    return base64.b64encode(packed).decode()


class ImportForm(Form):
    file = FileField()
    carried = StringField()
    question = StringField()
    """The waiting tap that an answer is about."""
    rules = StringField(validators=[names_rules], default=SHORT.name)
    time_zone = StringField()
    code = StringField()
    confirm = one_of(["", "new", "all"])
    write = StringField(validators=[Regexp(r"([\w-]{16})?\Z")], default="")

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
    def is_confirmed(self) -> bool:
        return bool(self.confirm.data and self.write.data)

    @cached_property
    def answers(self) -> Answers:
        """The file's own questions are not fields of this class, since each file has others."""
        given = request.form.to_dict(flat=False)
        return Answers(rules_or_none(self.rules.data) or SHORT, given, can_ask=True)

    @property
    def kept(self) -> list[tuple[str, str]]:
        """What was filled in at earlier steps, to be sent on with the next."""
        names = {*Topic, self.rules.name, self.time_zone.name, self.code.name}
        return [each for each in request.form.items(multi=True) if each[0].split("-")[0] in names]
