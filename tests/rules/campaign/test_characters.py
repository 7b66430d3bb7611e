import pytest

from bot.render.post import tell
from rules.campaign.checks import Push, Pushed
from rules.campaign.sheets import Change, Changes
from rules.games.firefight.setback import SecretChecks
from rules.games.shared.checks import Checked
from rules.games.shared.seating import Claim
from rules.games.shared.units import Shown
from rules.state.campaign import MOST_EACH, MOST_PEOPLE, Party
from rules.state.firefight.wounds import Hit, Wound
from rules.state.fleet.battle import ShipOrders
from tests.support.fight import GM, PLAYER, RIVAL

SERIOUS = Hit(damage=9, location="chest", wound=Wound(name="Serious", impairment=2))


def person(fight, name):
    (found,) = [each for each in fight.scene.party.people.values() if each.name == name]
    return found


def joined(fight, scenario):
    fight.start(scenario)
    fight.do("/join", by=PLAYER)
    fight.do("/join", by=RIVAL)
    return fight


def test_a_pilot_flies_with_their_own_scores_and_name(party):
    joined(party, "raider-ambush")
    ivanova, keffer = party["Ivanova"], party["Keffer"]
    assert (ivanova.sheet.pilot, ivanova.tactics, ivanova.fortune) == (11, 8, 3)
    assert (keffer.sheet.pilot, keffer.tactics, keffer.flight_name) == (9, None, "Alpha")
    party.do("/fortune unit:Alpha 1 reason:luck", by=PLAYER)
    assert person(party, "Ivanova").fortune == 2


def test_on_foot_the_specialty_follows_the_weapon(party):
    joined(party, "corridor-firefight")
    assert party["Ivanova"].sheet.ability == 10
    party.do("/character arm unit:Ivanova weapon:Tromo")
    assert party["Ivanova"].sheet.ability == 8
    assert party.do("/check skill:ranged", by=PLAYER).one(Checked).attempt.ability == 8


def test_a_gms_edit_of_the_unit_holds_until_the_sheet_changes(party):
    joined(party, "raider-ambush").do("/unit edit unit:Ivanova pilot:14")
    assert party.do("/check skill:Piloting", by=PLAYER).one(Checked).attempt.ability == 14
    party.do("/pc edit sheet:Piloting 4", by=PLAYER)
    assert party["Ivanova"].sheet.pilot == 12


def test_wounds_go_with_the_person_into_a_cockpit_and_every_check(party):
    party.scene.party.put(person(party, "Ivanova").but(hits=(SERIOUS,)))
    assert joined(party, "raider-ambush")["Ivanova"].sheet.pilot == 9
    assert party.do("/check skill:Diplomacy", by=PLAYER).one(Checked).attempt.ability == 5
    party.do("/pc rest")
    assert party["Ivanova"].sheet.pilot == 11


def test_a_crew_shares_a_ship_and_a_telepath_brings_their_rating(party):
    party.do("/pc launch craft:Nelson")
    (ship,) = party.encounter.units
    assert ship.sheet.telepaths == (8,)
    for player in (PLAYER, RIVAL):
        party.scene.user = player
        assert party.scene.owns(ship)
    party.do("/fortune reason:a hunch", by=RIVAL)
    assert [person(party, name).fortune for name in ("Ivanova", "Keffer")] == [3, 1]
    party.do("/pc launch craft:Starfury names:Keffer")
    assert (ship.sheet.telepaths, party["Keffer"].fortune) == ((), 1)


def test_any_of_a_crew_reads_its_orders_and_can_take_or_hand_on_its_call(party):
    joined(party, "jump-drill").do("/pc board unit:Agamemnon names:Keffer")
    ship, claims = party["Agamemnon"], party.scene.seats.claims
    written = party.encounter.fleet.orders[ship.id] = ShipOrders(faster=1, a_players=True)
    for user, reads in ((PLAYER, True), (RIVAL, True), (GM, False)):
        party.scene.user = user
        assert (party.scene.view.fleet.orders.get(ship.id) == written) == reads
    assert party.do("/unit show unit:Agamemnon").one(Shown).crew == ("Ivanova", "Keffer")
    assert claims[ship.id] == PLAYER
    party.do("/unit release", by=PLAYER)
    assert party.scene.seats.claims[ship.id] == RIVAL
    party.do(Claim.order(unit="Agamemnon", player=PLAYER, name="Susan"), by=PLAYER)
    assert party.scene.seats.claims[ship.id] == PLAYER


