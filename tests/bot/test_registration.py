import logging

import discord

from bot.chat.client import register


async def test_commands_are_registered_again_only_when_either_side_has_changed(
    table, caplog, monkeypatch
):
    bot = table.env.bot
    caplog.set_level(logging.INFO, "bot.chat.client")

    async def registers():
        caplog.clear()
        await register(bot.tree, bot.store)
        return "Registered" in caplog.text

    assert not await registers()
    monkeypatch.setattr(bot.tree.get_command("roll"), "description", "Roll some dice.")
    assert await registers()
    assert not await registers()

    # As when a backup is restored, along with its release, after an upgrade.
    @bot.tree.command()
    async def newer(_interaction: discord.Interaction):
        """From a later release."""

    await bot.tree.sync()
    bot.tree.remove_command("newer")
    assert await registers()
