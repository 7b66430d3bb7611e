"""A short hint for each thing that a new table meets, shown the first time that it comes up."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.engine.damage import Damaged
from rules.engine.events import Event, Moved
from rules.engine.turn_order import each_of
from rules.games.fighters.activation import Activate, Activated
from rules.games.fighters.dogfight import Dogfight
from rules.games.fighters.tailing import Tailed
from rules.games.firefight.bursts import BurstFired
from rules.games.firefight.gas import GasSpread
from rules.games.firefight.grenade_dodging import Dodge
from rules.games.firefight.grenade_throwing import ThrowGrenade
from rules.games.firefight.gunfire import Fire
from rules.games.firefight.wounds import Suffered
from rules.games.fleet.broadside import FireBroadside
from rules.games.fleet.groups import Strafed
from rules.games.fleet.hyperspace import EnterHyperspace
from rules.games.fleet.orders import WriteOrders
from rules.games.fleet.telepaths import TelepathAttack
from rules.games.freespace.flights import DropoutRolled
from rules.games.freespace.guns import FireGuns
from rules.games.freespace.hits import CraftStruck
from rules.games.freespace.launches import LaunchMissiles
from rules.games.freespace.locks import LockOn
from rules.games.freespace.moving import CloseIn
from rules.games.missiles.salvos import Flew
from rules.map.moving import MoveUnits
from rules.map.standing_orders import GiveStandingOrder
from rules.turns.calls import Call


class Hint(NamedTuple):
    key: str
    """What a channel stores once it has seen this."""
    about: type
    """A move that the call suggests, an event that the table is told of, or the call itself."""
    text: str


HINTS = [
    # Any game
    Hint(
        "call",
        Call,
        "The blue button always moves the game on. **More…** shows all else that you can do.",
    ),
    Hint(
        "map",
        Moved,
        "The bar under the map gives its scale in MU, or movement units. "
        "A white line marks each nose.",
    ),
    # Fighters
    Hint(
        "dogfight",
        Dogfight,
        "A fighter fires once a turn, and the percentage is its chance to do damage. "
        "`■■□□` is a hull that is half gone.",
    ),
    Hint(
        "standing order",
        GiveStandingOrder,
        "One tap flies on until your next move could matter. You are then called again.",
    ),
    Hint(
        "spare place",
        Activated,
        "Moving last is an advantage, so a pilot whose go has come may make an enemy move instead.",
    ),
    Hint(
        "destination",
        MoveUnits,
        "Each number is a place on the map. A percentage is your shot's chance from there, "
        "unless the target then moves or weaves.",
    ),
    Hint(
        "place",
        Activate,
        "Your place in the order chooses who goes next: your own fighter, or even an enemy.",
    ),
    Hint(
        "rows",
        Damaged,
        "Damage fills a hull row by row. As each row goes, a die is rolled for every system, "
        "and a high one knocks it out.",
    ),
    Hint("tail", Tailed, "A fighter on another's tail can interrupt when its quarry is due."),
    Hint(
        "salvo",
        Flew,
        "A salvo of missiles flies at its target by itself, and can be shot at until it attacks.",
    ),
    # Firefights
    Hint(
        "action",
        Fire,
        "A turn is one round, with one action each. Aimed **shots** are rolled one by one, and a "
        "**burst** is one roll with a bonus.",
    ),
    Hint(
        "roll",
        BurstFired,
        "A roll adds its first die to your ability, and takes away its second. "
        "Cover raises the total that a shot needs.",
    ),
    Hint(
        "grenade",
        ThrowGrenade,
        "The enemy cannot tell what kind of grenade you throw until it goes off.",
    ),
    Hint("dodge", Dodge, "A dodge costs an action, and the grenade may be a dummy."),
    Hint(
        "wound",
        Suffered,
        "A wound lowers its victim's rolls, and can knock them out. First aid eases it.",
    ),
    Hint(
        "gas", GasSpread, "While gas lingers, anyone in it with no sealed suit checks each round."
    ),
    # Fleets
    Hint(
        "orders",
        WriteOrders,
        "Orders are secret, and all ships move at once. **Choose…** shows your courses, "
        "with their damage if the enemy holds its own.",
    ),
    Hint(
        "broadside",
        FireBroadside,
        "Sides take turns to fire one ship, and damage counts at once. "
        "Each firecon (fire control) allows one target.",
    ),
    Hint("telepath", TelepathAttack, "A telepath can hold a Shadow ship, so that it cannot act."),
    Hint("jump", EnterHyperspace, "A ship that enters a jump point has escaped the battle."),
    Hint(
        "group",
        Strafed,
        "Fighter groups fly themselves, and point defence fires at them before they attack. "
        "**More…** can change that.",
    ),
    # Freespace
    Hint(
        "lock",
        LockOn,
        "A lock takes a turn, in which you cannot jink and fire only turrets. "
        "You can launch from the next.",
    ),
    Hint(
        "close",
        CloseIn,
        "Ranges are in hexes. If you move on a map of your own, give the new range under **More…**",
    ),
    Hint(
        "launch",
        LaunchMissiles,
        "Missiles land after movement. Bombs land last of all, and can be intercepted.",
    ),
    Hint(
        "guns",
        FireGuns,
        "Each craft of a flight rolls to hit. Fire in one step is simultaneous, "
        "so those that are lost still shoot.",
    ),
    Hint(
        "shield",
        CraftStruck,
        "Shields soak up hits and recharge each turn, but a heavy hit breaks through.",
    ),
    Hint(
        "dropout",
        DropoutRolled,
        "A damaged craft rolls a d10 as the turn ends. If that is over its structure it leaves "
        "the fight.",
    ),
]
_BY_SUBJECT = {hint.about: hint for hint in HINTS}


_OWN_MAP = Hint(
    "own map",
    Call,
    "If you only want the dice and the turns, the GM can type `/house rule:automation value:off`.",
)


def hints_on(call: Call, news: Iterable[Event], *, by_hand: bool) -> list[Hint]:
    """What the table must do now comes before what has just happened.

    A fight that is settled has nothing left to teach, so its hints keep for the next. `by_hand` is
    for a typed move with no map and no autopilot, as at a table that has a map of its own.
    """
    if call.due.verdict:
        return []
    suggested = [offer.move for line in call.lines for offer in line.offers[:1]]
    subjects = map(type, [call, *suggested, *each_of(news)])
    hints = [_BY_SUBJECT[subject] for subject in subjects if subject in _BY_SUBJECT]
    return [_OWN_MAP, *hints] if by_hand and call.lines else hints
