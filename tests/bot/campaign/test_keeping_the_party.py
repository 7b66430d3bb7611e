"""However encounters come and go, the party stays whole and the GM's prep stays secret."""

import os
from collections import Counter
from random import Random

import pytest

from tests.support.direct import GM, SUSAN, WARREN
from tests.support.evening import readable
from tests.support.sheets import BREW

TABLES, STUDY = (1, 2), 3
PLAYERS = {SUSAN: "Ivanova", WARREN: "Keffer"}
SECRET = "zarg"
"""It is in the name of all that the GM prepares."""
GMS_STEPS = [
    *(
        f"/encounter start scenario:{name} party:True"
        for name in ("freighter-rescue", "corridor-firefight", "shadow-ambush")
    ),
    *("/encounter start scenario:Zarg's open door", "/encounter start scenario:missile-run"),
    *("/encounter start keep:Earth", "/encounter start keep:Security party:True"),
    *("/encounter end", "/encounter resume", "/encounter resume encounter:#1"),
    *("/encounter forget", "/encounter export", "/encounter import", "/encounter import"),
    *["/undo"] * 4,
    *["/redo"] * 2,
    *("/pc launch craft:Starfury", "/pc launch craft:Omega", "/unit remove unit:Keffer"),
    *("/pc rest fortune:0", "/scenario add name:Zarg plan hidden:True", "/recap scope:campaign"),
    "/setback names:party skill:Notice reason:zarg dice:1 1",
]
PLAYERS_STEPS = ["/fortune reason:luck"] * 3 + ["Join", "Join", "/pc edit sheet:Wits {n}"]
LOOKS = [
    *("/campaign export", "/campaign show", "/recap", "/recap scope:campaign", "/pc list"),
    *("/pc show", "/play", "/scenario list", "/scenario export name:z", "/homebrew list"),
    *("/encounter export", "/encounter log", "/encounter show", "/encounter start scenario:z"),
    *("/scenario add name:z", "/check skill:Piloting against:z", "/unit show unit:z"),
]


async def prepare(evening):
    await evening(GM, "/homebrew import secret:True", file=BREW)
    await evening(GM, "/campaign use prep:False", at=2)
    await evening(GM, "/campaign use", at=STUDY)
    for line in (
        "/encounter start name:Zarg lair",
        "/unit add type:Zarg side:Zargs count:3",
        "/unit skills unit:Zargs sheet:Zargcraft = 9",
        "/scenario save name:Zarg plan",
        "/encounter start scenario:corridor-firefight",
        "/scenario add name:Zarg plan hidden:True",
        "/scenario save name:Zarg's open door",
        "/note text:The Zarg are coming secret:True",
        "/encounter start scenario:Zarg plan party:False",
    ):
        await evening(GM, line, at=STUDY)


class Walk:
    """It keeps its own count of each character's Fortune, from what the table is told."""

    def __init__(self, evening, seed):
        self.evening, self.table, self.source = evening, evening.table, Random(seed)
        self.fortune = dict.fromkeys(PLAYERS.values(), 40)
        self.files, self.done = [], Counter()

    async def step(self):
        source, at = self.source, self.source.choice(TABLES)
        user = source.choice([GM, GM, *PLAYERS])
        line = source.choice(GMS_STEPS if user == GM else PLAYERS_STEPS).format(
            n=source.randint(1, 9)
        )
        answer = await self._do(user, at, line)
        if answer is None or answer.refused:
            return
        self.done[line.split(":")[0]] += 1
        if line == "/encounter export":
            self.files.append(answer.file)
        for name in self.fortune:
            if f"**{name}** spends Fortune" in answer.text:
                self.fortune[name] += 1 if line == "/undo" else -1
        for player in PLAYERS:
            assert SECRET not in readable(answer, player).lower(), line
        assert not (answer.shows_command and SECRET in line.lower()), line

    async def _do(self, user, at, line):
        table = self.table
        if line == "Join":
            latest = table.channel(at).latest
            return latest and await table.click(user, at, f"board:{latest.id}:join:0")
        if line == "/encounter import" and not self.files:
            return None
        more = {"file": self.source.choice(self.files)} if line == "/encounter import" else {}
        answer = await table.type(user, at, line, **more)
        sure = [id for label, id in answer.buttons if label.startswith(("End it and", "Erase"))]
        return await table.click(user, at, sure[0]) if sure else answer

    def check_the_party(self):
        party = self.evening.party()
        assert {name: person.fortune for name, person in party.items()} == self.fortune
        stored = self.table.db.execute("select id, encounter from characters where encounter")
        seats = []
        for at in (*TABLES, STUDY):
            if (latest := self.table.channel(at).latest) and latest.running:
                units = self.table.encounter(at).units
                seats += [(seat.person, latest.id) for unit in units for seat in unit.crew]
        assert sorted(seats) == sorted(stored)

    async def look_for_secrets(self):
        source, table = self.source, self.table
        user, at = source.choice([*PLAYERS]), source.choice(TABLES)
        line = source.choice(LOOKS)
        assert SECRET not in readable(await table.type(user, at, line), user).lower(), line
        options = [
            (n, p.name) for n, c in table.commands.items() for p in c.parameters if p.autocomplete
        ]
        own = [
            each
            for each in options
            if each[0].startswith(("scen", "pc", "camp", "check", "encounter s"))
        ]
        for name, option in (source.choice(own), source.choice(options)):
            answer = await table.suggest(user, at, name, option, {option: "zar"})
            assert SECRET not in repr(answer.choices).lower(), (name, option)


