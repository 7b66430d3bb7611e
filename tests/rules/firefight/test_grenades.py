import pytest

from rules.games.firefight.attack_builder import AttackDraft
from rules.games.firefight.conditions import ChangeCondition
from rules.games.firefight.gas import GasBreathed, GasCleared, StunCheck
from rules.games.firefight.grenade_blasts import Detonate, GrenadeBlasted
from rules.games.firefight.grenade_dodging import AllChose, Dodge
from rules.games.firefight.grenade_landing import GrenadeLanded
from rules.games.firefight.grenade_throwing import PrepGrenade, ThrowGrenade
from rules.games.firefight.gunfire import Fire
from rules.games.shared.units import EditUnits, RemoveUnits
from rules.turns.goes import TURN_ORDER
from tests.support.fight import GM, PLAYER, RIVAL


@pytest.fixture
def room(fight, person):
    person("Zack", ability=9)
    person("Lou")
    person("Mark", count=2)
    fight.claim("Zack")
    fight.claim("Lou", RIVAL)
    return fight


def blast(fight, type, targets="Mark 1", dice=None, **traits):
    return fight.do(ThrowGrenade.order(type, targets, now=True, **traits), dice=dice)


def damage(character):
    return [hit.damage for hit in character.hits]


def lying(fight):
    return fight.encounter.personal.grenades


@pytest.mark.parametrize(
    ("type", "enclosed", "expected"),
    [
        ("concussion", False, [12]),
        ("concussion", True, [14]),
        ("fragmentation", False, [12]),
        ("incendiary", False, [6]),
        ("tear gas", False, [1]),
        ("stun gas", False, []),
        ("flash-bang", False, []),
        ("dummy", False, []),
    ],
)
def test_each_grenade_does_its_damage_to_everyone_near(room, type, enclosed, expected):
    blast(room, type, "Mark", enclosed=enclosed)
    assert damage(room["Mark 1"]) == damage(room["Mark 2"]) == expected


@pytest.mark.parametrize(("wounds", "expected"), [("record", [6, 3]), ("table", [9])])
def test_a_burn_runs_on_minutes_until_it_is_smothered(room, wounds, expected):
    room.house("wounds", wounds)
    room.do(EditUnits.order("Zack", {"endurance": 20}))
    blast(room, "incendiary", "Zack")
    room.next()
    room.next(minutes=3)
    room.do(ChangeCondition.order("smother"), PLAYER)
    room.next(minutes=3)
    assert damage(room["Zack"]) == expected


def test_someone_whom_the_gm_sets_alight_gets_a_burn(fight, person):
    person("Zack")
    fight.do("/condition change:ignite unit:Zack")
    fight.next(minutes=2)
    assert [(hit.damage, hit.burn) for hit in fight["Zack"].hits] == [(2, True)]


def test_a_modifier_is_for_the_checks_of_those_who_are_near(fight, person):
    person("Zack")
    throw = "/grenade type:flash-bang thrower:Zack now:True modifier:2"
    assert "no checks" in fight.refused(throw)
    assert fight.do(f"{throw} targets:Zack")


def test_a_flash_bang_is_one_check_and_its_failure_lasts(room):
    blast(room, "flash-bang", "Mark", dice="2 3 3 3")
    assert room.next().all(GasBreathed) == []
    assert (room["Mark 1"].unconscious, room["Mark 2"].unconscious) == (True, False)


@pytest.mark.parametrize("rounds", [1, 2, 3, 4, 5])
def test_gas_lasts_d5_rounds_counting_the_first(room, rounds):
    blast(room, "stun gas", dice=f"6 1 {rounds}")
    for _ in range(rounds - 1):
        assert room.next(dice="6 1").one(GasBreathed).check.task.success
    last = room.next()
    assert (len(last.all(GasCleared)), last.all(GasBreathed)) == (1, [])


def test_minutes_take_all_of_a_clouds_remaining_checks(room):
    blast(room, "stun gas", dice="6 1", rounds=4)
    assert len(room.next(minutes=1, dice="6 1 6 1 6 1").all(GasBreathed)) == 3
    assert room.encounter.personal.clouds == []


def test_only_those_in_the_cloud_check(room):
    blast(room, "stun gas", "Zack", dice="6 1", rounds=3)
    room.do(ChangeCondition.order("leave gas"), PLAYER)
    room.do(ChangeCondition.order("enter gas"), RIVAL)
    assert room.next().one(GasBreathed).check.plan.character.name == "Lou"


def test_two_clouds_are_told_apart_and_can_be_dispersed(room):
    for _ in range(2):
        blast(room, "stun gas", rounds=3)
    assert "stun gas or stun gas 2" in room.refused(ChangeCondition.order("enter gas"), PLAYER)
    room.do(ChangeCondition.order("enter gas", cloud="stun gas 2"), PLAYER)
    room.do(ChangeCondition.order("disperse gas", cloud="stun gas"))
    (cloud,) = room.encounter.personal.clouds
    assert room["Zack"].id in cloud.inside


