"""Reading a plan, and sight, ways, shots and grenades on it."""

from fractions import Fraction
from itertools import pairwise, product
from random import Random

import pytest

from rules.games.firefight.bursts import BurstFired
from rules.games.firefight.gas import GasBreathed
from rules.games.firefight.grenade_aiming import Lobbed
from rules.games.firefight.grenade_blasts import GrenadeBlasted, WentOff
from rules.games.firefight.grenade_throwing import ThrowGrenade
from rules.games.firefight.gunfire import Fire
from rules.games.firefight.walking import LayDeck, Walked
from rules.map.moving import MoveUnits
from rules.rulebook import REFEREE
from rules.state.deck_text import READY, read_deck, written
from rules.turns.calls import call_of
from tests.support.fight import PLAYER, RIVAL, Fight

PLAN = """
Airlock: exit        | Floor              | Crates: half cover | Lift: exit
Office: room, closed | Gantry: most cover | -                  | Vault: room, locked, cramped
"""


def bay(seed=1, zack="Airlock", thug="Crates", plan=PLAN):
    fight = Fight(seed)
    fight.do("/character add name:Zack side:Law endurance:20 initiative:20 grenades:unlimited")
    fight.do("/character add name:Thug side:Gang endurance:20")
    fight.do(LayDeck.order(plan))
    fight.do(f"/place unit:Zack at:{zack}")
    fight.do(f"/place unit:Thug at:{thug}")
    fight.claim("Zack")
    fight.claim("Thug", RIVAL)
    return fight


def place_of(fight, name):
    return fight.encounter.map.name_of(fight[name].position.point)


def difficulty(fight, options=""):
    return (
        fight.do(f"/fire target:Thug dice:1 6{options}", PLAYER)
        .one(BurstFired)
        .burst.difficulties[0]
    )


def offers(fight):
    return [
        offer.prospect.title for offer in call_of(fight.scene).lines[0].offers if offer.prospect
    ]


def random_plan(source):
    kinds = ["-", "P", "P", "P: half cover", "P: room", "P: closed", "P: locked", "P: exit"]
    rows = [source.choices(kinds, k=source.randint(1, 8)) for _ in range(source.randint(1, 7))]
    return " / ".join(" | ".join(row) for row in [["Airlock", "Crates"], *rows])


@pytest.mark.parametrize(
    "typed",
    [
        PLAN,
        "cargo BAY",
        f"```{PLAN}```".replace("\n", "\r\n"),
        "|Airlock:EXIT|Floor|Crates : Half|Lift: exit|/Office:shut|Gantry:most  cover|—|"
        "Vault: locked and cramped",
    ],
)
def test_a_plan_is_read_as_people_type_it(typed):
    assert read_deck(typed) == read_deck(READY["cargo bay"])


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("A | B / C | D: lava", "Row 2, place 2: D cannot be “lava”"),
        ("A | | B", "Row 1, place 2: it has no name"),
        ("A: half cover, full cover", "two kinds of cover"),
        ("A: open, locked", "two kinds of door"),
        ("Out | Hall", "where an exit leads"),
        ("- | -", "no place"),
        ("|".join("ABCDEFGHI"), "Row 1 has 9 places"),
        ("/".join("ABCDEFGHI"), "8 rows at most"),
        ("A | " + "B" * 99, "Row 1, place 2"),
    ],
)
def test_one_that_cannot_be_read_changes_nothing(typed, cause):
    fight = bay()
    before = fight.encounter.copied()
    assert cause in fight.refused(LayDeck.order(typed))
    assert fight.encounter == before


def test_people_keep_their_places_when_the_plan_changes_or_go_to_the_nearest():
    fight = bay()
    fight.do(LayDeck.order("Hall | Airlock"))
    assert (place_of(fight, "Zack"), place_of(fight, "Thug")) == ("Airlock", "Airlock")


