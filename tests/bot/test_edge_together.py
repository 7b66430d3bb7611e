"""A GM's own fight, from a file to its report."""

BADGER = b"""
[[types]]
kind = "fighter"
name = "Badger"
engines = 4
rows = [4, 4, 4, 4]
at_fighter = [0, 0, 1, 2, 2, 4]
at_ship = [0, 0, 1, 1, 2, 2]
"""
ROSTER = b"Side;Type;Name;Count\r\nEarth;Badger;Gamma;2\r\nRaiders;Raider;Raider;3\r\n"


async def test_a_roster_with_a_homebrew_fighter_is_simulated_flown_and_reported(table):
    gm, susan = table.gm, table.susan
    await gm("/homebrew import", file=("badger.toml", BADGER))
    await gm.add_roster(("roster.csv", ROSTER))
    await susan("/unit claim unit:Gamma")
    assert "Earth wins" in (await gm("/simulate runs:20")).private
    assert "Mean damage 3 " in await susan("/odds dogfight attacker:Gamma 1 target:Raider 1")

    for raider in ("Raider 1", "Raider 2", "Raider 3"):
        await gm("/next")
        assert "Autopilot: Raiders" in (await gm("/autopilot side:Raiders dice:1 1 1 1 1 4")).public
        await susan(f"/dogfight attacker:Gamma 1 target:{raider} dice:6 6")
    report = await gm("/encounter end")
    assert "Raiders lost 3 of 3" in report.public
    assert "Gamma 1 (Susan): 3 kills, 21 damage" in report.public
    assert b"Autopilot: Raiders" in (await report.files())["log.txt"]


async def test_a_hidden_unit_leaves_no_gap_in_the_numbers(rescue):
    await rescue.gm("/unit add type:Raider name:Raider count:3 hidden:True")
    added = await rescue.gm("/unit add type:Raider name:Raider count:2")
    assert "Raider 6, Raider 7" in added.public
    assert "hidden Raider 6 is now Raider 9" in added.private
    hidden = [unit.name for unit in (await rescue.encounter()).units if unit.hidden]
    assert hidden == ["Raider 9", "Raider 10", "Raider 8"]


async def test_two_scenarios_of_one_name_are_refused(table):
    plan = b'[[scenarios]]\nname = "patrol"\n[[scenarios.units]]\ntype = "Frazi"\n'
    refusal = await table.gm.refused("/homebrew import", file=("twice.toml", plan * 2))
    assert "Two scenarios are called" in refusal
