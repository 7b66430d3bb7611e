"""The house wound table: severity, stun checks, Fortune, dying, first aid and their odds."""

from fractions import Fraction

import pytest

from rules.engine.chances import Chances
from rules.engine.decisions import Asked
from rules.files.homebrew import read_homebrew
from rules.files.upload import Upload
from rules.games.firefight.bursts import BurstFired
from rules.games.firefight.wounds import Suffered, inflict, suffer
from rules.state.catalogue import Catalogue
from rules.state.firefight.wounds import Hit
from rules.turns.calls import call_of
from tests.support.every_roll import every_roll
from tests.support.fight import GM, PLAYER, order_of, read_command

TO_DROP = "to drop (house table)"


@pytest.fixture
def ward(fight, person):
    person("Zack", medical=7)
    person("Mark")
    fight.claim("Zack")
    return fight


def hit(fight, damage, location, dice="6 1", who="Mark"):
    order = order_of(*read_command(f"/unit damage unit:{who} amount:{damage} system:{location}"))
    return fight.do(order, dice=dice)


def edit(fight, who, **figures):
    for field, value in figures.items():
        fight.do(f"/unit edit unit:{who} field:{field} value:{value}")


def wounds(who):
    return [hit.wound and hit.wound.name for hit in who.hits]


@pytest.mark.parametrize(
    ("damage", "location", "wound"),
    [
        (14, "head", "mortal"),
        (14, "chest", "severe"),
        (14, "legs", "serious"),
        (7, "firing hand", "light"),
        *((n, "abdomen", "graze") for n in (1, 3)),
        *((n, "abdomen", "light") for n in (4, 8)),
        *((n, "abdomen", "serious") for n in (9, 12)),
        *((n, "abdomen", "severe") for n in (13, 16)),
        (17, "abdomen", "mortal"),
    ],
)
def test_the_bands(ward, damage, location, wound):
    hit(ward, damage, location)
    assert wounds(ward["Mark"]) == [wound]
    assert "house table" in ward.text


def test_two_hits_through_a_jacket(ward):
    edit(ward, "Mark", armour=4)
    first = hit(ward, 14, "chest", "3 3").one(Suffered)
    assert (first.hit.severity, first.hit.wound.name, first.impairment) == (11, "serious", 2)
    assert (first.check.result, first.check.difficulty, ward["Mark"].unable) == (5, 5, None)
    second = hit(ward, 10, "abdomen", "4 3").one(Suffered)
    assert (second.hit.severity, second.hit.wound.name, second.impairment) == (6, "light", 3)
    assert (second.check.result, second.check.difficulty, ward["Mark"].unable) == (4, 3, None)


def test_toughness_counts_everywhere_and_armour_on_the_trunk_alone(ward):
    edit(ward, "Mark", armour=4, toughness=1, endurance=20)
    for location in ("head", "chest", "abdomen", "left arm"):
        hit(ward, 10, location)
    assert [hit.severity for hit in ward["Mark"].hits] == [12, 6, 5, 6]


def test_a_failed_stun_check_is_unconsciousness(ward):
    hit(ward, 14, "legs", "2 3")
    assert ward["Mark"].unable == "unconscious"


def test_impairment_equal_to_endurance_is_down_with_no_check(ward):
    hit(ward, 14, "chest")
    last = hit(ward, 14, "legs").one(Suffered)
    assert (last.check, ward["Mark"].out) == (None, "down")


def test_stun_dice_follow_the_locations_hit_by_hit(ward):
    events = ward.do("/fire target:Mark shots:2 difficulty:5 dice:3 3 3 3 6 4 6 1 2 2", PLAYER)
    checks = [(e.hit.location, e.check.plus, e.check.minus) for e in events.all(Suffered)]
    assert checks == [("legs", 6, 1), ("right arm", 2, 2)]


