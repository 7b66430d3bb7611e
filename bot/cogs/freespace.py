"""`/freespace`. Discord allows the whole group 8,000 characters, so the wording is brief."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from discord import app_commands
from discord.app_commands import Namespace, Range, Transform
from discord.ext import commands

from bot.cogs.command import Interaction, attack, extras, play
from bot.cogs.suggest import Suggest, Text, units
from rules.games.freespace import (
    capitals,
    criticals,
    flights,
    gunnery,
    hits,
    impacts,
    interception,
    launches,
    locks,
    subspace,
)
from rules.games.freespace.subspace import Destination
from rules.play import lookup
from rules.play.damage import parts
from rules.play.scene import Scene
from rules.state.freespace import FLIGHT, Flight, Jumper, Warship
from rules.state.freespace_sheets import Facing, FlightSheet

U = TypeVar("U", bound=Jumper)


def _of(option: str, names: Callable[[U], Iterable[str]], *kinds: type[U]) -> Suggest:
    """Names from the unit that another option holds, or else from any that the caller may use."""

    def source(scene: Scene, options: Namespace) -> Iterable[str]:
        if typed := getattr(options, option):
            found = [listed.unit for listed in lookup.targets(scene, typed, *kinds)]
        else:
            seen = [unit for kind in kinds for unit in scene.view.all(kind)]
            found = [unit for unit in seen if scene.gm or scene.owns(unit)]
        return [name for unit in found for name in names(unit)]

    return Suggest(source)


def _types(scene: Scene, _options: Namespace) -> Iterable[str]:
    return (sheet.name for sheet in scene.catalogue.all(FlightSheet))


OwnFlight = Transform[str, Suggest(units(Flight, own=True, types=True))]
OwnShip = Transform[str, Suggest(units(Warship, own=True, types=True))]
OwnUnit = Transform[str, Suggest(units(Flight, Warship, own=True, types=True))]
Target = Transform[str, Suggest(units(Flight, Warship, types=True))]
Launcher = Transform[str, Suggest(units(Flight))]
Location = Transform[str, _of("target", parts, Flight, Warship)]
Turret = Transform[str, _of("attacker", lambda f: [t.name for t in f.sheet.turrets], Flight)]
Aboard = Transform[str, _of("attacker", locks.aboard, Flight)]
Guns = Transform[str, _of("unit", lambda f: [fit.name for fit in f.sheet.loadouts], Flight)]
Bank = Transform[str, _of("unit", lambda f: f.sheet.letters, Flight)]
ForSale = Transform[str, _of("unit", lambda f: [m.name for m in f.sheet.missiles], Flight)]
Reactor = Transform[str, _of("ship", lambda ship: ship.power_lost, Warship)]
Squadron = Transform[str, _of("ship", lambda ship: [s.name for s in ship.squadrons], Warship)]
CraftType = Transform[str, Suggest(_types)]
Node = Transform[str, Suggest(lambda scene, _: scene.view.freespace.nodes)]
Some = Range[int, 1, 20]
Boxes = Range[int, 1, 999]


class Freespace(commands.GroupCog, name="freespace", description="Freespace for Babylon 5 Wars"):
    @app_commands.command()
    @app_commands.rename(non_breaching="non-breaching")
    @extras("dice", "hidden", "force")
    async def hit(
        self,
        interaction: Interaction,
        target: OwnUnit,
        damage: Boxes,
        facing: Facing = "fore",
        non_breaching: bool = False,
        system: Location | None = None,
    ) -> None:
        """Take a hit through shields, armour and structure.

        Args:
            target: A flight, ship or type, or shield, breach and armour like 24 6 2
            damage: Before shields and armour
            facing: The side that is hit. By default fore
            non_breaching: The weapon does not breach shields
            system: The craft or system that is hit. By default a random one
        """
        await play(interaction, hits.hit.order(target, damage, facing, non_breaching, system))

    @app_commands.command()
    @attack
    async def fire(
        self,
        interaction: Interaction,
        target: Target,
        range: Text | None = None,
        attacker: OwnFlight | None = None,
        turret: Turret | None = None,
        facing: Facing = "fore",
    ) -> None:
        """Fire a flight's linked guns, or one turret mount.

        Args:
            target: A flight or ship. A type or a ship's defence also works
            range: In hexes. By default 1
            attacker: A flight. By default your own
            turret: A turret. By default the forward guns fire
            facing: The target's side. By default fore
        """
        await play(interaction, gunnery.fire.order(target, range, attacker, turret, facing))

    @app_commands.command()
    @extras("hidden", "force")
    async def lock(
        self,
        interaction: Interaction,
        target: Target,
        range: Text | None = None,
        attacker: OwnFlight | None = None,
        missile: Aboard | None = None,
    ) -> None:
        """Start an aspect lock, to launch on a later turn.

        Args:
            target: A flight or ship in arc
            range: In hexes. By default 1
            attacker: A flight. By default your own
            missile: By default the first that needs a lock
        """
        await play(interaction, locks.lock.order(target, range, attacker, missile))

    @app_commands.command()
    @attack
    async def launch(
        self,
        interaction: Interaction,
        target: Target | None = None,
        range: Text | None = None,
        attacker: OwnFlight | None = None,
        missile: Aboard | None = None,
        count: Range[int, 1, 4] = 1,
        craft: Range[int, 1, FLIGHT] = FLIGHT,
        facing: Facing = "fore",
    ) -> None:
        """Launch missiles or bombs.

        Args:
            target: A flight or ship. By default the one locked
            range: In hexes. By default 1
            attacker: A flight. By default your own
            missile: A type or bank. By default the locked or first type
            count: From each craft. By default 1, and 2 at most
            craft: How many craft launch. By default all
            facing: The target's side. By default fore
        """
        order = launches.launch.order(target, range, attacker, missile, count, craft, facing)
        await play(interaction, order)

    @app_commands.command()
    @extras("hidden", "force")
    async def countermeasures(
        self,
        interaction: Interaction,
        count: Range[int, 1, 99] | None = None,
        unit: OwnFlight | None = None,
        spread: Some | None = None,
    ) -> None:
        """Spend countermeasures against missiles aimed at a flight.

        Args:
            count: How many in all. By default one per missile
            unit: A flight. By default your own
            spread: Over how many missiles. By default all
        """
        await play(interaction, interception.countermeasures.order(count, unit, spread))

    @app_commands.command()
    @extras("hidden", "force")
    async def intercept(
        self,
        interaction: Interaction,
        target: Launcher | None = None,
        range: Text | None = None,
        unit: OwnUnit | None = None,
        spread: Some | None = None,
        rating: Some | None = None,
    ) -> None:
        """Fire on bombs or missiles, to spoil their rolls.

        Args:
            target: The flight that launched them. By default any enemy
            range: Hexes from a bomb's line, or from a missile's target
            unit: A flight, or a ship with a rating. By default your own
            spread: Over how many. By default all, or one for a ship
            rating: A ship's intercept rating, or each craft's
        """
        await play(interaction, interception.intercept.order(target, range, unit, spread, rating))

    @app_commands.command()
    @extras("dice", "modifier", "hidden")
    async def impact(self, interaction: Interaction, bombs: bool = False) -> None:
        """GM: land the missiles that are on their way.

        Args:
            bombs: Land the slow ballistics too, which otherwise wait for /next
        """
        await play(interaction, impacts.impact.order(bombs))

    @app_commands.command()
    @app_commands.rename(in_arc="in-arc")
    @extras("hidden", "force")
    async def arc(
        self,
        interaction: Interaction,
        in_arc: bool,
        target: Target | None = None,
        unit: OwnFlight | None = None,
    ) -> None:
        """Say whether a flight still faces its target.

        Args:
            in_arc: Each turn starts with every target in arc
            target: By default those of its lock and missiles
            unit: A flight. By default your own
        """
        await play(interaction, locks.arc.order(in_arc, target, unit))

    @app_commands.command()
    @extras("hidden", "force")
    async def jink(
        self, interaction: Interaction, levels: Range[int, 0, 20], unit: OwnFlight | None = None
    ) -> None:
        """Jink for this turn.

        Args:
            levels: Taken off shots at the flight, and its own
            unit: A flight. By default your own
        """
        await play(interaction, flights.jink.order(levels, unit))

    @app_commands.command()
    @extras("hidden", "force")
    async def boost(
        self,
        interaction: Interaction,
        amount: Range[int, 1, 99] | None = None,
        unit: OwnFlight | None = None,
    ) -> None:
        """Add to this turn's shield recharge.

        Args:
            amount: By default all that the sheet allows
            unit: A flight. By default your own
        """
        await play(interaction, flights.boost.order(amount, unit))

    @app_commands.command()
    @extras("hidden", "force")
    async def loadout(
        self,
        interaction: Interaction,
        unit: OwnFlight | None = None,
        guns: Guns | None = None,
        bank: Bank | None = None,
        missile: ForSale | None = None,
        count: Range[int, 0, 99] | None = None,
    ) -> None:
        """Choose a flight's guns and missiles, and see its cost.

        Args:
            unit: A flight. By default your own
            guns: A loadout from its sheet
            bank: The letter of a bank to load
            missile: The type for that bank
            count: For each craft. By default all that fit
        """
        await play(interaction, flights.loadout.order(unit, guns, bank, missile, count))

    @app_commands.command()
    @attack
    async def jump(
        self,
        interaction: Interaction,
        unit: OwnUnit | None = None,
        to: Destination = "this system",
        hex: Node | None = None,
    ) -> None:
        """Use a subspace drive. A damaged one may fail.

        Args:
            unit: A flight or ship. By default your own
            to: Where it goes. By default off the map, within this system
            hex: Its hex. Leaving the system needs a node's, which is assumed
        """
        await play(interaction, subspace.jump.order(unit, to, hex))

    @app_commands.command()
    async def node(self, interaction: Interaction, hex: Node, remove: bool = False) -> None:
        """GM: mark a hex as a jump node.

        Args:
            hex: As your map names it, like 1510
            remove: Take the node away
        """
        await play(interaction, subspace.node.order(hex, remove))

    @app_commands.command()
    @attack
    async def reactor(
        self,
        interaction: Interaction,
        ship: OwnShip | None = None,
        reactor: Reactor | None = None,
        damage: Range[int, 0, 999] = 0,
        power: Boxes | None = None,
        destroyed: bool = False,
    ) -> None:
        """Roll a reactor's critical, or enter its losses.

        Args:
            ship: By default your own
            reactor: Its name or number
            damage: Boxes to mark first
            power: Power lost to a critical that you rolled yourself
            destroyed: Mark all of its boxes
        """
        await play(interaction, criticals.reactor.order(ship, reactor, damage, power, destroyed))

    @app_commands.command()
    @attack
    async def sensors(
        self, interaction: Interaction, boost: Some, ship: OwnShip | None = None
    ) -> None:
        """Boost sensors. The critical is rolled at /next, or now if you type its die.

        Args:
            boost: The increase. From 7 to 9 is 2
            ship: A ship. By default your own
        """
        await play(interaction, criticals.sensors.order(boost, ship))

    @app_commands.command()
    @extras("hidden", "force")
    async def turn(
        self, interaction: Interaction, sides: Range[int, 1, 6] = 1, ship: OwnShip | None = None
    ) -> None:
        """Count a ship's turn against the super-capital limit.

        Args:
            sides: Hex sides. By default 1
            ship: By default your own
        """
        await play(interaction, capitals.turn.order(sides, ship))

    @app_commands.command()
    @extras("hidden", "force")
    async def squadrons(
        self,
        interaction: Interaction,
        ship: OwnShip | None = None,
        name: Squadron | None = None,
        craft: CraftType | None = None,
        count: Range[int, 0, 999] | None = None,
        remove: bool = False,
    ) -> None:
        """Show or change the squadrons aboard a destroyer.

        Args:
            ship: By default your own
            name: A squadron to add or change
            craft: What it flies
            count: How many. A new squadron has 12
            remove: Strike it off
        """
        await play(interaction, capitals.squadrons.order(ship, name, craft, count, remove))
