"""Rolling under a rating, as telepaths and jump drives do."""

from rules.basics.house import House


def highest_under(rating: int, house: House) -> int:
    """The highest total that succeeds."""
    return rating if house.roll_under == "or-equal" else rating - 1