def test_only_an_aimed_critical_is_more_severe(ward):
    edit(ward, "Mark", endurance=20)
    ward.do("/fire target:Mark difficulty:3 dice:3 3 6", PLAYER)
    ward.do("/fire target:Mark mode:saturation shots:2 difficulty:3 dice:3 3 6 4", PLAYER)
    assert [hit.severity for hit in ward["Mark"].hits] == [14, 9, 9]


def test_impairment_comes_off_every_other_check(ward):
    hit(ward, 14, "legs", who="Zack")
    assert ward.do("/fire shots:1", PLAYER).one(BurstFired).burst.score == 9 - 2
    for command, working in [
        ("/check skill:ranged dice:3 3", "7 + 0"),
        ("/strike target:Mark dice:3 3 3 3", "5 + 0"),
        ("/grenade type:dummy rush:True dice:3 3", "7 + 0"),
        ("/aid dice:3 3", "5 + 0"),
        ("/stun-check dice:3 3", "3 against 5"),
    ]:
        ward.do(command, PLAYER)
        assert working in ward.text


@pytest.mark.parametrize(
    ("damage", "chance"), [(14, Fraction(133, 216)), (10, Fraction(37, 108)), (6, Fraction(1, 8))]
)
def test_the_chance_that_one_hit_drops_an_unhurt_endurance_5(ward, damage, chance):
    edit(ward, "Zack", **{"weapon.damage": damage})
    sure_hit = "/fire target:Mark shooter:Zack mode:saturation shots:1 ability:30"
    assert ward.do(sure_hit, odds=True).one(Chances).chances[TO_DROP] == chance


@pytest.mark.parametrize(
    ("command", "figures"),
    [
        ("/fire target:Mark shooter:Zack difficulty:14", {"armour": 4}),
        ("/fire target:Mark shooter:Zack difficulty:9", {"toughness": 14}),
        ("/grenade type:concussion targets:Mark now:True", {"armour": 4}),
    ],
    ids=["one roll hits", "only a critical wounds", "a blast"],
)
def test_the_chance_to_drop_is_a_count_of_every_roll(ward, command, figures):
    """Each hit that wounds has 216 ways to go on, so there are few of those."""
    hit(ward, 5, "abdomen")
    edit(ward, "Mark", **figures)
    ward.house("critical-margin", 5)
    order = order_of(*read_command(command))
    stated = ward.do(order, odds=True).one(Chances).chances[TO_DROP]
    ends = every_roll(ward, order)
    assert 0 < stated == sum(chance for chance, _, after in ends if after.units[1].unable)


def test_the_chance_to_drop_with_two_hits(ward):
    """Two hits of 12 on Endurance 4. Any two wounds of 2 or more are down, with no check."""
    edit(ward, "Mark", endurance=4)
    for mode in ("aimed", "saturation"):
        sure_hits = f"/fire target:Mark shooter:Zack mode:{mode} shots:2 ability:30"
        assert ward.do(sure_hits, odds=True).one(Chances).chances[TO_DROP] == 1
    edit(ward, "Mark", endurance=6, toughness=9)
    # Severities are 6, 4, 3, 0, 0, 0. Only the head and chest are checked, at Easy.
    first, second = Fraction(3, 36), Fraction(6, 36)
    both, one = 1 - (1 - first) * (1 - second), first
    assert ward.do(sure_hits, odds=True).one(Chances).chances[TO_DROP] == (2 * both + 16 * one) / 30


@pytest.mark.parametrize(
    ("location", "default", "fortune"), [("head", "severe", 0), ("chest", "severe", 1)]
)
def test_fortune_is_spent_by_default_only_on_a_mortal_wound(ward, location, default, fortune):
    edit(ward, "Zack", fortune=1)
    assert hit(ward, 14, location, None, "Zack").one(Asked)
    assert ward["Zack"].unable is None
    ward.next(dice="6 1")
    assert (wounds(ward["Zack"]), ward["Zack"].fortune) == ([default], fortune)
    assert ward["Zack"].unable is None


