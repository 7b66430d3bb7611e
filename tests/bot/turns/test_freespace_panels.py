"""Each of the Freespace conversion's rules, reached by tapping alone."""

import pytest

from tests.support.direct import GM, SUSAN, WARREN


@pytest.fixture
async def strike(play):
    await play.gm("/encounter start scenario:bomber-strike")
    await play(SUSAN, "/unit claim unit:Alpha")
    await play(WARREN, "/unit claim unit:Beta")
    return play


async def choose(table, user, label, unit=None, **answers):
    panel = await table(user, f"/play unit:{unit}" if unit else "/play")
    answer = await table.tap(user, label, panel, **answers)
    assert not answer.refused, answer.text
    return answer.text.replace("**", "")


@pytest.mark.parametrize(
    ("unit", "label", "answers", "said"),
    [
        ("Alpha", "Fit Prometheus", {}, "Guns: Prometheus"),
        ("Alpha", "Load bank B", {"missile": "Rockeye", "count": "2"}, "B: 2 of 4 Rockeye"),
        ("Alpha", "Jink 6", {}, "Alpha jinks 6"),
        ("Alpha", "Take a hit", {"damage": "12", "facing": "port"}, "shield 6 (18 left), armour 2"),
        ("Alpha", "Take a hit", {"damage": "12", "non_breaching": "yes"}, "shield 12 (12 left)"),
        ("Alpha", "Use countermeasures…", {"count": "2"}, "uses 2 countermeasures · −4 each"),
        ("Alpha", "Give the range to Virgo", {"range": "3", "facing": "aft"}, "range 3 · from aft"),
        ("Alpha", "Give the range to another", {"target": "Beta", "range": "2"}, "Beta · range 2"),
        ("Alpha", "Say whether", {"target": "Virgo", "in_arc": "no"}, "Virgo is out of arc"),
        ("Alpha", "Jink by another", {"levels": "5"}, "Alpha jinks 5"),
        ("Alpha", "Fire at another", {"target": "Virgo", "range": "2"}, "for 10 or less"),
        ("Alpha", "8 × Rockeye at Virgo · 70%", {}, "launches 8 × Rockeye"),
        ("Alpha", "Jump away", {}, "Alpha jumps to elsewhere"),
        ("Alpha", "Jump to another hex", {}, "any hex of this map"),
        ("Beta", "Lock Harbinger on Lucifer", {}, "locking Harbinger"),
        ("Beta", "Fire Ventral turret at Lucifer · 5%", {}, "Ventral turret · range 9"),
        ("Beta", "Fire guns at Lucifer", {}, "Avenger · range 9"),
        ("Beta", "Close on Lucifer", {}, "range 9 → 5"),
        ("Lucifer", "Fire Aft lasers at Beta · 35%", {}, "for 7 or less"),
        ("Lucifer", "Boost sensors by 2 · 40%", {}, "7 → 9"),
        ("Lucifer", "Reactor critical", {"reactor": "2", "destroyed": "yes"}, "−15 power"),
        ("Lucifer", "Take a hit", {"damage": "16", "system": "drive"}, "10 damage · 40 left"),
        ("Lucifer", "Change a squadron", {"name": "Leo", "type": "Dragon"}, "Leo: 12 Dragon"),
        ("Lucifer", "Show the squadrons", {}, "Aboard Lucifer"),
    ],
)
async def test_a_rule_is_on_its_units_panel(strike, unit, label, answers, said):
    assert said in await choose(strike, GM, label, unit, **answers)


async def test_a_player_is_offered_each_step_in_its_turn(strike):
    async def offered():
        (panel,) = (await strike(WARREN, "/play")).messages
        labels = [label for menu in panel.menus.values() for label in menu]
        return {
            word
            for word in ("Fit", "Lock", "Close", "Fire")
            if f" {word} " in f" {' '.join(labels)} "
        }

    assert await offered() == {"Fit"}
    await strike.gm("/autopilot side:Shivans mode:on", "/next")
    for step in ("Lock", "Close"):
        assert await offered() == {step}
        await strike.tap(SUSAN, "Do mine")
        await strike.tap(WARREN, "Do mine")
    assert await offered() == {"Fire"}


