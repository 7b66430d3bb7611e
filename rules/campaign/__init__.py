"""Player characters: their sheets, their checks and their seats in units."""

from rules.campaign import boarding, characters, checks, fates, seats
from rules.engine.game import RuleSet

RULES = RuleSet(
    "Player characters",
    moves=[
        characters.Create,
        characters.Show,
        characters.Edit,
        characters.List,
        fates.Rest,
        fates.Retire,
        fates.SettleFate,
        boarding.LaunchParty,
        boarding.Board,
        boarding.GiveSkills,
        checks.Push,
        checks.ShareRolls,
    ],
    afterwards=[seats.update_sheets, fates.note_the_missing],
)