def test_weather_makes_only_gas_useless(room):
    blast(room, "tear gas", weather=True)
    assert (room["Mark 1"].hits, room.encounter.personal.clouds) == ([], [])
    assert "makes no gas" in room.refused(ThrowGrenade.order("fragmentation", weather=True))


@pytest.mark.parametrize(
    ("type", "figures", "traits", "difficulty"),
    [
        ("stun gas", {}, {}, 5),
        ("stun gas", {"race": "Narn"}, {"race": "narns"}, 7),
        ("stun gas", {}, {"race": "Narn"}, 3),
        ("stun gas", {"race": "Narn"}, {"race": "Narn", "exclusive": True}, 7),
        ("stun gas", {}, {"race": "Narn", "exclusive": True}, None),
        ("stun gas", {"sealed": True}, {}, None),
        ("stun gas", {"breathes-oxygen": False}, {}, None),
        ("stun gas", {"exposed-eyes": False}, {}, 5),
        ("tear gas", {"breathes-oxygen": False}, {}, 5),
        ("tear gas", {"sealed": True}, {}, None),
        ("tear gas", {"race": "Vorlon"}, {}, None),
        ("tear gas", {"race": "Gaim"}, {}, None),
        ("tear gas", {"exposed-eyes": False}, {}, None),
        ("flash-bang", {"sealed": True}, {}, 5),
    ],
)
def test_race_and_suit_set_the_check(fight, person, type, figures, traits, difficulty):
    person("Subject", **figures)
    result = blast(fight, type, "Subject", **traits).one(GrenadeBlasted)
    assert (result.check and result.check.plan.difficulty) == difficulty
    assert difficulty or fight["Subject"].hits == []


def test_flushed_eyes_see_after_five_minutes(room):
    assert "changes nothing" in room.refused(ChangeCondition.order("flush eyes"), PLAYER)
    blast(room, "tear gas", "Zack", dice="1 6", rounds=1)
    room.next(minutes=9)
    room.do(ChangeCondition.order("flush eyes"), PLAYER)
    room.next(minutes=4)
    assert room["Zack"].blinded
    room.next(minutes=1)
    assert not room["Zack"].blinded


def test_only_the_gm_wakes_someone(room):
    room.do(StunCheck.order(), PLAYER, dice="1 2")
    assert "unconscious" in room.refused(Fire.order("Mark 1"), PLAYER)
    assert "Only the GM" in room.refused(ChangeCondition.order("wake"), PLAYER)
    room.do(ChangeCondition.order("wake", "Zack"))
    assert not room["Zack"].unconscious


def test_the_next_round_sets_it_off_on_all_who_did_not_dodge(room):
    room.do(ThrowGrenade.order("fragmentation", "Zack, Lou, Mark"))
    room.do(Dodge.order(), PLAYER)
    room.do(Dodge.order("Mark 2", choice="dodge"))
    assert all(not unit.hits for unit in room.encounter.units)
    room.next()
    assert [unit.name for unit in room.encounter.units if unit.hits] == ["Lou", "Mark 1"]


def test_the_gms_dodge_answers_only_for_those_with_no_player(room):
    room.do(ThrowGrenade.order("concussion", "Zack, Mark"))
    assert room.do(Dodge.order()).all(AllChose) == []
    assert list(lying(room)[0].near.values()) == ["undecided", "dodge", "dodge"]
    assert room.do(Dodge.order(choice="stay"), PLAYER).one(AllChose)


def test_the_gm_judges_dodges_and_corrects_the_list(room):
    room.do(ThrowGrenade.order("concussion", "Zack, Mark 1"))
    assert "not near" in room.refused(Dodge.order("Lou", choice="stay"), RIVAL)
    assert "not yours" in room.refused(Dodge.order("Zack", choice="stay"), RIVAL)
    assert "Only the GM" in room.refused(Dodge.order(choice="clear"), PLAYER)
    room.do(Dodge.order("Zack", choice="caught"))
    assert "Only the GM" in room.refused(Dodge.order(), PLAYER)
    room.do(Dodge.order("Mark 1", choice="clear"))
    room.do(Dodge.order("Lou", choice="stay"))
    assert "Only the GM" in room.refused(Detonate.order(), PLAYER)
    room.do(Detonate.order(enclosed=True))
    assert [damage(unit) for unit in room.encounter.units] == [[14], [14], [], []]


def test_a_player_cannot_take_the_gms_rulings_or_anothers_dodge(room):
    assert "Only the GM" in room.refused(ThrowGrenade.order("stun gas", rounds=5), PLAYER)
    assert "chance to dodge" in room.refused(
        ThrowGrenade.order("concussion", "Lou", now=True), PLAYER
    )
    room.do(ThrowGrenade.order("concussion", "Mark 1", now=True), PLAYER)
    assert room["Mark 1"].hits == [], "the GM's character dodges"
    room["Mark 1"].cornered = True
    room.do(ThrowGrenade.order("concussion", "Mark 1", now=True), PLAYER)
    assert room["Mark 1"].harm == {room["Zack"].id: 12}


