import pytest

from rules.engine import spawning
from rules.engine.damage import Damaged
from rules.games.carrying_over import keep_side
from rules.games.fleet.refit import Refit
from rules.games.shared.units import AddUnits, DamageUnits, EditUnits
from rules.state.fleet.weapons import Tech
from tests.support.fight import PLAYER

ESCORT = "2 C PFS, 2 C PFS, 1 B F, 1 B A"
OMEGA = "2 A PFS, 2 A PFS, 1 AA F, 1 AA A, 2 B FPA, 2 B FPA, 2 B FSA, 2 B FSA"
SARATOGA = "2 B PFS, 2 B PFS, 1 AA F, 1 AA A"


@pytest.mark.parametrize(
    ("name", "rows", "armour", "figures", "weapons"),
    [
        ("Omega", (13, 13, 13, 13), (13, 13), (3, 3, 104, 1310, 4, 4, 2), OMEGA),
        ("Saratoga", (8, 8, 8, 8), (8, 8), (3, 3, 64, 742, 1, 2, 1), SARATOGA),
        ("Sun-Tsu", (5, 5, 6, 6), (4,), (3, 3, 44, 438, 1, 2, 0), "2 B PFS, 1 A F, 1 A A"),
        ("Nelson", (4, 4, 5, 5), (4,), (0, 3, 36, 461, 0, 2, 3), ESCORT),
        ("Iroquois", (4, 4, 5), (4,), (3, 2, 26, 240, 0, 1, 0), ESCORT),
        ("Leipzig", (4, 4), (4,), (0, 2, 16, 157, 0, 1, 0), ESCORT),
    ],
)
def test_the_earth_classes_are_as_printed(fight, name, rows, armour, figures, weapons):
    fight.add(name, "Ship")
    s = fight["Ship"].sheet
    assert (s.rows, s.armour, s.tech, s.helm) == (rows, armour, Tech(), "full-thrust")
    assert (s.jump, s.firecons, s.mass, s.points, s.bays, s.pdaf, s.adaf) == figures
    assert ", ".join(f"{m.guns} {m.type} {m.arcs}" for m in s.weapons) == weapons
    assert (fight["Ship"].thrust, fight["Ship"].turning) == (4, 2)


def test_a_class_five_shadow(fight):
    fight.add("Shadow class 5", "Shadow")
    ship, sheet = fight["Shadow"], fight["Shadow"].sheet
    assert (sheet.mass, sheet.rows, sheet.points) == (60, (12, 12, 13, 13), 1500)
    assert (sheet.armour, sheet.launch_rate, sheet.firecons) == ((12, 12, 12), 3, 3)
    assert (len(sheet.weapons), sheet.pdaf, sheet.bays) == (5, 5, 5)
    assert (ship.thrust, ship.turning, ship.threshold_modifier) == (8, 8, -2)


def test_shadow_classes_run_from_one_to_twenty(fight):
    for size in (1, 2, 10, 20):
        (added,) = fight.add(f"shadow class {size}").one(spawning.Added).added
        assert sum(added.sheet.rows) == 10 * size
    assert "no type" in fight.refused(AddUnits.order("Shadow class 21"))


def test_what_tech_two_is_worth(fight):
    fight.add("Omega", "Sharlin")
    fight.do(Refit.order("Sharlin", tech_weapons=2, tech_defence=2, tech_drive=2))
    ship, tech = fight["Sharlin"], fight["Sharlin"].sheet.tech
    assert (tech.dice, tech.weapons, tech.range, ship.threshold_modifier) == (1, 2, 4, -1)
    assert (ship.thrust, ship.turning) == (4 + 1, 3 + 2)
    assert (tech.space_percent, tech.price_percent) == (120, 200)


def test_defence_tech_saves_systems_from_threshold_dice(fight):
    fight.add("Leipzig", "Frigate", **{"tech.defence": 3})
    hit = fight.do(DamageUnits.order("Frigate", 8), dice="4 5 1 1 1 1 1 1").one(Damaged)
    assert hit.check.failed == ("C battery 2",)


def test_a_refit_changes_only_what_is_given(fight):
    fight.add("Nelson", "White Star")
    fight.add("Fighter group", "Alpha")
    fight.do(
        Refit.order(
            "White Star, Alpha", tech_weapons=2, tech_defence=4, tech_drive=4, telepaths="P12 8"
        )
    )
    fight.do(Refit.order("White Star", tech_defence=5, weapons="energy mine"))
    sheet = fight["White Star"].sheet
    assert (sheet.tech, sheet.telepaths) == (Tech(weapons=2, defence=5, drive=4), (12, 8))
    assert list(sheet.mounts)[-2:] == ["B battery 2", "energy mine 1"]
    assert fight["Alpha"].sheet.speed == 14
    fight.do(Refit.order("White Star", telepaths="none"))
    assert fight["White Star"].sheet.telepaths == ()


def test_a_refit_that_does_not_fit_says_why(ambush):
    ambush.add("Fighter group", "Alpha")
    assert "Only the GM" in ambush.refused(Refit.order("Hermes", tech_drive=5), PLAYER)
    assert "Give a tech level" in ambush.refused(Refit.order("Hermes"))
    assert "12" in ambush.refused(Refit.order("Hermes", telepaths="13"))
    assert "at most 2" in ambush.refused(Refit.order("Hermes", weapons="1x5 A"))
    assert "Only a ship" in ambush.refused(Refit.order("Alpha", telepaths="10"))


def test_an_edit_can_swap_a_weapon_but_not_invent_one(ambush):
    ambush.do(EditUnits.order("Hermes", {"weapons.3.type": "AA"}))
    assert ambush["Hermes"].sheet.mounts["megabattery 1"].weapon.reach == 54
    assert "A battery" in ambush.refused(EditUnits.order("Hermes", {"weapons.3.type": "laser"}))


def test_a_ship_that_jumped_out_is_no_loss_and_is_kept(ambush):
    ambush["Hermes"].hyperspace, ambush["Hermes"].charged = True, False
    assert (ambush["Hermes"].out, ambush["Hermes"].lost) == ("in hyperspace", False)
    kept = keep_side(ambush.scene, "Earth")[0]
    assert [(ship.out, ship.charged) for ship in kept] == [(None, True)] * 3
