"""The tracks and shots that the map draws."""

import pytest

from rules.games.fighters.anti_fighter import AntiFighterFire
from rules.games.fighters.dogfight import Dogfight
from rules.games.fleet.mines import LayMine
from rules.games.fleet.volley import FireVolley
from rules.games.missiles.salvos import LaunchSalvos
from rules.games.missiles.strikes import StrikeHome
from rules.games.shared.hiding import HideUnits, RevealUnits
from rules.games.shared.units import RemoveUnits
from rules.map.moving import MoveUnits
from rules.map.placing import PlaceUnits, SetMovement
from rules.state.traces import MOST_CORNERS, Traces

MISS, HIT = "1 1", "4 1"


def put(fight, type, name, x, y, facing=12, speed=0, **more):
    fight.add(type, name, side=name, **more)
    fight.do(PlaceUnits.order(name, str(x), str(y), facing, str(speed)))


@pytest.fixture
def duel(fight):
    fight.do(SetMovement.order("impulse"))
    put(fight, "Starfury", "Red", 0, 0)
    put(fight, "Starfury", "Blue", 0, 5, 6)
    return fight


def track(fight, name, view=None):
    return (view or fight.encounter).traces.track(fight[name].id, fight[name].position.point)


def shots(fight):
    names, traces = {unit.id: unit.name for unit in fight.encounter.units}, fight.encounter.traces
    every = traces.last.shots + traces.now.shots
    return [(names[s.firer], names[s.target], s.start, s.end, s.hit) for s in every]


def test_a_track_keeps_only_its_corners_to_a_tenth_of_an_mu(duel):
    for orders in "F1", "F1 F1 S1", "F2", "hold":
        duel.do(MoveUnits.order("Red", orders))
    assert track(duel, "Red") == [(0, 0), (0, 3), (1.7, 4)]
    assert track(duel, "Blue") == []


def test_tracks_and_shots_last_for_their_turn_and_the_next(duel):
    duel.next()
    duel.do(MoveUnits.order("Red", "F1"))
    duel.do(Dogfight.order("Blue", attacker="Red"), dice=HIT)
    duel.next()
    duel.do(MoveUnits.order("Red", "F2"))
    assert track(duel, "Red") == [(0, 0), (0, 1), (0, 3)]
    assert shots(duel) == [("Red", "Blue", (0, 1), (0, 5), True)]
    duel.next()
    assert (track(duel, "Red"), shots(duel)) == ([(0, 1), (0, 3)], [])


def test_drift_belongs_to_the_turn_that_it_begins(fight):
    fight.do(SetMovement.order("vector"))
    put(fight, "Starfury", "Red", 0, 0, speed=4)
    for _ in range(3):
        fight.next()
    assert track(fight, "Red") == [(0, 4), (0, 8), (0, 12)]


def test_free_play_keeps_only_the_end_of_a_long_track(duel):
    for _ in range(2 * MOST_CORNERS):
        duel.do(MoveUnits.order("Red", "F2 S1"))
    assert len(track(duel, "Red")) == MOST_CORNERS


def test_no_track_leads_to_where_the_gm_put_a_unit(duel):
    duel.do(MoveUnits.order("Red", "F2"))
    duel.do(PlaceUnits.order("Red", "9", "9"))
    assert track(duel, "Red") == []
    duel.do(MoveUnits.order("Red", "F1"))
    assert track(duel, "Red") == [(9, 9), (9, 10)]


def test_a_barrage_at_one_fighter_is_one_shot_that_hit_if_any_did(duel):
    put(duel, "Freighter", "Mule", 5, 0)
    duel.do(AntiFighterFire.order("Red", shots=3), dice="1 3 1")
    duel.do(Dogfight.order("Blue", attacker="Red"), dice=MISS)
    assert shots(duel) == [
        ("Mule", "Red", (5, 0), (0, 0), True),
        ("Red", "Blue", (0, 0), (0, 5), False),
    ]


def test_nothing_that_the_table_did_not_see_is_recorded(duel):
    put(duel, "Starfury", "Ghost", 0, 3, hidden=True)
    duel.do(Dogfight.order("Blue", attacker="Red"), dice=MISS, hidden=True)
    duel.do(Dogfight.order("Blue", attacker="Ghost"), dice=MISS, hidden=True)
    duel.do(Dogfight.order("Ghost", attacker="Red"), dice=MISS)
    duel.do(MoveUnits.order("Ghost", "S1 F5"))
    duel.do(MoveUnits.order("Red", toward="Ghost"))
    duel.do(RevealUnits.order("Ghost"))
    assert duel.encounter.traces == Traces()


def test_the_shot_that_breaks_cover_is_seen(duel):
    put(duel, "Starfury", "Ghost", 0, 3, hidden=True)
    duel.do(Dogfight.order("Blue", attacker="Ghost"), dice=MISS)
    assert shots(duel) == [("Ghost", "Blue", (0, 3), (0, 5), False)]


@pytest.mark.parametrize("vanish", [HideUnits, RemoveUnits])
def test_a_unit_that_vanishes_takes_its_track_and_its_shots_along(duel, vanish):
    duel.do(MoveUnits.order("Red", "F1"))
    duel.do(Dogfight.order("Red", attacker="Blue"), dice=MISS)
    duel.next()
    duel.do(Dogfight.order("Blue", attacker="Red"), dice=MISS)
    duel.do(vanish.order("Red"))
    assert duel.encounter.view(gm=False).traces == Traces()


def test_putting_the_map_away_clears_them(duel):
    duel.do(MoveUnits.order("Red", "F1"))
    duel.do(SetMovement.order("none"))
    assert duel.encounter.traces == Traces()


def test_a_volley_and_a_mine_show(fight):
    fight.do(SetMovement.order("vector"))
    put(fight, "Omega", "Red", 0, 0)
    put(fight, "Omega", "Blue", 0, 8, 6, 6)
    fight.do(FireVolley.order("Red", "Blue", weapons="A battery 1"), dice="1 1 1 1 1 1")
    fight.do(LayMine.order("Red"))
    fight.do(MoveUnits.order("Blue", "hold"), dice="6 6")
    assert [shot[1:] for shot in shots(fight)] == [
        ("Blue", (0, 0), (0, 8), False),
        ("Blue", (0, 2), (0, 2), True),
    ]


def test_a_salvo_has_a_track_and_its_strike_outlasts_it(fight):
    fight.do(SetMovement.order("vector"))
    put(fight, "Sunhawk", "Red", 0, 0)
    put(fight, "Omega", "Blue", 0, 20)
    fight.next()
    fight.do(LaunchSalvos.order("Red", "Blue"))
    assert (track(fight, "Salvo 1"), shots(fight)) == ([(0, 0), (0, 17)], [])
    fight.do(StrikeHome.order("Salvo 1"))
    fight.next()
    assert shots(fight) == [("Red", "Blue", (0, 17), (0, 20), True)]


def test_a_hidden_salvo_leaves_no_track(fight):
    fight.do(SetMovement.order("vector"))
    put(fight, "Sunhawk", "Red", 0, 0, hidden=True)
    put(fight, "Omega", "Blue", 0, 90)
    fight.next()
    fight.do("/missile launch ship:Red target:Blue hidden:True")
    fight.next()
    assert fight.encounter.traces == Traces()