def test_fortune_comes_before_the_check_and_later_hits_wait_for_it(ward):
    edit(ward, "Zack", fortune=1)
    hit(ward, 14, "chest", None, "Zack")
    assert not hit(ward, 5, "abdomen", None, "Zack").all(Suffered)
    first, second = ward.do("/decide choice:Spend Fortune dice:3 3 3 3", PLAYER).all(Suffered)
    assert (first.hit.wound.name, first.check.difficulty) == ("serious", 5)
    assert (second.check.ability, ward["Zack"].fortune) == (5 - 2, 0)


def test_nobody_is_asked_about_a_lesser_wound_or_a_healed_one(ward):
    edit(ward, "Zack", fortune=1)
    assert not hit(ward, 14, "legs", who="Zack").all(Asked)
    hit(ward, 14, "head", None, "Zack")
    ward.do("/unit repair unit:Zack")
    assert ward.encounter.decisions == []


@pytest.mark.parametrize(("choice", "out"), [("Dies", "dead"), ("Lives", "down")])
def test_the_gm_is_asked_ten_minutes_after_a_mortal_wound(ward, choice, out):
    hit(ward, 14, "head", who="Zack")
    assert not ward.next(minutes=9).all(Asked)
    assert ward.next(minutes=1).one(Asked).question.for_the_gm
    assert "Only the GM" in ward.refused(f"/decide choice:{choice}", PLAYER)
    ward.do(f"/decide choice:{choice}")
    assert not ward.next(minutes=30).all(Asked)
    assert ward["Zack"].out == out


@pytest.mark.parametrize(
    ("damage", "difficulty", "lighter"),
    [(4, 5, "graze"), (9, 7, "light"), (13, 9, "serious"), (17, 11, "severe")],
)
def test_aid_makes_a_wound_one_step_lighter(ward, damage, difficulty, lighter):
    hit(ward, damage, "abdomen", "1 6")
    assert ward["Mark"].unable
    ward.do(f"/aid target:Mark ability:{difficulty} dice:3 3", PLAYER)
    assert f"against {difficulty}" in ward.text
    assert (wounds(ward["Mark"]), ward["Mark"].unable) == ([lighter], None)
    assert not ward.next(minutes=10).all(Asked)


def test_aid_is_tried_once_a_wound_and_on_the_worst_first(ward):
    edit(ward, "Mark", endurance=4)
    for damage in (4, 4, 13):
        hit(ward, damage, "abdomen")
    ward.do("/aid target:Mark dice:6 1", PLAYER)
    assert (wounds(ward["Mark"]), ward["Mark"].out) == (["light", "light", "serious"], "down")
    ward.do("/aid target:Mark dice:1 6", PLAYER)
    ward.do("/aid target:Mark dice:6 1", PLAYER)
    assert (wounds(ward["Mark"]), ward["Mark"].out) == (["light", "graze", "serious"], None)
    assert "only one try" in ward.refused("/aid target:Mark", PLAYER)
    assert "no wound" in ward.refused("/aid", PLAYER)


def test_aid_needs_an_ability(ward):
    hit(ward, 9, "abdomen")
    assert "no Medical ability" in ward.refused("/aid unit:Mark")


def test_a_burn_adds_to_its_one_wound_and_is_checked_when_that_worsens(ward):
    ward.do("/grenade type:incendiary targets:Mark now:True dice:3 6 1")
    assert not ward.next(minutes=2).all(Suffered)
    worse = ward.next(minutes=1, dice="6 1").one(Suffered)
    assert (worse.hit.damage, worse.check.ability, wounds(ward["Mark"])) == (9, 5, ["serious"])


def test_a_repair_lightens_a_wound_and_lifts_its_victim(ward):
    hit(ward, 14, "head")
    ward.do("/unit repair unit:Mark amount:5")
    assert (wounds(ward["Mark"]), ward["Mark"].out) == (["serious"], None)


