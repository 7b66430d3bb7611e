"""The rules' worked values, and every fleet command, through the real cogs."""

import re
from pathlib import Path

import pytest

from rules.reference import books

KESTREL = "/design mass:30 thrust:4 tech:1 armour:1 jump:3 weapons:1x2 B PFS pdaf:2"


@pytest.fixture
async def ambush(table):
    await table.gm("/encounter start scenario:shadow-ambush")
    await table.susan("/unit claim unit:Agamemnon")
    return table


async def test_the_worked_values_need_no_encounter(table):
    for command, replies in {
        '/telepath rating:10 range:18 dice:"3 4 5 3"': ["8, under 10: hit", "held for 3 turns"],
        '/telepath rating:10 range:21 dice:"4 4"': ["10, not under 10: miss"],
        "/odds telepath rating:10 range:30": ["58.3% to hit"],
        "/jump recharge rating:3 dice:2": ["→ recharged"],
        "/jump recharge rating:3 dice:3": ["→ not recharged"],
        "/energy-mine target:Omega near:Saratoga at 2, Nelson at 4 dice:3 3": [
            "Omega · 3d6",
            'Saratoga 2" away · 2d6',
            'Nelson 4" away · 1d6',
        ],
        "/energy-mine dice:3 2": ["3\" off at 4 o'clock", 'Target 3" away · 2d6'],
        "/volley ship:Omega target:Omega range:11": ["32 dice", "nothing changed"],
        "/volley ship:Omega target:Omega range:11 arc:port": ["20 dice"],
        "/volley ship:Omega target:Shadow class 5 range:11 dice:6 6 6 1 1 1": [
            "6 dice",
            "6 − 4 tech = 2 damage",
        ],
        "/volley ship:Omega target:Shadow class 5 range:11 held:True": ["32 dice", "− 4 tech"],
        "/odds volley ship:Omega target:Omega range:11": ["Mean damage 21.33"],
        "/odds energy-mine": ["86.1% to damage"],
        "/odds fighters-attack target:Omega": ["Mean damage 4"],
        "/odds point-defence target:Fighter group ship:Leipzig": ["50% to hit"],
        "/odds mine target:Omega": ["75% to damage"],
        "/odds jump-recharge rating:3": ["33.3% to recharge"],
        "/unit show unit:Shadow class 5": ["Mass 60", "1,500 points", "12 12 13 13", "3 a turn"],
        "/unit show unit:heavy railgun": ["3 damage on 2/3/4/5/6+"],
        "/unit show unit:Jump gate": ["3 pylons"],
        "/mine target:Omega dice:6 4": ["3 damage"],
        KESTREL: ["10 of 16 space · 284 points", "Give it a name"],
    }.items():
        answer = await table.susan(command)
        assert [reply for reply in replies if reply not in answer] == [], answer


async def test_tech_two_fighters_meet_point_defence(ambush):
    gm, susan = ambush.gm, ambush.susan
    await gm("/unit add type:Fighter group name:Nial side:Minbari")
    assert "Tech 2 (Gravitic)" in await gm("/refit unit:Nial tech:2")
    run = await gm("/fighters attack target:Agamemnon dice:4 1 1 1 1 1 1")
    assert "7 dice" in run
    assert "1 + 2 tech = 3 damage" in run
    assert "1 die 🎲 6 → 2 − 2 tech = 0 kills" in await susan(
        "/point-defence target:Nial pdaf:1 dice:6"
    )
    assert "Nial □□□□□□ 6 fighters" in ambush.board
    assert "launches 2 groups · 2 still aboard" in await susan("/fighters launch count:2 name:Zeta")
    assert "Nial → Zeta 1 · fires back" in await susan("/fighters attack group:Zeta 1 target:Nial")


async def test_a_legal_design_is_saved_and_added_by_the_gm(ambush):
    saved = await ambush.susan(f"{KESTREL} name:Kestrel")
    assert "Only the GM" in (await ambush.susan.click(saved, "Add to encounter")).private
    assert "B battery  3     18" in await ambush.warren.click(saved, "Details")
    await ambush.gm.click(saved, "Add to encounter")
    ship = await ambush.unit("Kestrel 1")
    assert (ship.sheet.track, ship.thrust, ship.sheet.points) == ((5, 5, 5, 5), 3, 284)
    assert "Only its author" in await ambush.warren.refused(f"{KESTREL} name:Kestrel")


