"""One bot to a database, restoring a backup, and the token that a first run asks for."""

import asyncio
import os
import pty
import shutil
import signal
import sys
import time

from click.testing import CliRunner

from bot.host.cli import main
from bot.store.backup import back_up
from tests.process import payloads
from tests.process.host import PATIENCE, Host, text, until

DAY = 24 * 3600


def restore(host, backup):
    return CliRunner().invoke(main, ["restore", str(backup)], env={"BABCOM_DB": str(host.database)})


async def backed_up_in_turn_1(host):
    """It is left running, in turn 3."""
    await host.start()
    channel, backup = host.channel(), host.folder / "backup.db"
    await channel.rescue()
    await channel("next")
    back_up(host.database, backup)
    await channel("next")
    await channel("next")
    return channel, backup


async def test_a_second_bot_on_one_database_refuses_to_start_under_any_name(host):
    await host.start()
    (link := host.folder / "link.db").symlink_to(host.database)
    second, sessions = Host(host.discord, host.folder), dict(host.discord.gateway.sessions)
    second.forks, second.database = True, link
    await second.launch()
    assert await second.ended() == 1
    (line,) = second.log.splitlines()
    assert "already running" in line
    host.discord.gateway.sessions.update(sessions)
    assert "🎲" in text(await host.channel()("roll", expression="d6"))


async def test_restore_refuses_while_the_bot_runs_and_after_a_kill_keeps_what_it_replaces(host):
    channel, backup = await backed_up_in_turn_1(host)
    refused = restore(host, backup)
    assert (refused.exit_code, "already running" in refused.output, channel.turn) == (1, True, 3)
    await host.stop(signal.SIGKILL)
    assert restore(host, backup).exit_code == 0
    await host.start()
    assert "Turn 2" in text(await channel("next"))
    await host.stop()
    (kept,) = host.folder.glob("babcom-before-restore-*")
    assert restore(host, kept).exit_code == 0
    assert channel.turn == 3


async def test_a_backup_that_is_copied_over_the_database_after_a_kill_opens_whole(host):
    channel, backup = await backed_up_in_turn_1(host)
    await host.stop(signal.SIGKILL)
    shutil.copy(backup, host.database)
    await host.start()
    assert "Turn 2" in text(await channel("next"))
    assert host.query("pragma integrity_check") == [("ok",)]


async def test_babcoms_own_copies_go_after_the_days_and_a_hosts_backups_stay(host):
    days = {"format_2": 31, "restore-20260101-120000": 31, "format_3": 29, "upgrade": 400}
    for name, age in days.items():
        (path := host.folder / f"babcom-before-{name}.db").touch()
        os.utime(path, (time.time() - age * DAY,) * 2)
    await host.start()
    await until(lambda: host.log.count("Erased the old copy") == 2)
    left = {path.stem.removeprefix("babcom-before-") for path in host.folder.glob("*-before-*")}
    assert left == {"format_3", "upgrade"}


class AtATerminal(Host):
    """It has no token, and what is written to `keyboard` is typed at it."""

    async def _spawn(self, *command, **place):
        self.keyboard, terminal = pty.openpty()
        output = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
        return await asyncio.create_subprocess_exec(
            sys.executable, *command, stdin=terminal, start_new_session=True, **place, **output
        )

    async def _listen(self):
        while heard := await self.process.stdout.read(4096):
            self.log += heard.decode()

    async def paste(self, line, question=1):
        await until(lambda: self.log.count("Paste it here") == question)
        await asyncio.sleep(0.1)  # Turning the echo off drops what has been typed so far.
        os.write(self.keyboard, f"{line}\n".encode())


async def test_a_first_run_asks_for_the_token_keeps_it_and_prints_the_invite_link(host):
    (env := host.folder / ".env").write_text("BABCOM_KEEP_DAYS=7")
    first = AtATerminal(host.discord, host.folder, DISCORD_TOKEN="")
    await first.launch()
    try:
        await first.paste("the client secret")
        await first.paste(f" {payloads.TOKEN} ", question=2)
        await until(lambda: "Logged in" in first.log)
    finally:
        await first.stop()
    assert f"client_id={payloads.APPLICATION}" in first.log
    assert payloads.TOKEN not in first.log
    assert env.read_text().split() == ["BABCOM_KEEP_DAYS=7", f"DISCORD_TOKEN={payloads.TOKEN}"]
    assert env.stat().st_mode & 0o777 == 0o600
    host.settings["DISCORD_TOKEN"] = ""
    await host.start()


async def test_a_pasted_token_that_discord_rejects_is_not_kept(host):
    first = AtATerminal(host.discord, host.folder, DISCORD_TOKEN="")
    await first.launch()
    await first.paste(f"{payloads.TOKEN}-reset")
    assert await asyncio.wait_for(first.ended(), PATIENCE) == 1
    assert "Run this again" in first.log
    assert (host.folder / ".env").read_text() == ""
