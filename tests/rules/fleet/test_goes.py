"""A ship or a group has a go only while it has something to do."""

import pytest

from rules.engine.phases import has_passed
from rules.games.fleet import phases
from rules.map.standing_orders import BREAK_OFF
from tests.support.goes import goes_at
from tests.support.stages import staged


@pytest.mark.parametrize(
    ("stage", "task", "units", "line"),
    [
        ("fleet", phases.RECHARGE, ["Drained"], "/jump recharge ship:Drained dice:6"),
        ("fleet", phases.TELEPATH, ["Agamemnon"], "/telepath ship:Agamemnon"),
        ("fleet", phases.DESTABILISE, ["Shadow"], "/jump destabilise point:Scout"),
        ("fleet turn", phases.DEFEND, ["G'Tok"], "/defend ship:G'Tok"),
        ("fleet turn", phases.REPAIR, ["G'Tok", "Corvus"], "/damage-control ship:G'Tok dice:1 1 1"),
    ],
)
def test_doing_it_ends_the_go(stage, task, units, line):
    fight = staged(stage)
    fight.scene.encounter = fight.encounter.in_sight()
    assert goes_at(fight, task) == units
    fight.do(line)
    assert goes_at(fight, task) == units[1:]


@pytest.mark.parametrize(
    ("stage", "task", "unit", "chance"),
    [
        ("fleet", phases.TELEPATH, "Agamemnon", "telepath"),
        ("fleet", phases.DESTABILISE, "Shadow", "destabilise"),
        ("fleet", phases.JUMP, "Hermes", "jump"),
        ("fleet turn", phases.STRAFE, "Red 1", "attack"),
    ],
)
def test_so_does_letting_it_pass(stage, task, unit, chance):
    fight = staged(stage)
    assert unit in goes_at(fight, task)
    task.passing.consequence(fight.scene, fight[unit])
    assert has_passed(fight[unit], chance)
    assert unit not in goes_at(fight, task)


@pytest.mark.parametrize(
    ("damage", "chaser", "runs"),
    [(20, 3, True), (20, 4, False), (0, 3, False)],
)
def test_a_beaten_ship_with_no_jump_drive_runs_if_it_is_the_faster(fight, damage, chaser, runs):
    fight.add("Nelson", "Red", side="Earth", damage=damage)
    fight.add("Omega", "Blue", side="Mars", thrust=chaser)
    fight.encounter.turn = 1
    assert goes_at(fight, BREAK_OFF) == ["Red"] * runs


def test_a_side_is_called_to_fire_its_dearest_ship_first(fight):
    for type, side in (("Nelson", "Earth"), ("Omega", "Earth"), ("Leipzig", "Mars")):
        fight.add(type, type, side=side)
    fight.next()
    fight.encounter.fleet.initiative = {"Earth": 6, "Mars": 1}
    assert goes_at(fight, phases.FIRE) == ["Omega"]
