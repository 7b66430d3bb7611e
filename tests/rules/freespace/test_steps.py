"""The steps of a turn, simultaneous fire, habits, jumps and endings. Sums come from the samples."""

import pytest

from rules.games.freespace.flights import Jink
from rules.games.freespace.guns import GunsFired
from rules.games.freespace.hits import random_craft
from rules.games.freespace.impacts import MissilesLanded
from rules.games.freespace.steps import TurnStep
from rules.games.freespace.subspace import LeftBySubspace
from rules.turns.goes import TURN_ORDER, Pass
from rules.turns.next_turn import DoMine, NextTurn
from tests.support.fight import PLAYER

STEPS = [
    "shields and sensors",
    "locks and launches",
    "movement and jinking",
    "missiles land",
    "ships fire",
    "flights fire at flights",
    "flights attack ships",
    "bombs land",
]
KILL_TWO = "1 1 20 20 6 6 1 6 6 1"
"""Two hits at their heaviest, each on the first craft that is left."""


def due(fight):
    return TURN_ORDER.due(fight.scene)


def awaited(fight):
    return [go.unit.name for go in due(fight).awaited]


def tap_next(fight):
    return fight.do(NextTurn.order(), go="next")


def press_blue(fight):
    return fight.do(DoMine.order(goes=due(fight).keys, flown=True))


def play_until(fight, step):
    while due(fight).phase != step:
        press_blue(fight)


def weaken(fight, name, flying):
    """No shields, and one box on each craft that is left."""
    fight.do(f"/unit edit unit:{name} field:shield value:0")
    whole = fight[name].sheet.structure
    for number, craft in enumerate(fight[name].craft):
        craft.damage = whole - (number < flying)


@pytest.mark.parametrize("scenario", ["bomber-strike", "fighter-sweep"])
def test_a_turn_never_goes_back_to_an_earlier_step_but_for_a_shot(fight, scenario):
    fight.start(scenario)
    for habit in ("jinking", "shield boosts"):
        fight.do(f"/habit unit:Alpha about:{habit} way:call me")
    seen = set()
    while not due(fight).verdict:
        tap_next(fight)
        steps = []
        while due(fight).awaited:
            steps.append(STEPS.index(due(fight).phase))
            press_blue(fight)
        capped = [min(step, STEPS.index("ships fire")) for step in steps]
        assert capped == sorted(capped)
        seen |= {STEPS[step] for step in steps}
    assert seen >= {"locks and launches", "movement and jinking", "flights fire at flights"}


def test_missiles_land_before_ships_fire_and_bombs_after_everything(strike):
    tap_next(strike)
    play_until(strike, "")
    tap_next(strike)
    play_until(strike, "flights fire at flights")
    assert [len(strike[name].ballistics) > 0 for name in ("Alpha", "Beta")] == [False, True]
    while strike["Beta"].ballistics:
        last = press_blue(strike)
    assert not due(strike).awaited
    assert any(
        isinstance(part, MissilesLanded) for run in last for part in getattr(run, "events", ())
    )


def test_a_craft_that_a_flight_destroys_still_fires_at_flights_but_not_at_ships(strike):
    weaken(strike, "Beta", flying=4)
    strike.next()
    strike.do("/freespace fire attacker:Virgo target:Beta range:1", dice=KILL_TWO)
    reply = strike.do("/freespace fire attacker:Beta target:Virgo")
    raid = strike.do("/freespace fire attacker:Beta target:Lucifer turret:Dorsal")
    assert [len(each.one(GunsFired).faces) for each in (reply, raid)] == [4, 2]
    strike.next(dice="1 1")
    assert len(strike.do("/freespace fire attacker:Beta target:Virgo").one(GunsFired).faces) == 2


def test_a_craft_lost_to_a_ship_in_the_step_before_takes_no_shot(strike):
    weaken(strike, "Beta", flying=4)
    strike.next()
    strike.do("/freespace fire attacker:Lucifer target:Beta turret:Fore range:1 dice:1 20 6 6 1")
    assert (
        len(strike.do("/freespace fire attacker:Beta target:Virgo range:1").one(GunsFired).faces)
        == 3
    )


