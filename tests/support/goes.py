"""Who has a go at one task in this turn, whichever phase is the present one."""

from rules.games import RULE_SETS


def goes_at(fight, task):
    phases = (phase for game in RULE_SETS for phase in game.phases(fight.scene))
    return [*dict.fromkeys(go.unit.name for p in phases for go in p.goes if go.task is task)]
