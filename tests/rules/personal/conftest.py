import pytest

from rules.games.personal.people import add_character


@pytest.fixture
def person(fight):
    """Adds characters as `/character add` does."""

    def add(name, weapon=None, count=1, hidden=False, **figures):
        fight.do(add_character.order(name, weapon, count, None, figures, hidden))

    return add
