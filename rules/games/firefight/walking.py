"""Getting about a deck plan: `/deck`, steps, runs, exits and doors [house]."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from rules.basics.geometry import Cell, Position
from rules.basics.names import choose, fold
from rules.basics.refusal import Incomplete, Query, Refusal
from rules.basics.task_checks import TaskRoll, read_difficulty, roll_task
from rules.engine import lookup
from rules.engine.events import Event, Moved, Reading
from rules.engine.inputs import long_text
from rules.engine.moves import Move, Variant
from rules.engine.orders import DICE, FORCE, MODIFIER
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor, Suggest, Typed
from rules.games.firefight.actions import OTHER, has_acted, insist_free, spend
from rules.games.firefight.ground import cell_of, deck_of
from rules.games.firefight.numbers import DECKS
from rules.games.firefight.people import foes
from rules.map.moving import MoveUnits, way_of
from rules.map.placing import Mapped, leave_map
from rules.map.standing_orders import Escaped
from rules.state.deck import Deck, Door
from rules.state.deck_text import LONGEST_PLAN, OUT, READY, read_deck, written
from rules.state.encounter import Encounter
from rules.state.firefight.characters import Character, Cover
from rules.state.firefight.equipment import Cloud, Grenade
from rules.state.unit import MOVED

_EXAMPLE = "Airlock: exit | Floor | Crates: half cover\nOffice: room, closed | - | Lift: exit"

PlanText = Annotated[str, long_text(LONGEST_PLAN, _EXAMPLE), Suggest(lambda *_: READY)]


class DeckLaid(Event):
    deck: Deck


class Walked(Moved):
    place: str = ""
    cover: Cover = "none"
    ran: bool = False
    stopped: bool = False
    """Whether an enemy cut the run short."""
    dived: bool = False


class DoorMoved(Event):
    routine = True
    by: Character | None
    place: str
    door: Door


class DoorForced(Reading):
    routine = True
    by: Character
    place: str
    task: TaskRoll


class LayDeck(Move[Deck], verb="deck"):
    """GM: lay out a deck plan for a firefight, or change it."""

    plan_: PlanText | None = None
    """A ready plan, or rows parted by / of places parted by |, like Hall: exit | Bar"""

    def plan(self, scene: Scene) -> Deck:
        scene.require_gm("lay out a deck plan")
        if self.plan_ is None:
            present = scene.encounter.layout.deck
            draft = {"plan_": written(present)} if present else {}
            ask = "Take a ready plan, or type your own."
            raise Query(ask, ("plan_",), draft, title="Type a plan", choices=tuple(READY))
        return read_deck(self.plan_)

    def resolve(self, scene: Scene, deck: Deck) -> Sequence[Event]:
        lay(scene.encounter, deck)
        return [DeckLaid(deck), Mapped(scene.encounter.view(gm=False), scene.house)]


def lay(encounter: Encounter, deck: Deck) -> None:
    """People stay in the place of the same name, or else go to the nearest."""
    old, fight = encounter.map.deck, encounter.personal
    names = {fold(name): cell for name, cell in deck.by_name.items()}

    def moved(cell: Cell) -> Cell:
        same = names.get(fold(old[old.nearest(cell.point)].name)) if old else None
        return same or deck.nearest(cell.point)

    were = {who.id: (cell_of(encounter, who), who.cover) for who in encounter.all(Character)}
    hazards: list[Grenade | Cloud] = [*fight.grenades, *fight.clouds]
    lying = [(each, each.at and moved(each.at)) for each in hazards]
    leave_map(encounter)
    encounter.lay_out(deck)
    for each, at in lying:
        each.at = at
    people = sorted(encounter.all(Character), key=lambda who: (not were[who.id][0], who.hidden))
    for who in (each for each in people if each.lost or not each.out):
        cell, cover = were[who.id]
        placed = [(u, u.position) for u in encounter.units if u.position and not u.hidden]
        spot = Position.at(moved(cell).point) if cell else encounter.map.spot_for(placed, who)
        encounter.map.put(who, spot)
        who.cover = "none" if cell and cover == "none" else who.cover


@dataclass(frozen=True)
class Walk:
    who: Character
    way: tuple[Cell, ...]
    """From where they stand."""
    leaves: bool
    runs: bool
    stopped: bool = False

    def preview(self, _scene: Scene, /) -> None:
        """A step is shown by its offer."""

    def make(self, scene: Scene) -> Sequence[Event]:
        """A hidden character shuts each door behind them, so that none gives them away."""
        who, encounter = self.who, scene.encounter
        deck = deck_of(encounter)
        opens_doors = not who.hidden and (self.way[1:] or self.leaves)
        if opens_doors and (opened := deck.opened(*self.way)) is not deck:
            encounter.lay_out(opened)
        scene.use(who, MOVED)
        if self.runs:
            spend(scene, who, OTHER)
        events: list[Event] = []
        if self.way[1:] or not self.leaves:
            walked = arrive(encounter, who, self.way, runs=self.runs)
            events.append(replace(walked, stopped=self.stopped))
        if self.leaves:
            who.escape()
            events.append(Escaped(who))
        return events


def arrive(encounter: Encounter, who: Character, way: Sequence[Cell], *, runs: bool) -> Walked:
    """Put them at the end of the way, in the best cover that is there unless they ran."""
    end = Position.at(way[-1].point)
    encounter.map.put(who, end)
    who.cover = "none" if runs else who.cover
    path, place = tuple(cell.point for cell in way), deck_of(encounter)[way[-1]]
    return Walked(who, path, end, place=place.name, cover=who.cover, ran=runs)


def walk_along(
    who: Character, way: Sequence[Cell], held: Container[Cell | None], *, leaves: bool
) -> Walk:
    """A run stops on entering a place that is `held`, by an enemy in sight and on their feet."""
    runs, last = len(way) - 1 + leaves > 1, len(way) - 1
    stop = next((step for step in range(1, len(way)) if way[step] in held), None) if runs else None
    if stop is not None and (stop < last or leaves):
        return Walk(who, tuple(way[: stop + 1]), leaves=False, runs=True, stopped=True)
    return Walk(who, tuple(way), leaves, runs)


class OnFoot:
    """What `/move` means to a character."""

    def variants(self, scene: Scene, who: Character, /) -> Iterable[Variant]:
        """A form has a menu of the places."""
        may_walk = cell_of(scene.encounter, who) and not (who.unable or MOVED in who.used)
        return [{"toward": None}] if may_walk else []

    def hint(self, _scene: Scene, _who: Character, /) -> str:
        return ""

    def plan(self, scene: Scene, people: list[Character], move: MoveUnits, /) -> list[Walk]:
        move.refuse_unused("orders", "toward", because="People move to a named place.")
        if move.to is None:
            raise Incomplete("Name a place, in the to option.", "to")
        return [_plan_walk(scene, who, move.to) for who in people]


way_of.register(Character, lambda _who: OnFoot())


def _plan_walk(scene: Scene, who: Character, to: str) -> Walk:
    encounter = scene.encounter
    if (here := cell_of(encounter, who)) is None:
        raise Refusal(f"{who.name} is on no deck plan. The GM uses /deck, and then /place.")
    deck, leaves = deck_of(encounter), fold(to) == OUT
    ways = deck.ways(here, forcing=scene.force)
    if leaves:
        way = min((ways[cell] for cell in ways if deck[cell].exit), key=len, default=None)
    else:
        way = ways.get(choose(to, deck.by_name, "place"))
    if way is None:
        raise Refusal(f"{who.name} has no way there. A wall or a locked door is between.")
    steps = len(way) - 1 + leaves
    if not steps and who.cover == deck[here].cover:
        raise Refusal(f"{who.name} is at {deck[here].name} already.")
    scene.insist_able(who)
    scene.insist_unused(who, MOVED, "moved")
    scene.insist(steps <= DECKS.run, f"That is {steps} steps, and a run is {DECKS.run} at most.")
    if steps > 1:
        insist_free(scene, who)
        scene.insist(not has_acted(who), f"A run is an action, and {who.name} has had one.")
    held = {cell_of(encounter, enemy) for enemy in foes(encounter, who)}
    return walk_along(who, way, held, leaves=leaves)


def _rooms(scene: Scene, _typed: Typed) -> Iterable[str]:
    deck = scene.encounter.map.deck
    return [place.name for place in deck.places.values() if place.door] if deck else []


class WorkDoor(Move[tuple[Cell, Character | None]], verb="door", extras=DICE | MODIFIER | FORCE):
    """Open or shut a room's doors, in place of your step. The GM can also lock them.

    A locked door takes an action and a check of Strength.
    """

    place: Annotated[str, Suggest(_rooms, whole=True)]
    """The room"""
    state: Door
    """How its doors are to stand"""
    unit: Annotated[str, Actor(Character)] | None = None
    """Who does it. By default your own character, and for the GM nobody"""

    @classmethod
    def variants(cls, scene: Scene, who: Character) -> Iterable[Variant]:
        if here := cell_of(scene.encounter, who):
            deck = deck_of(scene.encounter)
            for room in (deck[cell] for cell in (here, *deck.neighbours(here)) if deck[cell].door):
                yield {"place": room.name, "state": "open" if room.is_shut else "closed"}

    def plan(self, scene: Scene) -> tuple[Cell, Character | None]:
        scene.require_encounter()
        if not ((deck := scene.encounter.map.deck) and (rooms := [*_rooms(scene, {})])):
            raise Refusal("There is no room here. The GM lays one out with /deck.")
        cell = choose(self.place, {name: deck.by_name[name] for name in rooms}, "room")
        room, by_hand = deck[cell], self.unit or not scene.gm
        if room.door == self.state:
            raise Refusal(f"The doors of {room.name} are {self.state} already.")
        if not (by_hand and room.door == "locked"):
            scene.refuse_modifier("That takes no check.")
        if not by_hand:
            return cell, None
        who = lookup.actor(scene, self.unit, Character, option="unit")
        if who.hidden or self.state == "locked" or (room.door, self.state) == ("locked", "closed"):
            raise Refusal("Only the GM can do that, with /door and no unit.")
        here = cell_of(scene.encounter, who)
        scene.insist(here and here.steps_to(cell) <= 1, f"{who.name} is not beside {room.name}.")
        if room.door == "locked":
            insist_free(scene, who)
        else:
            scene.insist_able(who)
            scene.insist_unused(who, MOVED, "moved")
        return cell, who

    def resolve(self, scene: Scene, plan: tuple[Cell, Character | None]) -> Sequence[Event]:
        cell, who = plan
        deck = deck_of(scene.encounter)
        events: list[Event] = []
        if who and deck[cell].door == "locked":
            spend(scene, who, OTHER)
            score = who.sheet.strength - who.impairment + scene.modifier
            task = roll_task(scene.dice, score, read_difficulty(DECKS.lock), scene.house)
            events.append(DoorForced(who, deck[cell].name, task))
            if not task.success:
                return events
        elif who:
            scene.use(who, MOVED)
        scene.encounter.lay_out(deck.with_door(cell, self.state))
        return events or [DoorMoved(who, deck[cell].name, self.state)]
