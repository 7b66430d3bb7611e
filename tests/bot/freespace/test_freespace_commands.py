"""The worked values, with no set-up where that is possible."""


async def test_the_worked_hits_on_a_hercules(table):
    hit = "/freespace hit target:Hercules Mk2 damage:12 facing:port"
    assert "shield 6 (18 left), armour 2, 4 structure" in await table.susan(hit)
    soaked = await table.susan(f"{hit} non-breaching:True")
    assert "shield 12 (12 left), no structure damage" in soaked
    plain = await table.susan("/freespace hit target:4 6 2 damage:12")
    assert "shield 4 (0 left), armour 2, 6 structure" in plain

    await table.gm("/encounter start")
    await table.gm("/unit add type:Hercules name:Alpha")
    await table.gm("/unit edit unit:Alpha field:craft.2.shield-lost value:20")
    drained = await table.gm("/freespace hit target:Alpha damage:12 facing:port dice:2")
    assert (
        "Alpha #2 takes 12 from port: shield 4 (0 left), armour 2, 6 structure (8 left)" in drained
    )


async def test_a_reactor_of_15_never_costs_more_than_15(strike):
    for number, then in ((1, "destroyed:True"), (2, "power:8")):
        reactor = f"/freespace reactor reactor:{number}"
        await strike.gm(f"{reactor} dice:19")
        assert "lost 12 of its 15" in await strike.gm(f"{reactor} dice:15")
        await strike.gm(f"{reactor} {then}")
        assert f"power −{15 * number}" in strike.board


async def test_sensors_from_7_to_9_roll_a_critical_at_plus_2(table):
    assert "= 15 → sensors −1, now 6" in await table.susan("/freespace sensors boost:2 dice:13")
    await table.gm("/encounter start scenario:bomber-strike")
    assert "7 → 9" in await table.gm("/freespace sensors boost:2")
    assert "sensors 7 +2" in table.board
    assert "🎲 13 +2 boost = 15 → sensors −1" in await table.gm("/next dice:13")
    assert "sensors 6" in table.board
    assert "critical" not in await table.gm("/next")


async def test_types_and_numbers_roll_with_no_encounter(table):
    susan = table.susan
    assert "for 12 or less" in await susan("/freespace fire target:9")  # 9 + 5 − 2
    bombs = await susan("/freespace launch attacker:Ursa target:Lucifer missile:Harbinger count:2")
    assert "8 × Harbinger" in bombs
    assert "for 19 or less" in bombs
    assert "60%" in await susan("/odds freespace-fire target:9")
    assert "60%" in await susan("/odds freespace-launch target:Hercules")
    assert "100% to jump" in await susan("/odds freespace-jump")
    assert "40% of a critical" in await susan("/odds freespace-sensors boost:2")
    assert "50% of a critical" in await susan("/odds freespace-reactor")
    assert "Shield 24 · breach 6" in await susan("/unit show unit:Hercules")
    assert "13 sensors, 14–15 drive" in await susan("/unit show unit:Lucifer")
    assert "−10, meltdown" in await susan("/rules topic:Reactor redundancy")
    assert "Freespace 1 −3" in await susan("/rules topic:Countermeasures")
    assert "23+" in await susan("/rules topic:Limited sensors")


async def test_names_are_suggested_from_the_unit_in_hand(strike):
    susan, gm = strike.susan, strike.gm
    assert await susan.suggestions("/freespace fire", "turret", "ven") == ["Ventral turret"]
    assert await susan.suggestions("/freespace launch", "missile") == ["Fury", "Harbinger"]
    assert (await gm.suggestions("/freespace loadout unit:Alpha", "bank"))[:2] == ["A", "B"]
    assert "drive" in await gm.suggestions("/freespace hit target:Lucifer", "system")
    assert await gm.suggestions("/freespace reactor", "reactor", "5") == ["Reactor 5"]
    assert "Ventral turret" in await gm.suggestions("/freespace fire attacker:Nobody", "turret")


async def test_an_encounter_is_exported_and_imported_with_bombs_on_their_way(strike):
    gm = strike.gm
    await strike.susan("/freespace lock target:Lucifer")
    await gm("/next")
    await strike.susan("/freespace launch range:5")
    (file,) = (await (await gm("/encounter export")).files()).items()
    await gm("/encounter end")
    await gm("/encounter import", file=file)
    assert "4 × Harbinger from Beta → Lucifer" in strike.board
    assert "4 hits" in await gm("/next dice:1 1 1 1")


async def test_sensors_are_boosted_once_a_turn(table):
    await table.gm("/encounter start scenario:bomber-strike")
    await table.gm("/next")
    await table.gm("/freespace sensors boost:2")
    assert "already boosted" in await table.gm.refused("/freespace sensors boost:1")