def test_removing_the_thrower_and_a_victim_leaves_the_grenade_whole(room):
    room.do(ThrowGrenade.order("concussion", "Mark"), PLAYER)
    room.do(RemoveUnits.order("Zack, Mark 1"))
    assert room.next().one(GrenadeBlasted).character.name == "Mark 2"


@pytest.mark.parametrize(
    ("bandoleer", "option", "rounds"),
    [(True, "off", 1), (False, "off", 2), (True, "on", 2), (False, "on", 3)],
)
def test_fetching_and_preparing_each_take_a_round(room, bandoleer, option, rounds):
    room.house("grenade-prep", option)
    room.house("sequence", "strict")
    room["Zack"].bandoleer, room["Zack"].grenades = bandoleer, "unlimited"
    throw = ThrowGrenade.order("dummy")
    for _ in range(2):
        for _ in range(rounds - 1):
            room.next()
            assert "/prep" in room.refused(throw, PLAYER)
            room.do(PrepGrenade.order(), PLAYER)
            assert room.refused(throw, PLAYER)
        room.next()
        assert "has a grenade ready" in room.refused(PrepGrenade.order(), PLAYER)
        assert room.do(throw, PLAYER).one(GrenadeLanded)


@pytest.mark.parametrize(
    ("dice", "difficulty", "near"),
    [
        ("3 3", None, ["Mark 1"]),
        ("3 4", None, None),
        ("4 3", "Difficult", None),
        ("1 1", None, ["Zack"]),
        ("1 1", "Difficult", ["Zack"]),
    ],
)
def test_a_rushed_grenade_is_armed_unarmed_or_dropped(room, dice, difficulty, near):
    room.house("grenade-prep", "on")
    room.next()
    room.do(
        ThrowGrenade.order("concussion", "Mark 1", rush=True, difficulty=difficulty),
        PLAYER,
        dice=dice,
    )
    assert [list(found.near) for found in lying(room)] == ([[room[near[0]].id]] if near else [])


def test_a_rush_does_not_skip_the_fetch(room):
    room["Zack"].bandoleer = False
    room.next()
    assert "in a pack" in room.refused(ThrowGrenade.order("dummy", rush=True), PLAYER)


def test_a_hidden_victim_leaves_no_trace_of_landing_blast_or_gas(room, person):
    person("Spy", hidden=True)
    for order in (
        ThrowGrenade.order("tear gas", "Spy, Mark 1", rounds=3),
        Dodge.order(choice="stay"),
    ):
        room.do(order)
        assert_only_the_gm_hears_of(room, "Spy")
    assert str(room["Spy"].id) not in map(
        str, room.encounter.view(gm=False).personal.grenades[0].near
    )
    room.next(dice="6 1 6 1")
    assert_only_the_gm_hears_of(room, "Spy")
    assert damage(room["Spy"]) == [1]


def assert_only_the_gm_hears_of(fight, name):
    heard = {
        (fight.audience(event), name in [unit.name for unit in event.units])
        for event in fight.outcome.events
    }
    assert {("table", False), ("gm", True)} <= heard
    assert ("table", True) not in heard


def test_hidden_gas_is_in_no_players_view_or_report(room):
    order = ThrowGrenade.order("stun gas", "Mark 1", rounds=2, hidden=True)
    room.do(order, GM, hidden=True, dice="6 1")
    assert room.encounter.view(gm=False).personal.clouds == []
    assert "no gas here" in room.refused(ChangeCondition.order("enter gas"), PLAYER)
    assert room.outcome.disclosure.audience == "gm"
    assert room.next().one(GasBreathed).holds_a_secret
    assert room.next().one(GasCleared).holds_a_secret


def test_gas_that_is_withstood_is_nobodys_knockout(room):
    line = "/grenade thrower:Zack type:stun gas targets:Mark 1 now:True rounds:2"
    room.do(line, dice="6 1 6 1")
    assert (room["Mark 1"].unconscious, room["Mark 1"].killer) == (False, None)


def test_the_call_counts_the_grenades_that_have_landed(room):
    room.next()
    for phase in ("a grenade has landed", "2 grenades have landed"):
        room.do(ThrowGrenade.order("dummy", "Zack"))
        assert TURN_ORDER.due(room.scene).phase == phase


def test_someone_who_hides_drops_out_of_a_throw_in_the_making(room):
    draft = AttackDraft(way="grenade", targets=(room["Mark 1"].id, room["Mark 2"].id))
    room.do("/unit hide unit:Mark 1")
    assert draft.chosen(room.scene) == [room["Mark 2"]]
