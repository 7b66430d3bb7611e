"""`/scenario`: the GM's preparation. Nothing of it reaches the table until it is played."""

from collections.abc import Sequence
from typing import Annotated

from bot.app.admin import lookup
from bot.app.admin.lookup import AnyScenario, SavedScenario
from bot.app.suggestions import FromTheStore
from bot.app.transaction import AdminCommand, Transaction
from bot.render.campaign.story import NOW_ITS_GM, forces
from bot.render.post import File, say
from bot.render.reply import Whisper
from bot.render.text import bold, dotted, escape, file_name, small
from bot.store import scenarios
from bot.store.scenarios import Saved
from rules.basics.model import build
from rules.basics.names import choose, fold
from rules.basics.refusal import Refusal
from rules.campaign.prep import as_prepared, reinforce
from rules.campaign.taking_seats import OWN_SIDE
from rules.engine import spawning
from rules.engine.events import Event
from rules.engine.inputs import Text, between
from rules.engine.orders import LOOK, CommandFlags
from rules.engine.suggestions import Typed
from rules.files.export import write_export
from rules.games import CLOCK
from rules.rulebook import REFEREE
from rules.state.campaign import MOST_PREP, MOST_SCENARIOS, Prepared
from rules.state.encounter import Encounter

_PRIVATE = CommandFlags(audience="caller", slow=True)


def _named(transaction: Transaction, typed: str) -> Saved:
    return choose(typed, {each.name: each for each in _known(transaction)}, "saved scenario")


def _known(transaction: Transaction) -> list[Saved]:
    """A player is told the same whether or not there are any."""
    if not (known := lookup.known_scenarios(transaction)):
        raise Refusal(
            "You have no scenario here. A GM sets a fight up, and then uses /scenario save."
        )
    return known


def _file(transaction: Transaction, saved: Saved) -> File:
    encounter = scenarios.encounter(transaction.db, saved)
    return File(file_name(saved.name, "json"), write_export(encounter, transaction.channel.house))


def _any(transaction: Transaction, typed: str) -> Encounter:
    """A saved scenario, or one of the catalogue's."""
    if saved := lookup.find_scenario(transaction, typed):
        return saved
    scene = transaction.scene.for_babcom(Encounter())
    spawning.start(scene, scenario=typed)
    return scene.encounter


def _sides(transaction: Transaction, typed: Typed) -> list[str]:
    is_asked = transaction.scene.gm and typed.get("name")
    return _any(transaction, typed["name"]).sides if is_asked else []


def _party_side(encounter: Encounter) -> str:
    if not (sides := encounter.view(gm=False).open_sides):
        return f"The party will be a side of its own, {OWN_SIDE}."
    return (
        f"The party will join {escape(sides[0])}. If that is their enemy, close it with "
        "`/encounter side open:False` and save again."
    )


class SaveScenario(AdminCommand, verb="scenario save", flags=_PRIVATE):
    """GM: keep the present encounter for later, in secret."""

    name: Text
    """What you will call it. Players see only the encounter's own name"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        db, records, scene = transaction.db, transaction.records, transaction.scene
        scene.require_gm("save a scenario")
        becomes_gm = records.open_for_a_secret()
        records.require_gm("save a scenario")
        keepers = {"author": scene.user, "shared": bool(records.campaign.gms)}
        new = build(Prepared, keepers | {"name": self.name, "encounter": as_prepared(scene)})
        known = lookup.known_scenarios(transaction)
        old = [each for each in known if fold(each.name) == fold(new.name)]
        replaced = {each.id for each in old}
        kept = [each for each in scenarios.saved(db, records.require()) if each.id not in replaced]
        if len(kept) >= MOST_SCENARIOS:
            raise Refusal(f"A campaign keeps at most {MOST_SCENARIOS} scenarios. Remove one first.")
        if sum(each.size for each in kept) + new.size > MOST_PREP:
            raise Refusal(
                "A campaign's scenarios come to 4 MiB at most. Remove one, or some units."
            )
        post = say(
            dotted(f"Saved {bold(new.name)}", forces(new.encounter)),
            _party_side(new.encounter),
            small(
                "`/encounter start scenario:` begins it. `/scenario add` brings it into a fight."
            ),
            small("It replaces the one in this file.") if old else None,
            NOW_ITS_GM if becomes_gm else None,
            files=[_file(transaction, each) for each in old],
        )
        for each in old:
            scenarios.remove(db, records.require(), each)
        scenarios.put(db, records.require(), new)
        return [Whisper(post)]


class AddScenario(
    AdminCommand, verb="scenario add", flags=CommandFlags(secret_inputs=True, slow=True)
):
    """GM: bring a scenario's units into this fight, as reinforcements."""

    plays = True

    name: AnyScenario
    """Which scenario"""
    hidden: bool = False
    """Keep them from the players until they fire or are revealed"""
    turn: Annotated[int, between(1, 999)] | None = None
    """Keep them hidden until this turn, when they reveal themselves"""
    side: Annotated[str, FromTheStore(_sides)] | None = None
    """Only the units of this side. By default all"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        scene = transaction.scene
        scene.require_gm("add reinforcements")
        if self.turn is not None and self.turn <= scene.encounter.turn:
            raise Refusal(f"It is turn {scene.encounter.turn} already. Give a later one.")
        coming = _any(transaction, self.name)
        events = reinforce(scene, coming, self.side, hidden=self.hidden, turn=self.turn)
        events = CLOCK.settle(scene, events) + scene.notes.asides + REFEREE.carry_on(scene).events
        transaction.save_scene(public=False)
        due = f"They reveal themselves on turn {self.turn}."
        return [*events, Whisper(say(small(due)))] if self.turn else events


class ListScenarios(AdminCommand, verb="scenario list", flags=LOOK):
    """GM: see the scenarios that are saved."""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        known = _known(transaction)
        lines = [
            dotted(bold(each.name), forces(scenarios.encounter(transaction.db, each)))
            for each in known
        ]
        return [Whisper(say(f"Saved: {len(known)} of at most {MOST_SCENARIOS}", *lines))]


class ExportScenario(AdminCommand, verb="scenario export", flags=LOOK):
    """GM: get a saved scenario as a JSON file, privately."""

    name: SavedScenario
    """Which one"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        saved = _named(transaction, self.name)
        advice = small("`/encounter import` opens it, and `/scenario save` then keeps it.")
        file = _file(transaction, saved)
        return [Whisper(say(bold(saved.name), advice, files=[file]))]


class RemoveScenario(AdminCommand, verb="scenario remove", flags=_PRIVATE):
    """GM: remove a saved scenario. The answer carries its file."""

    name: SavedScenario
    """Which one"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        saved = _named(transaction, self.name)
        file = _file(transaction, saved)
        scenarios.remove(transaction.db, transaction.records.require(), saved)
        advice = small("To put it back, `/encounter import` this file and `/scenario save` it.")
        return [Whisper(say(f"Removed {bold(saved.name)}.", advice, files=[file]))]
