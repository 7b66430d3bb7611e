"""Player characters: their sheets, their checks and their seats in units."""

from rules.campaign import characters, checks, fates, npcs, seats, taking_seats, trading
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
        taking_seats.BringParty,
        taking_seats.LaunchParty,
        taking_seats.Board,
        taking_seats.GiveSkills,
        fates.GetOut,
        trading.Give,
        trading.Sell,
        trading.Buy,
        npcs.CreateNpc,
        npcs.ShowNpc,
        npcs.EditNpc,
        npcs.ListNpcs,
        npcs.RemoveNpc,
        npcs.BringNpc,
        checks.Push,
        checks.ShareRolls,
    ],
    afterwards=[seats.update_sheets, fates.note_the_missing],
)