def test_a_fighter_that_is_launched_during_a_turn_rolls_initiative_at_once(party):
    party.start("raider-ambush")
    party.do("/next")
    party.do("/pc launch craft:Starfury names:Keffer")
    assert party["Keffer"].id in [place.unit for place in party.encounter.flying.places]


def test_a_flight_seats_a_character_in_each_of_its_craft(party):
    party.start("fighter-sweep")
    for user in range(50, 56):
        party.do(f"/pc create name:Pilot {user} sheet:Wits 3", by=user)
    for user in (PLAYER, RIVAL, *range(50, 56)):
        party.do("/join", by=user)
    assert [len(party[name].crew) for name in ("Alpha", "Delta")] == [4, 4]
    party.do("/pc create name:Late sheet:Wits 3", by=56)
    assert "No unit is free" in party.refused("/join", by=56)
    assert "room for 4" in party.refused("/pc board unit:Alpha names:Late")


def test_one_who_leaves_a_fighter_gives_it_back_as_it_was(party):
    joined(party, "raider-ambush").do("/pc retire name:Ivanova")
    alpha = party["Alpha 1"]
    assert (alpha.tactics, alpha.fortune, alpha.id in party.scene.seats.claims) == (9, 1, False)


def test_nobody_takes_the_place_of_an_ally_with_a_name(party):
    party.add("Person", "Ambassador")
    party.do("/join", by=PLAYER)
    assert [unit.name for unit in party.encounter.units] == ["Ambassador", "Ivanova"]


def test_a_player_edits_their_own_and_only_the_gm_declares_a_death(party):
    assert "not yours" in party.refused("/pc edit name:Keffer fortune:9", by=PLAYER)
    assert "Only the GM" in party.refused("/pc retire dead:True", by=PLAYER)
    assert "Only the GM" in party.refused("/pc rest", by=PLAYER)
    party.do("/pc retire name:Keffer dead:True")
    assert "Only the GM" in party.refused("/pc edit name:Keffer active:True", by=RIVAL)


def test_the_newest_is_active_until_another_is_chosen(party):
    party.do("/pc create name:Lyta sheet:Wits 3", by=PLAYER)
    assert party.scene.party.active_of(PLAYER).name == "Lyta"
    party.do("/pc edit name:Ivanova active:True", by=PLAYER)
    assert party.scene.party.active_of(PLAYER).name == "Ivanova"