@pytest.mark.parametrize("seed", range(int(os.environ.get("CAMPAIGNS", "2"))))
async def test_no_character_is_lost_doubled_or_in_two_fights_and_no_prep_gets_out(evening, seed):
    await prepare(evening)
    for user in PLAYERS:
        await evening(user, "/pc edit sheet:Fortune 40")
    walk = Walk(evening, seed)
    for _ in range(90):
        await walk.step()
        walk.check_the_party()
        await walk.look_for_secrets()
    assert len(walk.done) >= 8


async def test_undo_after_a_resume_keeps_what_happened_in_between(evening):
    await evening(GM, "/encounter start scenario:corridor-firefight party:True")
    await evening(SUSAN, "/fortune reason:luck")
    await evening(GM, "/campaign use prep:False", at=2)
    await evening(GM, "/encounter end")
    await evening(GM, "/encounter start party:True", at=2)
    await evening(SUSAN, "/fortune reason:luck", at=2)
    await evening(GM, "/unit damage unit:Ivanova amount:2", at=2)
    assert "another running encounter" in await evening.refused(GM, "/encounter resume")
    await evening(GM, "/encounter end", at=2)
    await evening(GM, "/encounter resume")
    await evening(GM, "/undo")
    person, unit = evening.party()["Ivanova"], evening.table.encounter(1).units[0]
    assert (person.fortune, unit.fortune, len(person.hits), len(unit.hits)) == (2, 2, 1, 1)


async def test_keep_brings_a_pilot_once_and_an_unanswered_ejection_costs_their_fortune(evening):
    await evening(GM, "/encounter start scenario:freighter-rescue party:True")
    await evening(GM, "/unit damage unit:Ivanova amount:99")
    await evening(GM, "/encounter start scenario:raider-ambush keep:Earth party:True")
    names = [unit.name for unit in evening.table.encounter(1).units if unit.side == "Earth"]
    assert sorted(names) == ["Alpha 3", "Alpha 4", "Freighter", "Ivanova", "Keffer"]
    assert evening.party()["Ivanova"].fortune == 2


async def test_slow_work_starts_again_if_another_channel_changes_the_party(evening, monkeypatch):
    """Channel 1 has seated Ivanova, but not yet committed that, when channel 2 does so too."""
    await evening(GM, "/campaign use prep:False", at=2)
    await evening(GM, "/encounter start", at=2)
    workers, overtaken = evening.table.bot.runner.workers, []
    run = workers.run

    async def dawdle(channel, job):
        result = await run(channel, job)
        if not overtaken:
            overtaken.append(evening.table.answer)
            await evening(GM, "/pc launch craft:Starfury names:Ivanova", at=2)
            evening.table.answer = overtaken[0]
        return result

    monkeypatch.setattr(workers, "run", dawdle)
    await evening(GM, "/encounter start party:True")
    names = [[unit.name for unit in evening.table.encounter(at).units] for at in TABLES]
    assert names == [["Keffer"], ["Ivanova"]]