def test_in_free_play_nothing_is_simultaneous(strike):
    weaken(strike, "Beta", flying=2)
    strike.do("/freespace fire attacker:Virgo target:Beta range:1 dice:1 1 20 20")
    assert "destroyed" in strike.refused("/freespace fire attacker:Beta target:Virgo")


def test_nobody_wins_until_the_last_flight_has_had_its_parting_shot(fight):
    for name, side in (("Red", "One"), ("Blue", "Two")):
        fight.add("Hercules Mk2", name, side=side)
        weaken(fight, name, flying=1)
    fight.next()
    fight.do("/freespace fire attacker:Red target:Blue dice:1 6 6")
    assert (fight["Blue"].out, due(fight).verdict, awaited(fight)) == ("destroyed", None, ["Blue"])
    fight.do("/freespace fire attacker:Blue target:Red dice:1 6 6")
    assert due(fight).verdict.reason == "stalemate"


@pytest.mark.parametrize(
    ("turn", "drive", "target"),
    [(2, 0, "Virgo"), (3, 0, "Lucifer"), (3, 50, "Virgo"), (5, 50, "Lucifer")],
)
def test_the_escort_turns_on_the_objective_when_it_is_the_last_chance(strike, turn, drive, target):
    strike.do("/unit remove unit:Beta")
    strike.do("/freespace loadout unit:Alpha bank:B count:0")
    strike["Lucifer"].drive.damage, strike.encounter.turn = drive, turn
    press_blue(strike)
    assert {shot.target for shot in strike["Alpha"].ballistics} == {strike[target].id}


def test_bombs_outlive_their_bombers_and_can_still_win(strike):
    strike["Lucifer"].damage = 150 - (40 - 6)
    strike.next()
    strike.do("/freespace launch attacker:Beta target:Lucifer missile:B craft:1 force:True")
    for name in ("Alpha", "Beta"):
        weaken(strike, name, flying=0)
    assert due(strike).verdict is None
    strike.do("/freespace impact bombs:True dice:1 1")
    assert (due(strike).verdict.winners, due(strike).verdict.reason) == (("Alliance",), "crippled")


@pytest.fixture
def jumping(strike):
    """One bomb is on its way, and the Lucifer has declared its jump."""
    strike.next()
    strike.do("/freespace launch attacker:Beta target:Lucifer missile:B craft:1 force:True")
    strike.do("/freespace jump unit:Lucifer")
    return strike


def test_a_ship_leaves_as_the_turn_ends_after_the_bombs_have_landed(jumping):
    assert jumping["Lucifer"].out is None
    end = jumping.next(dice="1 1")
    assert end.index(end.one(MissilesLanded)) < end.index(end.one(LeftBySubspace))
    assert (jumping["Lucifer"].structure, jumping["Lucifer"].jumped) == (400 - 34, "within")
    assert (due(jumping).verdict.winners, due(jumping).verdict.reason) == (("Shivans",), "escaped")


def test_a_ship_whose_drive_is_destroyed_before_it_leaves_stays(jumping):
    jumping.do("/unit damage unit:Lucifer system:drive amount:20")
    assert jumping.next(dice="1 14").one(LeftBySubspace).to is None  # 20 + 34 of its 50 boxes.
    assert (jumping["Lucifer"].out, jumping["Lucifer"].leaving) == (None, None)


def test_in_free_play_a_jump_is_at_once(strike):
    strike.do("/freespace jump unit:Lucifer")
    assert strike["Lucifer"].jumped == "within"


def test_with_automation_off_a_table_types_its_way_past_a_step_and_has_nothing_done(strike):
    strike.house("automation", "off")
    strike["Alpha"].craft[0].shield_lost = 10
    strike.next()
    assert due(strike).phase == "locks and launches"
    strike.do("/freespace launch attacker:Virgo target:Alpha")
    strike.do("/freespace fire attacker:Alpha target:Virgo range:1")
    assert [unit.name for unit in strike.scene.notes.out_of_turn] == ["Alpha"]
    strike.do("/freespace fire attacker:Beta target:Virgo range:1")
    assert strike.scene.notes.out_of_turn == []
    assert (len(strike["Virgo"].ballistics), strike["Alpha"].craft[0].shield_lost) == (4, 8)