@pytest.mark.parametrize(
    ("zack", "weapon", "needs"),
    [("Airlock", "EF-7", 11), ("Airlock", "Tromo", 9), ("Crates", "EF-7", 7)],
)
def test_the_difficulty_of_a_shot_at_the_crates(zack, weapon, needs):
    assert difficulty(bay(zack=zack), f" weapon:{weapon}") == needs


def test_cover_is_one_level_worse_in_a_crossfire():
    fight = bay(zack="Floor")
    fight.next()
    assert [difficulty(fight), difficulty(fight)] == [9, 9]
    fight.do("/place unit:Zack at:Lift")
    assert difficulty(fight) == 7
    fight.next()
    assert difficulty(fight) == 9


def test_sight_from_the_gantry():
    near, far = (bay(zack="Gantry", thug=place) for place in ("Crates", "Lift"))
    sight = near.encounter.map.sight(near["Zack"], near["Thug"])
    assert (sight.length, sight.obstacle) == (2, None)
    assert "cannot see Thug" in far.refused("/fire target:Thug", PLAYER)


def test_the_office_is_out_of_sight_until_its_door_opens():
    fight = bay(thug="Office")
    assert "the door of Office" in fight.refused("/fire target:Thug", PLAYER)
    fight.do("/door place:Office state:open", PLAYER)
    assert difficulty(fight) == 7


def test_a_throw_that_misses_lands_on_the_floor_or_in_the_lift():
    throw = "/grenade type:dummy at:Crates dice:2 5"
    lobs = [bay(seed).do(throw, PLAYER).one(Lobbed) for seed in range(12)]
    assert {(lob.task.result, lob.task.difficulty) for lob in lobs} == {(6, 7)}
    assert {lob.lands_at for lob in lobs} == {"Floor", "Lift"}


@pytest.mark.parametrize(("kind", "clear"), [("frag", Fraction(21, 36)), ("concussion", 1)])
def test_the_chance_to_dive_clear(kind, clear):
    caught = 0
    for dice in product(range(1, 7), repeat=2):
        fight = bay()
        fight.do(f"/grenade type:{kind} at:Crates dice:6 1", PLAYER)
        fight.do("/dodge to:Lift", RIVAL)
        typed = "{} {}".format(*dice) if kind == "frag" else None
        is_caught = bool(fight.do("/detonate", dice=typed).all(GrenadeBlasted))
        assert place_of(fight, "Thug") == ("Crates" if is_caught else "Lift")
        caught += is_caught
    assert 1 - Fraction(caught, 36) == clear


def test_a_run_stops_at_an_enemy_and_ends_in_the_open():
    fight = bay(zack="Gantry")
    fight.next()
    assert fight.do("/move to:Lift", PLAYER).one(Walked).stopped
    assert (place_of(fight, "Zack"), fight["Zack"].cover, fight.awaited) == (
        "Crates",
        "none",
        ["Thug"],
    )


def test_a_step_takes_the_best_cover_and_leaves_the_action():
    fight = bay(zack="Floor")
    fight.next()
    fight.do("/move to:Gantry", PLAYER)
    assert (fight["Zack"].cover, fight.awaited) == ("most", ["Zack"])
    assert all(title.startswith("Stay") for title in offers(fight))


def test_a_locked_door_takes_an_action_and_a_check_and_an_exit_a_step():
    fight = bay(zack="Lift", thug="Airlock")
    assert "locked door" in fight.refused("/move to:Vault", PLAYER)
    for dice, door in ("1 6", "locked"), ("6 1", "open"):
        fight.do(f"/door place:Vault state:open dice:{dice}", PLAYER)
        assert f"Vault: room, {door}" in written(fight.encounter.map.deck)
    fight.do("/move to:out", PLAYER)
    assert fight["Zack"].out == "gone"


