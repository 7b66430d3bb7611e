import pytest

from rules.engine.events import Event, Removed, Revealed
from rules.engine.orders import CommandFlags, Order
from rules.engine.scene import Scene
from rules.engine.secrecy import disclose
from rules.games.fighters.dogfight import Dogfight
from rules.games.shared.checks import Check
from rules.games.shared.units import DamageUnits, EditUnits
from tests.support.fight import GM, PLAYER


@pytest.fixture
def ambush(fight):
    fight.add("Starfury", "Alpha")
    fight.add("Deltawing", "Raider")
    fight.add("Nial", "Ghost", 2, hidden=True)
    fight.claim("Alpha")
    return fight


def test_a_refusal_half_way_leaves_the_encounter_as_it_was(ambush):
    before = ambush.encounter.copied()
    assert "Typed die 3" in ambush.refused(Dogfight.order("Raider", "5", "Alpha"), dice="6 6 9")
    assert ambush.encounter == before


@pytest.mark.parametrize(
    ("by", "attacker", "damage"), [(GM, "Frazi", 2), (PLAYER, "Frazi", 0), (PLAYER, "Alpha", 2)]
)
def test_a_stand_in_harms_a_real_unit_only_for_the_gm(ambush, by, attacker, damage):
    ambush.do(Dogfight.order("Raider", "5", attacker), by, dice="4 1")
    assert ambush["Raider"].damage == damage
    assert ambush.outcome.practice == (not damage)


@pytest.mark.parametrize(
    ("target", "hidden", "revealed"),
    [
        ("Alpha", False, True),
        ("Alpha", True, False),
        ("Ghost 2", False, False),
        (None, False, False),
    ],
)
def test_only_a_real_shot_in_public_breaks_cover(ambush, target, hidden, revealed):
    events = ambush.do(Dogfight.order(target, "5", "Ghost 1"), dice="1 1 1", hidden=hidden)
    assert len(events.all(Revealed)) == revealed
    assert ambush["Ghost 1"].hidden != revealed
    assert ambush.outcome.disclosure.audience == ("table" if revealed else "gm")


@pytest.mark.parametrize("audience", ["table", "caller", "gm"])
def test_an_event_that_holds_a_hidden_unit_is_the_gms_whatever_its_action(ambush, audience):
    events = [Removed(ambush["Ghost 1"]), Removed(ambush["Alpha"])]
    disclosure = disclose(
        Scene(ambush.scene.dice), Order(verb="any"), CommandFlags(audience), events
    )
    assert [who for _, who in disclosure.told] == ["gm", audience]


def test_a_hidden_unit_is_found_however_deep_in_an_event(ambush):
    class Deep(Event):
        value: object

    assert Deep([{"key": (Removed(ambush["Ghost 1"]),)}]).holds_a_secret


def test_the_players_view_is_as_if_hidden_units_had_never_been(ambush):
    ambush.do(Dogfight.order("Raider", "5", "Ghost 1"), dice="6 6 6 1 1 1", hidden=True)
    ambush.do(EditUnits.order("Ghost 2", {"fortune": 1}))
    ambush.do(DamageUnits.order("Ghost 2", 99))
    view = ambush.encounter.view(gm=False)
    assert [(u.name, u.harm, u.killer) for u in view.units] == [
        ("Alpha", {}, None),
        ("Raider", {}, None),
    ]
    assert view.decisions == []
    assert ambush["Raider"].killer == ambush["Ghost 1"].id
    assert len(ambush.encounter.decisions) == 1


def test_again_keeps_the_modifier_but_not_the_dice_or_the_force(ambush):
    ambush.do(Check.order(9), dice="1 2", modifier=2, force=True)
    again = ambush.outcome.again
    assert (again.modifier, again.dice, again.force) == (2, None, False)


def test_naming_a_hidden_unit_that_holds_its_fire_keeps_the_order_private(fight):
    fight.start("freighter-rescue")
    fight.add("Nial", "Ghost", hidden=True, guns=0)
    fight.do(Dogfight.order("Raider 1", attacker="Alpha 1, Ghost"))
    assert fight.outcome.disclosure.audience == "gm"
    assert fight["Ghost"].hidden


def test_a_hidden_wingman_whose_target_is_already_out_stays_hidden(fight):
    fight.start("freighter-rescue")
    fight.add("Nial", "Ghost", 2, hidden=True)
    fight.do(Dogfight.order("Raider 1", "2", "Ghost"), dice="5 5 5")
    assert fight.outcome.disclosure.audience == "table"
    assert [fight[name].hidden for name in ("Ghost 1", "Ghost 2")] == [False, True]
