import pytest


@pytest.fixture
def strike(fight):
    """Alpha (Hercules Mk2) and Beta (Ursa) against the Lucifer and Virgo (Nephilim)."""
    fight.start("bomber-strike")
    return fight