@pytest.mark.parametrize(("place", "wound", "out"), [(0, "mortal", "down"), (1, None, None)])
def test_a_recorded_hit_is_the_gms_to_look_up_or_let_pass(ward, place, wound, out):
    ward.house("wounds", "record")
    ward.next()
    assert not hit(ward, 14, "head", None, "Zack").all(Suffered)
    (line,) = call_of(ward.scene).lines
    assert line.owner == GM
    ward.do(line.offers[place].order)
    assert (wounds(ward["Zack"]), ward["Zack"].out) == ([wound], out)
    assert not call_of(ward.scene).lines


def test_the_gm_is_not_called_to_rule_on_a_scratch(ward):
    ward.house("wounds", "record")
    ward.next()
    hit(ward, 1, "legs", None, "Zack")
    assert not ward["Zack"].awaiting("ruling")


def test_no_clock_runs_on_a_mortal_wound_that_fortune_may_yet_lessen(ward):
    edit(ward, "Zack", fortune=1)
    hit(ward, 14, "head", None, "Zack")
    assert ward["Zack"].minutes_to_live == 0


def test_a_recorded_hit_holds_up_no_table_that_plays_on(ward):
    ward.house("wounds", "record")
    ward.next()
    hit(ward, 14, "head", None)
    ward.do("/act", PLAYER)
    assert (call_of(ward.scene).lines, ward["Mark"].unable) == ((), None)


def test_homebrew_replaces_the_bands_and_shifts(ward):
    ours = b"""
[[types]]
kind = "wound-table"
name = "Core book"
head = 10
bands = [{ name = "scratch" }, { name = "nasty", least = 12, impairment = 4, aid = 3 }]
"""
    library = read_homebrew(Upload.of("wounds.toml", ours)).library
    ward.scene.catalogue = Catalogue(lambda: [library])
    hit(ward, 2, "head")
    assert "nasty wound** (this server's table)" in ward.text
    assert ward["Mark"].impairment == 4


@pytest.mark.parametrize(
    ("line", "stands"),
    [
        ("/unit edit unit:Mark field:note value:A spy", True),
        ("/unit repair unit:Mark amount:1", True),
        ("/unit edit unit:Mark field:unconscious value:no", False),
    ],
)
def test_a_knockout_is_credited_for_as_long_as_it_lasts(ward, line, stands):
    ward.do("/fire shooter:Zack target:Mark ability:8 dice:3 3 5 1 6")
    assert ward["Mark"].unable == "unconscious"
    ward.do(line)
    assert (ward["Mark"].killer == ward["Zack"].id) is stands


def test_a_wound_that_waited_on_fortune_is_credited_to_whoever_dealt_it(fight):
    for name, side in (("Ann", "A"), ("Bob", "A"), ("Cal", "B")):
        fight.add("Person", name, side=side)
    cal = fight["Cal"]
    cal.harm, cal.fortune = {fight["Ann"].id: 50}, 1
    inflict(fight.scene, cal, Hit(damage=30, location="chest"), fight["Bob"])
    assert suffer(fight.scene, [cal])
    fight.do(order_of("decide", {"choice": "Take the wound"}))
    assert (fight["Cal"].down, fight["Cal"].killer) == (True, fight["Bob"].id)


def test_healing_an_older_hit_keeps_the_credit_for_one_that_waits_on_fortune(fight):
    for name, side in (("Bob", "A"), ("Cal", "B")):
        fight.add("Person", name, side=side)
    hit(fight, 1, "legs", dice=None, who="Cal")
    cal = fight["Cal"]
    cal.fortune = 1
    inflict(fight.scene, cal, Hit(damage=30, location="chest"), fight["Bob"])
    assert suffer(fight.scene, [cal])
    fight.do("/unit repair unit:Cal system:legs")
    fight.do(order_of("decide", {"choice": "Take the wound"}))
    assert (fight["Cal"].down, fight["Cal"].killer) == (True, fight["Bob"].id)
