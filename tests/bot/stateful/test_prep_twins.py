"""Twin campaigns. In one the GM also does things at random in a prep room, and players cannot tell.

`PREP_TWINS=50` plays more of them.
"""

import os
from itertools import count
from random import Random

import pytest

from bot.app.campaign_records import CampaignRecords
from tests.bot.stateful.typist import Typist
from tests.support.direct import GM, SUSAN, WARREN, direct
from tests.support.evening import Evening, readable
from tests.support.sheets import BREW, IVANOVA, KEFFER

TABLE, PREP, THREAD = 1, 2, 3
EVENING = [
    (GM, "/encounter start scenario:corridor-firefight party:True autopilot:True"),
    (GM, "/next"),
    (SUSAN, "/fortune reason:luck"),
    (GM, "/unit damage unit:Keffer amount:3"),
    (WARREN, "/note text:Ouch"),
    (GM, "/undo"),
    (GM, "/encounter end"),
    (GM, "/encounter start scenario:freighter-rescue party:True"),
    (SUSAN, "/check skill:Diplomacy dice:1 1"),
]
LOOKS = "/recap scope:campaign", "/campaign export", "/campaign show", "/pc list", "/homebrew list"
REHEARSALS = [
    "/encounter start party:True",
    "/encounter start scenario:boarding-action party:True autopilot:True",
    "/encounter start scenario:raider-ambush party:True autopilot:True",
    *("/next", "/undo", "/encounter end", "/encounter resume", "/scenario save name:Trap"),
    *("/unit damage unit:Ivanova amount:13", "/unit add type:Zarg", "/note text:Kosh"),
    *("/pc retire name:Keffer dead:True", "/pc create name:Morden sheet:Charm 6", "/pc rest"),
    *("/pc edit name:Ivanova rename:Susie", "/check skill:Charm unit:Ivanova dice:1 1"),
]
NO_REHEARSAL = "campaign gm", "campaign use", "campaign leave", "simulate"
"""The first three are the GM's word on who runs the campaign and where."""


async def rehearse(table, source):
    """Half of it is sure to touch the party, and half is any command with any options."""
    at = source.choice([PREP, PREP, THREAD])

    async def suggest(user, command, option, options):
        return (await table.suggest(user, at, command, option, options)).choices

    if source.random() < 0.5:
        answer = await table.type(GM, at, source.choice(REHEARSALS))
    else:
        name = source.choice([each for each in table.commands if each not in NO_REHEARSAL])
        options = await Typist(source, suggest).fill(GM, table.commands[name], [BREW])
        options = {key: value for key, value in options.items() if key != "secret"}
        answer = await table.call(GM, at, name, options)
    if answer.buttons:
        await table.click(GM, at, answer.buttons[0][1])


async def received(database, seed, rehearsals):
    """All that the players get, and their sheets, after each step of an evening."""
    source, seen = Random(seed), []
    async with direct(database) as table:
        evening, table.parents[THREAD] = Evening(table), PREP
        await evening(GM, "/campaign start")
        await evening(SUSAN, f"/pc create name:Ivanova sheet:{IVANOVA}")
        await evening(WARREN, f"/pc create name:Keffer sheet:{KEFFER}")
        await evening(GM, "/campaign use", at=PREP)
        await evening(GM, "/homebrew import", at=PREP, file=BREW)
        for step, (user, line) in enumerate(EVENING, 1):
            for _ in range(rehearsals):
                await rehearse(table, source)
            table.ids = count(10_000 * step)
            table.source.seed(step)
            answers = [await table.type(user, TABLE, line)]
            answers += [await table.type(SUSAN, TABLE, look) for look in LOOKS]
            party = [person for person in evening.party().values() if not person.npc]
            seen.append(([readable(answer, SUSAN) for answer in answers], party))
    return seen


@pytest.mark.usefixtures("undrawn")
@pytest.mark.parametrize("seed", range(int(os.environ.get("PREP_TWINS", "3"))))
async def test_players_cannot_tell_that_the_gm_has_rehearsed(tmp_path, seed):
    quiet = await received(tmp_path / "quiet.db", seed, 0)
    assert await received(tmp_path / "busy.db", seed, 8) == quiet


@pytest.mark.usefixtures("undrawn")
async def test_a_rehearsal_that_reaches_the_party_is_found(tmp_path, monkeypatch):
    monkeypatch.setattr(CampaignRecords, "_store", CampaignRecords.store_originals)
    assert await received(tmp_path / "busy.db", 0, 8) != await received(tmp_path / "quiet.db", 0, 0)