async def test_so_are_those_that_need_something_to_have_happened(strike):
    await strike.gm("/house rule:automation value:off")
    await strike.gm(
        "/house rule:super-capitals value:on", "/freespace lock attacker:Beta target:Lucifer"
    )
    await choose(strike, GM, "Mark a jump node", "Lucifer", hex="1510")
    await strike.gm("/next", "/freespace hit target:Alpha damage:6 dice:1")
    assert "boosts shields +2" in await choose(strike, SUSAN, "Boost shields")
    assert "no further" in await choose(strike, GM, "Turn one hex side", "Lucifer")
    await strike(WARREN, "/freespace range target:Lucifer range:6")
    assert "out of arc" in await choose(strike, WARREN, "Lucifer is out of arc")
    assert "in arc" in await choose(strike, WARREN, "Lucifer is back in arc")
    assert "8 × Harbinger" in await choose(strike, WARREN, "8 × Harbinger at Lucifer · 95%")
    assert "4 shots at −4" in await choose(strike, GM, "Intercept Beta's bombs", "Virgo")
    assert "2 shots at −4" in await choose(strike, GM, "Intercept Beta's bombs", "Lucifer")
    await strike.gm("/unit edit unit:Lucifer field:drive.damage value:10")
    assert "failing on 20" in await choose(strike, GM, "Jump by the node · 80%", "Lucifer")
    assert "8 × Harbinger\n🎲" in await choose(strike, GM, "Land all", "Lucifer")


async def test_a_move_on_the_players_own_map_is_given_in_a_form_on_the_call(strike):
    await strike.gm("/autopilot side:Shivans mode:on")
    await strike.tap(GM, "Begin", await strike(GM, "/play"))
    await strike.tap(SUSAN, "Do mine")
    await strike.tap(WARREN, "Do mine")
    await strike.tap(SUSAN, "Do mine")
    assert strike.waiting == "Turn 1 · movement and jinking · waiting on Warren (Beta) to move"
    choices = await strike.tap(WARREN, "Choose…")
    opened = await strike.tap(WARREN, "Give the range to Lucifer…", choices)
    facings = opened.form.children[1].component.options
    assert [each.value for each in facings] == ["fore", "aft", "port", "starboard"]
    await strike.tap(WARREN, "Give", choices, range="4", facing="aft")
    assert strike["Beta"].range_to(strike["Lucifer"]) == 4
    assert "movement" not in strike.waiting


async def test_whoever_moves_on_their_own_map_is_asked_again_however_near_the_enemy(strike):
    await strike.gm("/unit remove unit:Alpha", "/unit remove unit:Virgo")
    await strike.gm("/autopilot side:Shivans mode:on")
    await strike.gm("/unit edit unit:Beta field:shield value:900", "/next")
    await strike.tap(WARREN, "Lock Harbinger")
    await strike.tap(WARREN, "Give", range="1")
    await strike.gm("/next")
    await strike.tap(WARREN, "Launch nothing")
    assert strike.waiting == "Turn 2 · movement and jinking · waiting on Warren (Beta) to move"
    assert (await strike.tap(WARREN, "Give the range to Lucifer…")).form
    await strike.tap(WARREN, "Keep the range")
    assert "movement" not in strike.waiting


async def test_a_panel_gives_the_ranges_and_the_missiles_that_are_coming(strike):
    await strike.gm("/freespace launch attacker:Virgo target:Beta range:4")
    panel = (await strike(WARREN, "/play")).text
    assert "**Beta** 4 craft" in panel
    assert "It sees Virgo at 4, Lucifer at 9\nComing at it: 4 × Shivan missile" in panel
    assert "Coming" not in (await strike(SUSAN, "/play")).text


async def test_a_panel_lists_what_can_be_loaded_only_until_the_fight_begins(strike):
    assert "Tsunami 25 damage" in (await strike(WARREN, "/play")).text
    await strike.gm("/next")
    assert "Tsunami" not in (await strike(WARREN, "/play")).text


async def test_a_weapon_that_could_not_hit_is_not_offered(strike):
    (panel,) = (await strike(GM, "/play unit:Lucifer")).messages
    targets = " ".join(panel.menus["Targets"])
    assert ("Fore lasers" in targets, "beam" in targets) == (True, False)


async def test_the_short_report_says_that_bombs_have_landed(strike):
    await strike.gm("/autopilot side:Shivans mode:on", "/unit remove unit:Alpha")
    await strike.gm("/unit edit unit:Beta field:shield value:900", "/next")
    while "Harbinger hit" not in strike.call.text:
        await strike.tap(GM if "GM" in strike.waiting else WARREN, strike.call.blue[0][0])
    assert "**Autopilot** · bombs land" in strike.call.text
