"""The moves that a fighter or its ship is offered, each with what it gains and risks.

The autopilot takes the best, and a player is offered that and others that differ in what matters.
"""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import Any

from rules.basics.geometry import Point
from rules.basics.helms import Destination
from rules.basics.refusal import listing
from rules.engine.moves import Offer, Offers
from rules.engine.prospects import MOST_DESTINATIONS, Prospect, varied, whole_percent
from rules.engine.scene import Scene
from rules.games.fighters import autopilot
from rules.games.fighters.activation import Activate
from rules.games.fighters.dogfight import Dogfight
from rules.games.fighters.gunnery import Target
from rules.games.fighters.outlooks import Lookout, Outlook
from rules.games.missiles.salvos import chasers
from rules.map.moving import MoveUnits, has_moved, manoeuvre_name, prospect_of
from rules.map.placing import position_of
from rules.map.standing_orders import goal_of
from rules.state.fighters import IMPULSES, REACH, Fighter, pilot_effects, range_modifier
from rules.state.fleet.ships import Ship
from rules.state.unit import FIRED, Unit
from rules.state.whereabouts import side_of

_GOOD_RANGE = 6


def in_contact(scene: Scene, unit: Fighter | Ship, start: Point | None = None) -> bool:
    """Whether a shot at or from an enemy could follow a move from there, or from where it is."""
    encounter, map = scene.encounter, scene.encounter.map
    if isinstance(unit, Ship) and any(chasers(scene, unit)):
        return True
    two_moves = 2 * map.helm(unit).budget
    reach = two_moves + _GOOD_RANGE
    here = position_of(unit).point
    start = start or here
    can_fire = FIRED not in unit.used and unit.can_fight

    def matters(enemy: Target) -> bool:
        """One that is flying away is no threat worth a call, unless it is near and may turn."""
        gap, may_fire = position_of(enemy).point.distance(start), FIRED not in enemy.used
        is_leaving = isinstance(enemy, Fighter) and not position_of(enemy).faces(start, 240)
        is_leaving &= gap > two_moves or encounter.must_escape(enemy)
        threatens = may_fire and enemy.can_fight and not is_leaving
        return gap <= reach and (can_fire or threatens)

    near = autopilot.enemies(encounter, unit, reach + here.distance(start))
    return any(matters(enemy) for enemy in near)


def offers(scene: Scene, unit: Fighter | Ship) -> Offers:
    """The best move, and then the best shot, the safest place and the best of the rest."""
    intent = next(autopilot.intents(scene, unit))
    ranked = Lookout(scene, unit, goal_of(scene.encounter, unit, intent)).ranked()
    quarry = scene.encounter.get(intent.unit, Unit)
    aims = (
        lambda each: each.damage + each.score / 100,
        lambda each: each.score / 10 - each.danger,
        lambda each: 10 * bool(each.tailing) + each.score,
    )
    result = partial(_result, unit, is_quiet=_is_quiet(ranked))
    for outlook in islice(varied(ranked, aims, result, partial(_title, unit)), MOST_DESTINATIONS):
        yield from _offer(scene, unit, outlook, quarry)


def _is_quiet(ranked: Sequence[Outlook]) -> bool:
    return not any(
        each.target or each.covered_by or each.leads or round(each.danger) for each in ranked
    )


def _result(unit: Unit, each: Outlook, *, is_quiet: bool) -> object:
    """Two moves are one choice unless a player could tell their lines apart.

    If none has a shot or a risk, what is left to choose is the way to go.
    """
    if is_quiet:
        return _title(unit, each), bool(each.crash)
    ids = [other and other.id for other in (each.target, each.tailing, *each.covered_by)]
    danger = round(min(lead for _, lead in each.leads) / 3) if each.leads else round(each.danger)
    return *ids, round(each.chance, 1), danger, bool(each.behind), bool(each.crash)


def _offer(scene: Scene, unit: Fighter | Ship, outlook: Outlook, quarry: Unit | None) -> Offers:
    """Under impulses a good shot is fired with the move, and in the last any shot is."""
    steps, then = outlook.move.steps, None
    fires_on_the_move = isinstance(unit, Fighter) and scene.encounter.map.by_impulses
    if outlook.target and fires_on_the_move and not _is_saved(scene, unit, outlook):
        then = Dogfight(target=outlook.target.name, attacker=unit.name)
    for offer in MoveUnits.offer_of(scene, unit, orders=" ".join(map(str, steps)) or "hold"):
        yield offer.leading_to(
            _prospect(scene, unit, outlook, quarry, fires=bool(then)), then, outlook.target
        )


