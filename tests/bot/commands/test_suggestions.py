async def test_targets_start_with_the_enemy_and_attackers_with_your_own(rescue):
    await rescue.gm("/unit damage unit:Raider 1 amount:7")
    targets = await rescue.susan.suggestions("/dogfight", "target")
    assert targets[0] == "Raider 2"
    assert targets.index("Alpha 2") < targets.index("Raider 1") < targets.index("Starfury")
    attackers = await rescue.susan.suggestions("/dogfight", "attacker")
    assert attackers[0] == "Alpha 1"
    assert "Alpha 2" not in attackers


async def test_a_list_completes_its_last_name(rescue):
    offered = await rescue.gm.suggestions("/af-fire", "targets", "Raider 1 at 6,5, raider3")
    assert offered == ["Raider 1 at 6,5, Raider 3"]


async def test_a_claim_offers_only_what_can_be_claimed(rescue):
    offered = await rescue.susan.suggestions("/unit claim", "unit")
    assert offered == ["Alpha 3", "Alpha 4", "Freighter"]


async def test_suggestions_follow_the_options_already_typed(rescue):
    gm = rescue.gm
    assert await gm.suggestions("/house rule:fire-arc", "value") == ["60", "90"]
    assert await gm.suggestions("/unit edit unit:Alpha", "field", "thr") == ["thresholds"]
    assert await gm.suggestions("/unit damage unit:Alpha 1", "system", "en") == ["engine"]
    assert await gm.suggestions("/unit edit unit:Nobody", "field") == []


async def test_every_option_suggests_safely_with_or_without_an_encounter(table):
    commands = [c for c in table.env.bot.tree.walk_commands() if hasattr(c, "parameters")]
    options = [(c, option) for c in commands for option in c.parameters if option.autocomplete]

    async def offered(typed):
        return [
            choice
            for command, option in options
            for choice in await table.susan.suggestions(
                f"/{command.qualified_name}", option.display_name, typed
            )
        ]

    assert {"Starfury", "Tricky", "freighter-rescue"} <= set(await offered(""))
    await table.gm("/encounter start scenario:freighter-rescue")
    await table.gm("/unit add type:Nial name:Zzghost side:Zzshadows hidden:True")
    assert [choice for choice in await offered("") + await offered("zz") if "Zz" in choice] == []