@pytest.mark.parametrize("line", ["/strike target:Thug", "/aid target:Thug ability:7"])
def test_blows_and_aid_need_the_same_place(line):
    fight = bay()
    fight.do("/unit damage unit:Thug amount:9 system:legs")
    assert "must be there too" in fight.refused(line, PLAYER)
    fight.do("/place unit:Zack at:Crates")
    assert fight.do(line, PLAYER)


def test_gas_stays_where_it_is_and_whoever_enters_checks():
    fight = bay()
    fight.do("/grenade type:stun gas at:Floor rounds:3 now:True")
    assert fight.do("/move to:Floor", PLAYER).one(GasBreathed)
    assert fight.next().one(GasBreathed)
    fight.do("/move to:Gantry", PLAYER)
    assert not fight.next().all(GasBreathed)


def test_someone_with_no_way_out_is_not_asked_and_a_cramped_place_is_enclosed():
    fight = bay(thug="Vault")
    fight.next()
    fight.do("/grenade type:concussion at:Vault")
    assert "no way out" in fight.refused("/dodge", RIVAL)
    assert fight.do("/detonate").one(GrenadeBlasted).hit.damage == 14


@pytest.mark.parametrize(("kind", "caught"), [("frag", False), ("stun gas", True)])
def test_good_cover_stops_a_blast_but_not_gas(kind, caught):
    fight = bay(thug="Gantry")
    fight.do(f"/grenade type:{kind} at:Gantry")
    fight.do("/dodge to:Gantry", RIVAL)
    assert bool(fight.do("/detonate").all(GrenadeBlasted)) == caught


def test_after_one_dummy_the_default_is_to_stay_put():
    fight, defaults = bay(), []
    for _ in range(2):
        fight.next()
        fight.do("/grenade type:dummy at:Crates dice:6 1", PLAYER)
        defaults.append(call_of(fight.scene).lines[0].offers[0].move.choice)
    assert defaults == ["dodge", "stay"]


def test_only_grenades_that_were_given_are_offered():
    fight = bay()
    for grenades, offered in ("2 dummy", True), ("none", False), ("unlimited", True):
        fight.do(f"/character arm unit:Zack grenades:{grenades}")
        assert any(ThrowGrenade.offers(fight.scene, fight["Zack"])) == offered
    assert not any(ThrowGrenade.offers(fight.scene, fight["Thug"]))
    fight.do("/grenade type:dummy at:Floor dice:6 1", RIVAL)
    assert "(not counted)" in fight.text
    fight.house("sequence", "strict")
    assert "has no dummy grenade" in fight.refused("/grenade type:dummy at:Floor", RIVAL)


def test_no_suggested_burst_is_longer_than_the_rate_and_two():
    fight = bay()
    fight.do("/character arm unit:Zack weapon:RF16")
    shots = [offer.move.shots for offer in Fire.offers(fight.scene, fight["Zack"])]
    assert max(shots) <= fight["Zack"].sheet.weapon.rate + 2


def test_one_tap_moves_and_fires():
    fight = bay()
    fight.do("/character arm unit:Zack grenades:none")
    fight.next()
    offer = call_of(fight.scene).lines[0].offers[0]
    events = fight.do(offer.order, PLAYER)
    assert offer.prospect.title.startswith(events.one(Walked).place)
    assert events.one(BurstFired)


@pytest.mark.parametrize("plan", [True, False])
def test_someone_who_flees_gets_away(plan):
    fight = bay(thug="Floor")
    if not plan:
        fight.do("/encounter movement movement:none")
    fight.do("/standing orders:flee", PLAYER)
    fight.next()
    fight.next()
    assert fight["Zack"].out == "gone"


def test_an_advance_is_followed_unasked_until_there_is_someone_to_shoot_at():
    fight = bay(plan="Airlock | A | B | C / - | - | - | D / - | Crates | E | F")
    fight.do("/standing orders:advance on target:Thug", PLAYER)
    for _ in range(3):
        fight.next()
    assert (place_of(fight, "Zack"), fight.awaited[0]) == ("E", "Zack")


