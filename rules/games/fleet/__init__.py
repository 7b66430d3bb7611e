"""Babylon 5 for Full Thrust, by Marshall Grover."""

from rules.engine.game import Game
from rules.games.fleet import (
    broadside,
    damage_control,
    defending,
    energy_mines,
    fire,
    groups,
    hyperspace,
    jump_points,
    mines,
    movement,
    orders,
    phases,
    point_defence,
    railguns,
    refit,
    sorties,
    telepaths,
    volley,
)
from rules.games.fleet.autopilot import choices, retreat
from rules.games.fleet.charts import CHARTS
from rules.state.fleet.battle import Group
from rules.state.fleet.ships import Ship
from rules.state.missiles import Salvo

GAME = Game(
    "Fleet battles",
    units=(Ship, Group, Salvo),
    moves=[
        orders.WriteOrders,
        broadside.FireBroadside,
        volley.FireVolley,
        defending.Defend,
        point_defence.PointDefence,
        groups.LaunchGroups,
        sorties.SendGroups,
        groups.Strafe,
        sorties.LandGroups,
        telepaths.TelepathAttack,
        energy_mines.FireEnergyMine,
        mines.LayMine,
        mines.SetOffMine,
        jump_points.OpenPoint,
        jump_points.ClosePoint,
        jump_points.RuinPoint,
        jump_points.Destabilise,
        hyperspace.EnterHyperspace,
        hyperspace.Arrive,
        hyperspace.RechargeDrive,
        damage_control.ControlDamage,
        refit.Refit,
    ],
    end_turn=[
        movement.move_the_rest,
        movement.launch_and_open,
        hyperspace.recharge_the_rest,
        retreat.scatter_stranded_groups,
    ],
    start_turn=[
        movement.clear_initiative,
        fire.release_targets,
        telepaths.loosen_holds,
        jump_points.run_points,
    ],
    reactions=[mines.watch_for_ships, jump_points.ruin_points, sorties.lose_landed_groups],
    phases=phases.phases,
    steps=[
        movement.move_when_all_are_in,
        movement.launch_when_all_are_in,
        movement.roll_when_all_are_in,
    ],
    tasks=[phases.ORDERS, phases.FLY, phases.TELEPATH, phases.FIRE, phases.REPAIR],
    habits=[point_defence.POINT_DEFENCE, damage_control.DAMAGE_CONTROL, choices.GROUPS],
    questions=[railguns.RAILGUNS, energy_mines.BLAST],
    charts=CHARTS,
)
