"""`/roll`, `/check` and `/setback`."""


async def test_a_roll_shows_its_dice_and_its_comment(table):
    roll = await table.susan("/roll expression:4d6kh3 - 1 for Strength dice:1 6 4 4")
    assert "4d6kh3 - 1 · for Strength\n🎲 (1, 6, 4, 4) − 1 = 13" in roll.public
    assert "~~1~~" in roll.messages[0].content
    assert "for Strength" in (await table.warren.click(roll, "Again")).public


async def test_a_check_uses_the_callers_own_unit(rescue):
    check = await rescue.susan("/check difficulty:Difficult dice:6 6 modifier:-2")
    assert "Alpha 1 · piloting · against 11" in check
    assert "= 9\nnormal failure, with a Benefit" in check


async def test_a_type_can_make_a_check(table):
    assert "10 + 1 = 11" in await table.susan("/check unit:Sentry dice:2 1")


async def test_an_opposed_check_takes_a_unit_or_a_number(rescue):
    tie = await rescue.susan("/check against:Raider 1 dice:2 1 4 3")
    assert "marginal failure · a tie goes to the defender" in tie
    assert "critical success" in await rescue.susan("/check against:5 dice:2 2 3 3")


async def test_a_check_that_makes_no_sense_says_what_to_type(rescue):
    await rescue.gm("/unit damage unit:Alpha 4 amount:13")
    for options, advice in {
        "difficulty:Tricky": "Add the ability option",
        "ability:9 difficulty:9 against:9": "not both",
        "ability:9 difficulty:hard": "Try Trivial, Easy",
        "unit:Alpha 1 skill:cooking": "Try piloting",
        "unit:Freighter": "Give the ability as a number",
        "unit:Alpha 4": "Alpha 4 is destroyed",
    }.items():
        assert advice in await rescue.gm.refused(f"/check {options}")


async def test_a_setback_check_rolls_for_each_name_and_leaves_no_trace(rescue):
    seen = rescue.susan.sees()
    checks = await rescue.gm("/setback names:Alpha 1, Londo, Vir dice:1 1 6 6 2 5")
    alpha, londo, vir, _marks = checks.private.splitlines()
    assert ("Setback" in alpha, "Benefit" in londo, "no side effect" in vir) == (True,) * 3
    assert rescue.susan.sees() == seen


async def test_reveal_shows_a_hidden_check_to_the_table_once(rescue):
    check = await rescue.gm("/setback ability:9 difficulty:basic dice:1 1")
    revealed = await rescue.gm.click(check, "Reveal")
    assert "significant success, with a Setback" in revealed.public
    assert not (await rescue.gm.click(check, "Reveal")).public
    assert not (await rescue.gm.click(check, "Again")).public


async def test_a_players_hidden_roll_is_opened_by_the_gm_alone(rescue):
    roll = await rescue.susan("/roll expression:d1000 to lie dice:777 hidden:True")
    assert "made a hidden roll" in roll.public
    assert all(m.flags.ephemeral for m in roll.messages if m.interaction_metadata)
    assert "Only the GM" in (await rescue.susan.click(roll, "Open (GM)")).private
    opened = await rescue.gm.click(roll, "Open (GM)")
    assert "= 777" in opened.private
    assert "= 777" not in rescue.susan.sees() + rescue.warren.sees()
    assert "= 777" in (await rescue.gm.click(opened, "Reveal")).public


async def test_the_gm_can_see_every_die_of_a_large_hidden_roll(rescue):
    roll = await rescue.susan("/roll expression:40d1000 dice:777 778 hidden:True")
    opened = await rescue.gm.click(roll, "Open (GM)")
    assert "(777, 778, " in (await rescue.gm.click(opened, "Details")).private


async def test_a_player_can_hide_nothing_else(rescue):
    refusal = await rescue.susan.refused("/dogfight target:Raider 1 hidden:True")
    assert "only /check and /roll" in refusal


async def test_a_new_gm_cannot_open_an_earlier_encounters_roll(rescue):
    roll = await rescue.susan("/check hidden:True")
    await rescue.gm("/encounter end")
    await rescue.warren("/encounter start")
    assert "Only the GM of that" in (await rescue.warren.click(roll, "Open (GM)")).private
    assert "piloting" in (await rescue.gm.click(roll, "Open (GM)")).private