def test_at_a_table_that_taps_a_shot_out_of_turn_takes_nobodys_go_away(strike):
    tap_next(strike)
    strike.do("/freespace fire attacker:Virgo target:Alpha range:1")
    assert (due(strike).phase, "Beta" in awaited(strike)) == ("locks and launches", True)


def test_a_strict_sequence_refuses_fire_before_its_step(strike):
    strike.house("sequence", "strict")
    strike.claim("Alpha")
    tap_next(strike)
    assert "out of turn" in strike.refused("/freespace fire target:Virgo range:1", by=PLAYER)


@pytest.mark.parametrize(("way", "lost"), [("when drained", 10 - 2 - 2), ("never", 10 - 2)])
def test_shields_are_boosted_by_habit(strike, way, lost):
    strike["Alpha"].craft[0].shield_lost = 10
    strike.do(f"/habit unit:Alpha about:shield boosts way:{way}")
    strike.next()
    assert (strike["Alpha"].craft[0].shield_lost, due(strike).phase) == (lost, STEPS[1])


@pytest.mark.parametrize(("way", "levels"), [("when threatened", 6), ("never", 0)])
def test_a_flight_with_nothing_to_lose_jinks_away_from_missiles(strike, way, levels):
    strike.do(f"/habit unit:Alpha about:jinking way:{way}")
    strike.next()
    strike.do("/freespace launch attacker:Virgo target:Alpha count:2")
    for chance in ("launch", "move"):
        for name in awaited(strike):
            strike.do(Pass.order(name, chance))
    assert strike["Alpha"].jinking == levels


@pytest.mark.parametrize(
    ("way", "used"), [("against bombs", 0), ("against missiles too", 2), ("never", 0)]
)
def test_a_ship_meets_ordinary_missiles_only_if_told_to(strike, way, used):
    strike.do(f"/habit unit:Lucifer about:interception way:{way}")
    strike.next()
    strike.do("/freespace launch attacker:Alpha target:Lucifer")
    for chance in ("launch", "move"):
        for name in awaited(strike):
            strike.do(Pass.order(name, chance))
    assert strike["Alpha"].ballistics == []
    assert sum(weapon.recharging for weapon in strike["Lucifer"].weapons) == used


def test_a_hidden_flight_is_never_due_and_its_missiles_wait_for_the_gm(strike):
    strike.add("Dragon", "Wraith", side="Shivans", hidden=True)
    tap_next(strike)
    before = due(strike).keys
    strike.do("/freespace launch attacker:Wraith target:Lucifer hidden:True")
    strike.do("/freespace fire attacker:Wraith target:Beta hidden:True dice:20 20 20 20")
    assert due(strike).keys == before
    play_until(strike, "")
    assert len(strike["Wraith"].ballistics) == 4


def test_at_a_table_that_types_a_launch_moves_the_turn_on_to_its_step(fight):
    fight.start("bomber-strike")
    fight.next()
    fight.do("/freespace launch attacker:Virgo target:Alpha range:3")
    assert fight.encounter.freespace.step == TurnStep.LAUNCH


def test_a_flight_is_offered_its_whole_jinking_and_half_of_it(fight):
    fight.start("bomber-strike")
    fight.do("/unit edit unit:Alpha field:jink-limit value:5")
    assert [*Jink.variants(fight.scene, fight["Alpha"])] == [{"levels": 5}, {"levels": 3}]


def test_no_die_picks_the_last_craft_of_a_flight(fight):
    fight.start("bomber-strike")
    for number in (1, 2, 3):
        fight.do(f"/freespace hit target:Alpha damage:99 system:craft {number}")
    assert random_craft(fight.scene, fight["Alpha"]) == (4, None)