async def test_an_illegal_design_is_explained_privately_and_not_saved(table):
    why = await table.susan.refused("/design name:Brick mass:10 thrust:2 weapons:1x3 A F")
    assert "breaks 2 rules" in why
    assert "no type" in await table.susan.refused("/unit show unit:Brick")


async def test_the_homebrew_weapon_in_the_docs_can_be_fitted_and_fired(ambush):
    page = (Path(__file__).parents[3] / "docs" / "fleet-battles.md").read_text("utf-8")
    file = re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1].encode()
    await ambush.gm("/homebrew import", file=("ion.toml", file))
    await ambush.gm("/refit unit:Hermes weapons:1x2 Ion cannon F")
    assert "6 dice" in await ambush.gm("/volley ship:Hermes target:Omega range:20 weapons:ion")


async def test_the_target_answers_railguns_and_the_gm_measures_blasts(ambush):
    gm, susan = ambush.gm, ambush.susan
    await gm("/refit unit:Shadow weapons:heavy railgun")
    shot = await gm("/volley ship:Shadow target:Agamemnon weapons:heavy dice:6")
    assert "to answer" in shot.public.splitlines()[0]
    assert "Agamemnon intercepts" in await susan.click(shot, "Agamemnon: Intercept with 1")
    lob = await gm("/energy-mine target:Shadow near:Agamemnon at 2 dice:3 2")
    assert "Waiting on" not in lob
    assert "Only the GM" in (await susan.click(lob, "Agamemnon: 4 to under 6")).private
    assert "Agamemnon · 2d6" in await gm.click(lob, "Agamemnon: 2 to under 4")


async def test_a_hidden_mine_leaves_no_trace_until_it_goes_off(ambush):
    await ambush.gm("/lay-mine ship:Shadow hidden:True")
    assert "mine" not in ambush.susan.sees().lower()
    assert "Hidden mine 1" not in await ambush.susan.suggestions("/mine", "mine")
    sprung = await ambush.gm("/mine mine:Hidden mine 1 target:Hermes dice:4 1")
    assert "1 + 2 tech = 3 damage" in sprung.public


async def test_points_are_ruined_closed_and_arrived_by(ambush):
    gm, susan = ambush.gm, ambush.susan
    await susan("/jump open")
    assert await susan.suggestions("/jump ruin", "ship") == ["Agamemnon"]
    assert "ruined" in await gm("/jump ruin")
    await gm("/unit add type:Jump gate name:Gate side:Earth")
    await susan("/jump open gate:Gate")
    assert "closes" in await gm("/jump close")
    await gm("/jump enter ship:Shadow")
    assert "Shadow arrives at will" in await gm("/jump arrive ship:Shadow")


async def test_weapons_and_shadows_autocomplete(ambush):
    offered = await ambush.susan.suggestions("/volley ship:Agamemnon", "weapons", "A, mega")
    assert offered == ["A, megabattery", "A, megabattery 1", "A, megabattery 2"]
    assert (await ambush.susan.suggestions("/telepath", "target"))[0] == "Shadow"


async def test_every_chart_fits_a_phone(table):
    (book,) = [book for book in books() if book.title == "Fleet battles"]
    for topic in [topic for topic in book.topics if topic.charts]:
        (message,) = (await table.susan(f"/rules topic:{topic.name}")).messages
        text = message.content or message.embeds[0].description
        charts = re.findall(r"```\n(.*?)```", text, re.DOTALL)
        assert len(charts) == len(topic.charts)
        assert max(len(line) for chart in charts for line in chart.splitlines()) <= 29


async def test_a_melee_of_many_groups_is_told_in_one_line_for_each_side(table):
    await table.gm("/encounter start scenario:earth-minbari autopilot:True")
    await table.gm("/place unit:Minbari x:2 y:12 facing:3 speed:2")
    await table.susan("/unit claim unit:Achilles")
    await table.gm("/next")
    answer = await table.susan("/orders orders:slower 3, launch")
    groups = [unit for unit in (await table.encounter()).units if unit.kind == "group"]
    lost = next(group for group in groups if group.side == "Earth" and group.lost)
    (line,) = [line for line in answer.public.splitlines() if line.startswith("Earth fighters: ")]
    assert f"{lost.name} destroyed" in line
    assert "■■■■■■ destroyed" not in answer
