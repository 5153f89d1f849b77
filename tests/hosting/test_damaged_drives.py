"""A backup is not put back if one of its drives cannot be read."""

import pytest

from scorepad.hosting.queries.backup import BadBackup
from scorepad.hosting.queries.restore import IfNewer, restore_pads
from tests.support.laptop import command, start_drive, start_pad
from tests.support.postgres import only_sqlite
from tests.support.stored import outside


@only_sqlite
@pytest.mark.parametrize(
    "harm", ["UPDATE drives SET facts = '{'", "UPDATE drive_sittings SET outcome = 'Thursday'"]
)
def test_a_backup_with_a_bad_row_in_a_drive_is_refused(location, phone, tmp_path, harm):
    start_drive(phone, start_pad(phone))
    command(location, "backup", file := tmp_path / "whist.backup")
    with outside(file) as connection:
        assert connection.execute(harm).rowcount
    with pytest.raises(BadBackup):
        restore_pads(location, file, IfNewer.OVERWRITE)