def _is_saved(scene: Scene, unit: Unit, outlook: Outlook) -> bool:
    """Whether it is a fighter whose shot is so long that it is better kept for a later impulse."""
    encounter = scene.encounter
    if not (isinstance(unit, Fighter) and encounter.map.by_impulses):
        return False
    counted = outlook.range + pilot_effects(unit.sheet.pilot).range
    return encounter.flying.round < IMPULSES and range_modifier(counted) < 0


@prospect_of.register
def _(unit: Fighter, scene: Scene, move: Destination) -> Prospect:
    outlook = Lookout(scene, unit, None).outlook(move)
    return _prospect(scene, unit, outlook, None, fires=False)


def _prospect(
    scene: Scene, unit: Unit, outlook: Outlook, quarry: Unit | None, *, fires: bool
) -> Prospect:
    move = outlook.move
    if outlook.target:
        gain = _shot_from(scene, unit, outlook, outlook.target)
    else:
        why = "has fired" if FIRED in unit.used else "no shot"
        where = _place_by(scene, move, quarry) if quarry else ""
        gain = ", ".join(filter(None, [why if isinstance(unit, Fighter) else "", where]))
    title = _title(unit, outlook) + ", fire" * fires
    return Prospect(unit, move.path, move.heading, title, gain, _risk(outlook))


def _shot_from(scene: Scene, unit: Unit, outlook: Outlook, target: Target) -> str:
    encounter, chance = scene.encounter, whole_percent(outlook.chance)
    if _is_saved(scene, unit, outlook):
        chance = "a long shot"
    elif encounter.map.by_vectors and isinstance(target, Fighter):
        chance += "" if has_moved(encounter, target) else " if it stays"
    return f"{target.name} at {outlook.range:.0f} MU, {chance}"


def _place_by(scene: Scene, move: Destination, quarry: Unit) -> str:
    """How the move leaves it placed for a later shot at whomever it is making for."""
    if (there := quarry.position) is None:
        return ""
    is_facing = abs(move.bearing(there.point)) <= scene.house.fire_arc / 2
    where = f"{move.end.distance(there.point):.0f} MU {side_of(there.bearing(move.end))}"
    return f"{where} {quarry.name}{' and facing it' * is_facing}"


def _title(unit: Unit, outlook: Outlook) -> str:
    if outlook.tailing:
        return f"On {outlook.tailing.name}'s tail"
    if outlook.behind and not (outlook.target or outlook.covered_by):
        return f"Behind {outlook.behind.title}"
    return manoeuvre_name(position_of(unit), outlook.move.end, outlook.move.heading)


def _risk(outlook: Outlook) -> str:
    if outlook.crash:
        return f"drifts into {outlook.crash.title} next turn"
    if outlook.caught_by:
        return f"cannot outrun {listing(outlook.caught_by, 'and', 2)}"
    if outlook.leads:
        spare = round(min(lead for _, lead in outlook.leads))
        return f"can outrun the missiles {f'by {spare} MU' if spare else 'by a hair'}"
    if covered_by := [unit.name for unit in outlook.covered_by]:
        return f"in the arc{'s' * (len(covered_by) > 1)} of {listing(covered_by, 'and', 2)}"
    if outlook.danger >= 0.5:
        return f"risks about {max(1, round(outlook.danger))} damage if they come round"
    return "out of sight" if outlook.is_unseen else "in nobody's arc"


def making_way(scene: Scene, fighter: Fighter, best: Offer[Any]) -> Offers:
    """Using its place to make an enemy move first, when it gains by moving after that enemy.

    Under vector movement all fire follows all movement, so the later mover lines up the shot.
    Under impulses an enemy that has fired can safely be made to commit, if there is no shot yet.
    """
    encounter = scene.encounter
    if best.then or FIRED in fighter.used or not fighter.can_fight:
        return
    near = autopilot.enemies(encounter, fighter, encounter.map.helm(fighter).budget + REACH)
    quarry = min(near, key=partial(encounter.map.distance, fighter), default=None)
    if isinstance(quarry, Fighter) and (encounter.map.by_vectors or FIRED in quarry.used):
        for variant in Activate.variants(scene, fighter):
            if variant["unit"] == quarry.name:
                yield from Activate.offer_of(scene, fighter, **variant)
