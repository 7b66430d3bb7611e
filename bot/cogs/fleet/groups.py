"""`/fighters` and `/point-defence`."""

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.cogs.command import Interaction, attack, extras, play
from bot.cogs.fleet.options import AnyShip, Few, OwnShip, Target
from bot.cogs.suggest import Suggest, Text, units
from rules.games.fleet import groups
from rules.games.fleet.point_defence import point_defence
from rules.state.fleet import Group

OwnGroups = Transform[str, Suggest(units(Group, own=True, groups=True, types=True), many=True)]
AnyGroup = Transform[str, Suggest(units(Group, types=True))]


class Groups(commands.GroupCog, name="fighters", description="Fighter groups in a fleet battle"):
    @app_commands.command()
    @extras("hidden", "force")
    async def launch(
        self,
        interaction: Interaction,
        ship: OwnShip | None = None,
        count: Range[int, 1, 20] | None = None,
        name: Text | None = None,
    ) -> None:
        """Launch fighter groups from a ship's bays.

        Args:
            ship: The carrier. By default your own ship
            count: How many groups. By default all that it can launch
            name: Alpha makes Alpha 1, Alpha 2 and so on. By default they take the ship's name
        """
        await play(interaction, groups.launch.order(ship, count, name))

    @app_commands.command()
    @attack
    async def attack(
        self,
        interaction: Interaction,
        target: Target,
        range: Text | None = None,
        group: OwnGroups | None = None,
    ) -> None:
        """Attack a ship with fighter groups, or dogfight another group.

        Args:
            target: A ship, gate or group. Let its point defence fire first
            range: In inches. By default the map's, or else 6
            group: The groups that attack. By default all of yours that can
        """
        await play(interaction, groups.attack.order(target, range, group))


class PointDefence(commands.Cog):
    @app_commands.command(name="point-defence")
    @attack
    async def point_defence(
        self,
        interaction: Interaction,
        target: AnyGroup,
        range: Text | None = None,
        ship: OwnShip | None = None,
        pdaf: Few | None = None,
        adaf: Few | None = None,
        friend: AnyShip | None = None,
    ) -> None:
        """Fire a ship's PDAF and ADAF at a fighter group.

        Args:
            target: A fighter group. For single fighters and missiles, use /af-fire
            range: In inches. By default the map's, or else 6
            ship: The ship that fires. By default your own
            pdaf: How many PDAF fire. With neither number, every weapon that can
            adaf: How many ADAF fire
            friend: Another ship that the group is attacking. Like Lexington at 4
        """
        await play(interaction, point_defence.order(target, range, ship, pdaf, adaf, friend))
