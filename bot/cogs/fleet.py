"""A fleet's guns."""

from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Namespace, Range, Transform
from discord.ext import commands

from bot.cogs.command import Interaction, attack, play
from bot.cogs.suggest import Suggest, Text, units, words
from rules.games.fleet.volley import direct_mounts, volley
from rules.play import lookup
from rules.play.scene import Scene
from rules.state.fleet import Gate, Group
from rules.state.ship import Ship
from rules.state.weapons import ARCS


def _mounts(scene: Scene, options: Namespace) -> Iterable[str]:
    mounts = direct_mounts(lookup.target(scene, options.ship or "", Ship).unit)
    return [*(mount.names[0] for mount in mounts.values()), *mounts]


OwnShip = Transform[str, Suggest(units(Ship, own=True, types=True))]
Target = Transform[str, Suggest(units(Ship, Gate, Group, types=True))]
Arc = Transform[str, Suggest(words(*ARCS.values()))]
Mounts = Transform[str, Suggest(_mounts, many=True)]
Few = Range[int, 0, 20]


class Fleet(commands.Cog):
    @app_commands.command()
    @attack
    async def volley(
        self,
        interaction: Interaction,
        ship: OwnShip,
        target: Target,
        range: Text | None = None,
        arc: Arc | None = None,
        weapons: Mounts | None = None,
        intercept: Few | None = None,
    ) -> None:
        """Fire a ship's batteries and railguns at one target.

        Args:
            ship: The ship that fires. A type such as Omega works too
            target: A ship or a gate. A Shadow may also fire at a fighter group
            range: In inches. By default the map's, or else 12
            arc: Fore, port, starboard or aft. By default the map's, or else fore
            weapons: Like A, megabattery 1. By default all that bear
            intercept: The target's PDAF and ADAF against railguns. By default its owner is asked
        """
        await play(interaction, volley.order(ship, target, range, arc, weapons, intercept))
