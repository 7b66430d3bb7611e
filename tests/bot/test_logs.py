import logging

import pytest

from bot.host.service import Discreet
from rules.state.encounter import Encounter

SECRET = "a hidden Shadow cruiser"


def logged(work):
    with pytest.raises((ValueError, KeyError)) as raised:
        work()
    error = raised.type, raised.value, raised.tb
    return Discreet().format(logging.makeLogRecord({"msg": "It failed", "exc_info": error}))


@pytest.mark.parametrize(
    ("work", "kind"),
    [(lambda: {}[SECRET], "KeyError"), (lambda: Encounter(turn=SECRET), "ValidationError")],
)
def test_a_fault_is_logged_with_its_place_and_kind_but_no_values(work, kind):
    line = logged(work)
    assert "test_logs.py" in line
    assert line.endswith(kind)
    assert SECRET not in line
