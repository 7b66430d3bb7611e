"""The moves that concern player characters."""

from rules.campaign import between, characters, launching, missing, rolling, seats
from rules.engine.game import RuleSet

RULES = RuleSet(
    "Player characters",
    moves=[
        characters.Create,
        characters.Show,
        characters.Edit,
        characters.List,
        between.Rest,
        between.Retire,
        missing.SettleFate,
        launching.Launch,
        launching.Board,
        launching.GiveSkills,
        rolling.Push,
        rolling.Share,
    ],
    afterwards=[seats.take_stock, missing.note_the_missing],
)
