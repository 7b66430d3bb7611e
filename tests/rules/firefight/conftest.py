import pytest

from rules.engine.spawning import Added
from rules.games.firefight.people import AddCharacters
from rules.games.shared.units import EditUnits


@pytest.fixture
def person(fight):
    """Adds characters as `/character add` does."""

    def add(name, weapon=None, count=1, hidden=False, **figures):
        added = fight.do(AddCharacters.order(name, weapon=weapon, count=count, hidden=hidden))
        for unit in added.one(Added).added if figures else ():
            fight.do(EditUnits.order(unit.name, figures))

    return add