@pytest.mark.parametrize(
    ("order", "word"), [("hold this place", "Stay"), ("take them alive", "strike")]
)
def test_the_offers_follow_a_standing_order(order, word):
    fight = bay(zack="Floor")
    fight.do("/character arm unit:Zack grenades:none")
    fight.do(f"/standing orders:{order}", PLAYER)
    fight.next()
    assert word in offers(fight)[0]


@pytest.mark.parametrize("seed", range(8))
def test_sight_is_mutual_and_a_plan_survives_being_written(seed):
    deck = read_deck(random_plan(Random(seed)))
    assert read_deck(written(deck)) == deck
    for one, other in product(deck.places, repeat=2):
        assert bool(deck.obstacle(one, other)) == bool(deck.obstacle(other, one))


@pytest.mark.parametrize("seed", range(8))
def test_nobody_passes_through_a_wall_or_a_locked_door(seed):
    source = Random(seed)
    fight, walks = bay(seed, plan=random_plan(source)), 0
    for _ in range(12):
        who, deck = fight[source.choice(["Zack", "Thug"])], fight.encounter.map.deck
        moves = [o for o in REFEREE.offers(fight.scene, who) if o.move.verb == "door"]
        moves += [o for to in deck.by_name for o in MoveUnits.offer_of(fight.scene, who, to=to)]
        for walked in fight.do(source.choice(moves).order).all(Walked) if moves else ():
            cells = [(int(point.x), int(-point.y)) for point in walked.path]
            assert len(cells) <= 4
            for (a, b), (c, d) in pairwise(cells):
                assert abs(a - c) + abs(b - d) == 1
                assert "locked" not in (deck.rows[b][a].door, deck.rows[d][c].door)
            walks += 1
    assert walks


@pytest.mark.parametrize("seed", range(8))
def test_a_dummy_and_a_live_grenade_look_alike_until_they_go_off(seed):
    def seen(kind):
        source = Random(seed)
        fight = bay(seed, plan=random_plan(source))
        fight.do(f"/character arm unit:Zack grenades:{kind}")
        fight.next()
        before = offers(fight)
        fight.do(f"/grenade type:{kind} at:Crates", PLAYER)
        told = [type(e) for e, audience in fight.outcome.disclosure.told if audience == "table"]
        asked = [offer.order for line in call_of(fight.scene).lines for offer in line.offers]
        assert told
        return before, told, asked, fight.encounter.view(gm=False), fight.board()

    dummy = seen("dummy")
    assert all(seen(kind) == dummy for kind in ("frag", "concussion", "stun gas"))


def test_features_need_no_commas_and_a_bare_name_is_a_ready_plans():
    assert read_deck("A: room closed half cover exit") == read_deck("A: closed, half cover, exit")
    assert read_deck("ship bridge") == read_deck("bridge")
    assert "no ready plan" in bay().refused(LayDeck.order("brige"))
    assert "colon" in bay().refused(LayDeck.order("A, half cover | B"))


def test_a_players_view_does_not_show_who_has_no_grenades():
    fight = bay()
    fight.do("/character arm unit:Thug grenades:none")
    assert [who.grenades for who in fight.encounter.view(gm=False).units] == [None, None]
    assert "unlimited" in fight.do("/unit show", PLAYER)[0].unit.grenades


def test_a_shot_says_what_made_it_hard():
    fight = bay()
    difficulty(fight)
    assert "against 11 (cover, range)" in fight.text


def test_a_typed_ruling_on_an_enclosed_space_beats_the_plan():
    fight = bay(plan="Airlock | Crates: cramped")
    for typed, expected in ("", True), (" enclosed:False", False):
        thrown = fight.do(f"/grenade type:concussion at:Crates now:True{typed}")
        assert thrown.one(WentOff).payload.enclosed is expected
