"""The bomber strike through the real cogs. Sums come from the sample sheets."""


async def test_bombers_lock_launch_and_cripple_the_destroyer(strike):
    gm, susan = strike.gm, strike.susan
    await gm("/next")
    assert "needs a lock" in await susan.refused("/freespace launch target:Lucifer missile:Harb")
    await susan("/freespace lock target:Lucifer range:10")
    assert "locking on Lucifer" in strike.board
    assert "acquiring a lock" in await susan.refused("/freespace fire target:Virgo")
    assert "acquiring a lock" in await susan.refused("/freespace launch range:5")
    turret = await susan("/freespace fire target:Virgo turret:Dorsal range:1 dice:20 20 20 20")
    assert "for 10 or less → all miss" in turret  # 9 + 3 − 2

    assert "Beta has a lock on Lucifer" in await gm("/next")
    assert "within 6 hexes" in await susan.refused("/freespace launch range:7")
    assert "4 × Harbinger" in await susan("/freespace launch range:6")
    assert "4 × Harbinger from Beta → Lucifer · slow" in strike.board
    assert "locked" not in strike.board
    assert "land last" in await gm.refused("/freespace impact")
    assert "too far" in await gm.refused("/freespace intercept range:2")
    assert "1 at −16 to hit" in await gm("/freespace intercept range:1 spread:1")

    fire = await gm("/freespace fire attacker:Virgo target:Beta turret:Turret dice:1 20 20 20 6 3")
    assert "Beta #3 takes 10 from fore: shield 8 (24 left), armour 2, no structure damage" in fire
    flak = await susan("/freespace hit target:Beta damage:16 facing:aft dice:3")
    assert "shield 8 (16 left), armour 2, 6 structure (14 left)" in flak
    assert "4 craft · 16 of 128 shields down · 6 of 80 structure lost" in strike.board

    await strike.restart()
    end = await gm("/next dice:4 19 1 2 16 14 1")
    assert "🎲 4 for 3 or less; 🎲 19, 1, 2 for 19 or less → 3 hits · 1 intercepted" in end
    assert "Reactor 1: 34 damage · destroyed, −15 power" in end
    assert "Reactor 1, 40 − 6 armour = 34 damage" in await gm.click(end, "Details")
    assert "14 of 128 shields down · 6 of 80 structure lost" in strike.board
    assert "Shields: 32 32 18 32 left" in await susan("/unit show unit:Beta")
    assert "structure 362/400 · reactors 4/5 · power −15 · sensors 7 · drive 16/50" in strike.board

    failed = await gm("/freespace jump unit:Lucifer dice:68")
    assert "fails to jump" in failed
    assert "structure 362/400" in strike.board
    assert "drive destroyed" in strike.board
    await gm("/undo")
    assert "Lucifer jumps" in await gm("/freespace jump unit:Lucifer dice:69")
    assert "jumping" in strike.board
    assert "Lucifer has jumped" in await gm("/next")
    assert "Lucifer elsewhere in the system" in strike.board


async def test_the_buttons_on_a_launch_belong_to_the_units_owners(strike):
    gm, susan, warren = strike.gm, strike.susan, strike.warren
    launch = await gm("/freespace launch attacker:Virgo target:Alpha craft:2")
    assert launch.public.count("With no answer") == 1
    assert "not yours" in (await susan.click(launch, "Alpha: One per missile")).private
    assert "not yours" in (await warren.click(launch, "Out of Virgo's arc")).private
    assert "Only the GM" in (await warren.click(launch, "Impact (GM)")).private
    assert "−4 each to hit Alpha" in await warren.click(launch, "Alpha: One per missile")
    await gm.click(launch, "Out of Virgo's arc")
    assert "for 3 or less" in await gm.click(launch, "Impact (GM)")  # 7 − 4, with no bonus

    bombs = await gm("/freespace launch attacker:Beta target:Lucifer missile:B force:True")
    assert "no enemy missile" in (await warren.click(bombs, "Intercept Beta's bombs")).private
    assert "Virgo intercepts" in await gm.click(bombs, "Intercept Beta's bombs")
    assert "for 15 or less" in await gm("/freespace impact bombs:True")


async def test_what_a_flight_lacks_is_explained_in_private_and_spends_nothing(strike):
    gm, susan = strike.gm, strike.susan
    assert "no countermeasures" in await gm.refused("/freespace countermeasures unit:Virgo")
    assert "12 countermeasures left" in await susan.refused("/freespace countermeasures count:13")
    assert "no choice of guns" in await gm.refused("/freespace loadout unit:Virgo guns:Heavy")
    assert "no turrets" in await strike.warren.refused("/freespace fire target:Virgo turret:Top")
    await susan("/freespace loadout bank:A count:0")
    assert "bank A is empty" in await susan.refused("/freespace launch target:Virgo missile:Fury")
    assert "not yours" in await susan.refused("/freespace hit target:Virgo damage:5")
    assert "Only the GM" in await susan.refused("/freespace hit target:Beta damage:5 system:2")


async def test_a_roster_goes_into_the_next_encounter(strike):
    gm = strike.gm
    await gm("/freespace squadrons name:Scorpio type:Nephilim count:9")
    await gm("/freespace squadrons name:Taurus")
    await gm("/freespace squadrons name:scorpio count:8")
    await gm("/freespace squadrons name:Taurus remove:True")
    await gm("/freespace node hex:1510")
    assert "Jump node in hex 1510" in strike.board
    assert "hex 1510" in await gm("/freespace jump unit:Lucifer to:another system")
    await gm("/encounter end")
    await gm("/encounter start keep:Shivans")
    roster = await gm("/freespace squadrons")
    assert "scorpio: 8 Nephilim" in roster
    assert "Taurus" not in roster
    assert "node" not in strike.board


async def test_jinking_boosts_arcs_and_turns(strike):
    await strike.gm("/house rule:automation value:off")
    gm, warren = strike.gm, strike.warren
    await gm("/house rule:super-capitals value:on")
    await gm("/next")
    await warren("/freespace jink levels:3")
    await warren("/freespace hit target:Alpha damage:6 dice:1")
    assert "→ 20, 24, 24, 24" in await warren("/freespace boost")
    assert "jinking 3" in strike.board
    await warren("/freespace arc in-arc:False target:Virgo")
    assert "out of Alpha's arc" in await warren.refused("/freespace fire target:Virgo")
    await gm("/freespace turn")
    assert "at most 1 hex side" in await gm.refused("/freespace turn")


async def test_a_hidden_flight_leaves_no_trace(strike):
    gm, susan = strike.gm, strike.susan
    await gm("/unit add type:Nephilim name:Wraith hidden:True")
    await gm("/freespace lock attacker:Wraith target:Beta")
    await gm("/next")
    await gm("/freespace launch attacker:Wraith range:5 hidden:True")
    assert "no enemy missile" in await susan.refused("/freespace intercept")
    assert "No missile here is aimed at it" in await susan("/freespace countermeasures")
    assert "Wraith" not in await susan.suggestions("/freespace intercept", "target")
    assert "Wraith → Beta" in (await gm("/next dice:1 1 1 1")).private
    assert "Wraith" not in susan.sees()
    assert "Shivan bomb" not in susan.sees()


async def test_the_objective_says_which_damage_counts(strike):
    board = await strike.gm("/encounter show")
    assert "deal Lucifer 150 structure damage or destroy 2 reactors" in board