def test_the_limits_on_characters(fight):
    for number in range(MOST_PEOPLE):
        fight.do(f"/pc create name:Clone {number} sheet:Wits 3", by=1 + number // MOST_EACH)
        if number == MOST_EACH - 1:
            assert "at most 10" in fight.refused("/pc create name:More sheet:Wits 3", by=1)
    assert "at most 60" in fight.refused("/pc create name:More sheet:Wits 3", by=99)


def test_nobody_comes_back_from_retirement_past_a_players_limit(fight):
    fight.do("/pc create name:Elder sheet:Wits 3", by=PLAYER)
    fight.do("/pc retire name:Elder", by=PLAYER)
    for number in range(MOST_EACH):
        fight.do(f"/pc create name:Clone {number} sheet:Wits 3", by=PLAYER)
    assert "at most 10" in fight.refused("/pc edit name:Elder active:True", by=PLAYER)


def test_of_two_branches_of_a_skill_the_better_counts(fight):
    sheet = "Coordination 5, Piloting: Atmospheric 1, Piloting: Space 4"
    fight.do(f"/pc create name:Ace sheet:{sheet}", by=PLAYER)
    fight.start("freighter-rescue")
    fight.do("/join", by=PLAYER)
    assert fight["Ace"].sheet.pilot == 9


def test_a_modifier_is_added_to_a_secret_check(party):
    checks = party.do("/setback names:Ivanova skill:Notice modifier:2 dice:4 2").one(SecretChecks)
    assert checks.rolls[0].task.result == 9 + 2 + 4 - 2


def test_a_player_is_found_by_name_unless_a_unit_is_called_that(party):
    party.scene.party.put(person(party, "Ivanova").but(player_name="Susan"))
    party.start("freighter-rescue")
    line = "/setback names:Susan skill:Notice"
    assert party.do(line).one(SecretChecks).rolls[0].who == "Ivanova"
    party.add("Starfury", "Susan")
    assert party.do(line).one(SecretChecks).rolls[0].who == "Susan"


def test_a_failed_check_is_not_pushed_once_the_fortune_has_gone(party):
    failed = party.do("/check skill:Notice difficulty:30 dice:3 3", by=PLAYER).one(Checked)
    party.scene.party.put(person(party, "Ivanova").but(fortune=0))
    (button,) = [each for each in tell(failed).buttons if "Fortune" in each.label]
    assert "no Fortune left" in party.refused(button.order, by=PLAYER)


def test_a_skill_that_they_lack_is_never_replaced_by_another(party):
    assert party.do("/check skill:Combat: Ranged", by=RIVAL).one(Checked).attempt.ability == 5
    assert "has no Combat: Melee" in party.refused("/check skill:Combat: Melee", by=PLAYER)
    assert "has no Diplomacy" in party.refused("/check skill:Diplomacy", by=RIVAL)


def test_a_skills_attribute_is_asked_for_once(party):
    assert "Which is it?" in party.refused("/check skill:Gambling", by=RIVAL)
    party.do("/check skill:Gambling attribute:Wits", by=RIVAL)
    assert party.do("/check skill:Gambling", by=RIVAL).one(Checked).attempt.ability == 6


@pytest.mark.parametrize(("against", "dice"), [("difficulty:9", "2 3"), ("against:8", "3 2 1 1")])
def test_fortune_adds_a_die_to_a_failed_check_once(party, against, dice):
    tried = party.do(f"/check skill:Diplomacy {against} dice:{dice}", by=PLAYER).one(Checked).tried
    assert "not yours" in party.refused(Push.order(tried=tried), by=RIVAL)
    pushed = party.do(Push.order(tried=tried), by=PLAYER, dice="3").one(Pushed)
    assert (pushed.tried.task.success, person(party, "Ivanova").fortune) == (True, 2)
    assert "once" in party.refused(Push.order(tried=pushed.tried), by=PLAYER)


def test_a_secret_check_takes_characters_units_and_groups_each_at_their_own_ability(party):
    party.add("Thug", "Thug", 2)
    party.do("/unit skills unit:Thug sheet:Wits 3, Notice 2 Wits")
    checks = party.do("/setback names:party, Thug skill:Notice attribute:Wits").one(SecretChecks)
    found = [(tried.who, tried.task.ability) for tried in checks.rolls]
    assert found == [("Ivanova", 9), ("Keffer", 4), ("Thug 1", 5), ("Thug 2", 5)]
    assert party.audience(checks) == "gm"


def test_an_npc_opposes_with_its_own_skill(party):
    party.add("Person", "Londo")
    party.do("/unit skills unit:Londo sheet:Diplomacy = 12", by=GM)
    attempt = party.do("/check skill:Diplomacy against:Londo", by=PLAYER).one(Checked).attempt
    assert (attempt.ability, attempt.opposition) == (7, 12)


def test_undoing_a_step_leaves_what_has_happened_since(party):
    before = person(party, "Ivanova")
    step = Changes(people=[Change(before=before, after=before.but(fortune=2, hits=(SERIOUS,)))])
    later = Hit(damage=3, location="legs")
    since = Party({before.id: before.but(fortune=1, hits=(SERIOUS, later), race="Narn")})
    step.cross(since, back=True)
    assert since.people[before.id] == before.but(fortune=2, hits=(later,), race="Narn")


def test_a_player_may_correct_a_dead_characters_sheet_but_not_bring_them_back(party):
    party.do("/pc retire name:Keffer dead:True")
    party.do("/pc edit name:Keffer race:Narn", by=RIVAL)
    assert "Only the GM" in party.refused("/pc edit name:Keffer active:True", by=RIVAL)


def test_a_total_is_taken_only_for_a_skill_that_has_none_and_only_up_to_99(party):
    assert "Name an attribute" in party.refused("/check skill:Notice attribute:5", by=PLAYER)
    assert "Name an attribute" in party.refused("/check skill:Gambling attribute:100", by=RIVAL)
    rolled = party.do("/check skill:Gambling attribute:99", by=RIVAL)
    assert rolled.one(Checked).attempt.ability == 99


def test_an_npc_who_joins_a_fight_sits_in_their_unit_until_they_are_erased(party):
    party.start("corridor-firefight")
    party.do("/npc create name:Morden sheet:Charm 9")
    party.do("/npc join name:Morden side:Gunrunners")
    assert len(party["Morden"].crew) == 1
    party.do("/npc remove name:Morden", inputs={"name": "Morden", "answer": "Erase"})
    assert [unit.name for unit in party.encounter.units if unit.crew] == []
