"""The real process from its start to its stop."""

import asyncio
import shutil
import signal
import ssl
import subprocess

import pytest

from tests.process import payloads
from tests.process.host import answer, hosting, is_private, text, until


async def test_sigterm_finishes_work_in_flight_and_turns_new_work_away(host):
    await host.start()
    channel = host.channel()
    await channel.rescue()
    slow = host.discord.fail("respond", hold=asyncio.Event())
    in_flight = await channel.type("next")
    await until(lambda: slow.met)
    host.process.terminate()
    await until(lambda: "Stopping" in host.log)

    late = await channel("next")
    assert is_private(late)
    assert "restarting, and nothing changed" in text(late)
    slow.hold.set()
    assert await host.ended() == 0
    assert "Turn 1" in text(await answer(in_flight))
    assert "Turn 1" in channel.board
    assert {file.name for file in host.folder.iterdir()} <= {"babcom.db", "babcom.db.lock"}
    assert channel.turn == 1
    assert not host.faulted, host.log


async def test_sigterm_does_not_wait_for_a_long_simulation(host):
    await host.start()
    channel = host.channel()
    await channel.muster(240)
    job = await channel.type("simulate", runs=1000)
    await answer(job)
    # The workers share the bot's output, so this waits for them to end too.
    assert await host.stop() == 0
    assert "had to restart" in text(job.messages[-1])
    assert not host.faulted, host.log


async def test_a_restart_registers_no_commands_and_redraws_a_board_that_was_due(host):
    await host.start()
    channel = host.channel()
    await channel.rescue()
    host.discord.fail("edit", hold=asyncio.Event())
    await channel("next")
    await until(lambda: not host.discord.faults["edit"])
    await host.stop(signal.SIGKILL)
    await host.start()
    await until(lambda: "Turn 1" in channel.board)
    assert host.discord.requests["register"] == 1
    assert all(command["integration_types"] == [0] for command in host.discord.commands)
    assert await host.stop(signal.SIGINT) == 0


async def test_past_2500_servers_it_shards_and_erases_only_one_that_removes_it(host):
    gateway = host.discord.gateway
    gateway.servers = {number << 22 for number in range(1, 2602)}
    host.settings["BABCOM_KEEP_DAYS"] = "0"
    await host.start()
    staying, leaving = host.channel(1 << 22), host.channel(2 << 22)
    assert gateway.session(staying.server) is not gateway.session(leaving.server)
    await staying.rescue()
    await leaving.rescue()
    await gateway.remove_from(leaving.server)
    await until(lambda: "Erased the data of a server" in host.log)
    assert host.query("select id from channels") == [(staying.id,)]
    assert "Turn 1" in text(await staying("next"))


@pytest.mark.parametrize(
    ("fault", "explanation"),
    [
        ("token", "Discord rejected DISCORD_TOKEN"),
        ("network", "Cannot reach Discord"),
        ("database", "file is not a database"),
    ],
)
async def test_a_start_that_fails_gives_one_line(host, fault, explanation):
    if fault == "token":
        host.settings["DISCORD_TOKEN"] = payloads.TOKEN + "-reset"
    elif fault == "network":
        for _ in range(5):
            host.discord.fail("log_in")
    else:
        host.database.write_text("Zathras understands. " * 100)
    await host.launch()
    assert await host.ended() == 1
    (line,) = host.log.splitlines()
    assert explanation in line


@pytest.fixture
def untrusted(tmp_path):
    """A certificate whose issuer Python does not know, as is any when it has no list of them."""
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1"
    files = "-keyout", key, "-out", certificate
    subprocess.run([*request.split(), *files], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    return tls


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
async def test_missing_certificates_are_not_blamed_on_the_network(tmp_path, untrusted):
    async with hosting(tmp_path, untrusted) as host:
        await host.launch()
        assert await host.ended() == 1
    (line,) = host.log.splitlines()
    assert "Install Certificates.command" in line
    assert "network" not in line


async def test_a_server_is_greeted_once_even_if_it_added_the_bot_while_that_was_off(host):
    gateway, posts = host.discord.gateway, host.discord.posts
    await gateway.add_to(2 << 40, {20: False, 21: True, 22: True})
    await host.start()
    await until(lambda: posts[21])
    await host.stop()
    await host.start()
    await until(lambda: host.log.count("Ready.") == 2)
    await gateway.add_to(3 << 40, {30: True})
    await until(lambda: posts[30])
    assert [len(posts[channel]) for channel in (20, 21, 22, 30)] == [0, 1, 0, 1]


@pytest.mark.parametrize("error", [3600, -3600])
async def test_a_wrong_clock_neither_stops_play_nor_lets_an_expired_command_act(host, error):
    host.discord.behind = error
    await host.start()
    channel = host.channel()
    await channel.send(payloads.command("encounter start", {}), age=90)
    await until(lambda: host.discord.requests["respond"])
    assert host.query("select * from encounters") == []
    assert not is_private(await channel("encounter start"))
    host.discord.behind += 600  # The host's clock jumps.
    await channel("next")
    assert "Turn 2" in text(await channel("next"))


async def test_a_server_that_removed_the_bot_while_it_was_cut_off_is_erased(host):
    gateway = host.discord.gateway
    gateway.servers.add(2 << 40)
    host.settings["BABCOM_KEEP_DAYS"] = "0"
    await host.start()
    staying, leaving = host.channel(), host.channel(2 << 40)
    await staying.rescue()
    await leaving.rescue()
    await until(lambda: "Ready." in host.log)
    gateway.servers.remove(leaving.server)
    await gateway.end_session(leaving.server)
    await until(lambda: "Erased the data of a server" in host.log)
    assert host.query("select id from channels") == [(staying.id,)]
