"""Carries an order out: checks its options, makes the move, and lets the games react."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.basics.house import House
from rules.basics.model import build
from rules.basics.names import stem
from rules.basics.refusal import Incomplete, Query, Refusal, listing
from rules.engine.batches import HeldFire
from rules.engine.decisions import Asked
from rules.engine.events import Event, OwnersSecret, Reading, Revealed
from rules.engine.game import Clock, RuleSet
from rules.engine.moves import Move, Offer
from rules.engine.orders import ODDS, CommandFlags, Order
from rules.engine.prospects import Prospect
from rules.engine.scene import Notes, Scene
from rules.engine.secrecy import Disclosure, disclose
from rules.engine.spawning import reveal
from rules.engine.turn_order import Due, Played, TurnOrder, in_brief
from rules.state.encounter import Encounter
from rules.state.unit import Unit

MOST_TOLD_IN_FULL = 8
"""A tap that brings more events than this, as a broadside can, has its dice behind Details."""


class Previewed(OwnersSecret):
    """Where an order would lead. Nothing has been done."""

    prospect: Prospect
    order: Order
    view: Encounter
    house: House


@dataclass(frozen=True)
class Outcome:
    events: list[Event]
    disclosure: Disclosure
    practice: bool = False
    """Whether it was a roll with stand-ins, after which the encounter must be discarded."""
    again: Order | None = None
    carried_on: bool = False
    """Whether Babcom then made moves of its own, which may have overtaken what the order offers."""
    due: Due | None = None
    """Who is due now, if Babcom had to work that out."""


class Referee:
    def __init__(self, games: Sequence[RuleSet], clock: Clock, turn_order: TurnOrder) -> None:
        self.moves = {move.verb: move for game in games for move in game.moves}
        self._clock, self._turn_order = clock, turn_order
        self._afterwards = [each for game in games for each in game.afterwards]

    def flags_of(self, order: Order) -> CommandFlags:
        return ODDS if order.odds else self.moves[order.verb].flags

    def offers(self, scene: Scene, unit: Unit) -> list[Offer[Any]]:
        """All that a unit could do now, in any game."""
        return [offer for move in self.moves.values() for offer in move.offers(scene, unit)]

    def is_still_open(self, scene: Scene, order: Order) -> bool:
        """For a button that names its units: whether their move could be made now."""
        if not order.pins or order.verb not in self.moves:
            return True
        trial = scene.for_babcom(scene.encounter)
        trial.pins = order.pins
        try:
            self.moves[order.verb].of(order).plan(trial)
        except Refusal as refusal:
            return isinstance(refusal, Incomplete | Query)
        return True

    def perform(self, scene: Scene, order: Order) -> Outcome:
        """Carry out an order. A refusal or a practice roll leaves the encounter as it was."""
        encounter, seats = scene.encounter.copied(), scene.seats.model_copy(deep=True)
        party = scene.party.copied()
        try:
            outcome = self.carry_out(scene, order)
        except Refusal:
            scene.encounter, scene.seats, scene.party = encounter, seats, party
            raise
        if outcome.practice or order.odds:
            scene.encounter = encounter
        return outcome

    def carry_out(self, scene: Scene, order: Order) -> Outcome:
        """As `perform`, without the copy. The caller discards a scene that is not to be kept."""
        move, flags = self.moves[order.verb].of(order), self.flags_of(order)
        _authorise_options(scene, order, flags)
        scene.dice = scene.dice.retyped(order.dice)
        scene.notes = Notes(hidden=order.hidden, called=bool(order.go))
        scene.modifier, scene.force, scene.pins = order.modifier, order.force, order.pins
        scene.asking = order.odds
        events = list(_ask(scene, move) if order.odds else self._make(scene, order, move))
        if scene.notes.overrode_map and _is_held_to_the_map(scene, order):
            raise Refusal(
                "At this table the map gives the range, the arc and the facing. Leave yours out."
            )
        if not (flags.settles_itself or flags.read_only):
            events = self._clock.settle(scene, events)
        if order.then and not order.preview:
            verb, inputs = order.then
            events += self._turn_order.follow_up(scene, build(self.moves[verb], inputs))
        if flags.attack and not (order.hidden or scene.practice):
            revealed = _break_cover(scene, events)
            events = [*revealed, *events, *self._clock.settle(scene, revealed)[len(revealed) :]]
        if order.go and scene.notes.acting and sum(e.routine for e in events) > MOST_TOLD_IN_FULL:
            events = in_brief(scene, events, f"{scene.notes.acting[0].name}, in brief")
        events += scene.notes.asides
        if scene.practice and not order.odds:
            events = _in_practice(scene, events)
        sequel, due = Played([]) if flags.read_only or scene.practice else self.carry_on(scene)
        events = _unanswered(scene, events)
        disclosure = disclose(scene, order, flags, events, sequel)
        repeats = flags.again and not order.go
        again = order.but(dice=None, force=False, pins=scene.notes.pins) if repeats else None
        return Outcome(events + sequel, disclosure, scene.practice, again, bool(sequel), due)

    def carry_on(self, scene: Scene) -> Played:
        """Take the goes that a change has left to Babcom, even one made by an admin command."""
        sequel, due = self._turn_order.run(scene)
        return Played(_unanswered(scene, sequel + self._tidy_up(scene)), due)

    def take_defaults(self, table: Scene) -> list[Event]:
        """For a fight that is ending: settle every waiting decision, and those that this raises."""
        scene, events = table.for_babcom(table.encounter), list[Event]()
        while taken := self._clock.take_defaults(scene):
            events += taken
        return _unanswered(scene, events + self._tidy_up(scene))

    def _tidy_up(self, scene: Scene) -> list[Event]:
        return [event for tidy_up in self._afterwards for event in tidy_up(scene)]

    def _make(self, scene: Scene, order: Order, move: Move[Any]) -> Sequence[Event]:
        """The sequence guides and does not block, unless the table has made it strict."""
        plan, notes = move.plan(scene), scene.notes
        if order.preview and (prospect := move.preview(scene, plan)):
            view = scene.encounter.view_from(prospect.unit)
            return [Previewed(prospect.unit, prospect, order.but(preview=False), view, scene.house)]
        if scene.user in scene.seats.away and not move.flags.read_only:
            scene.seats.away = [user for user in scene.seats.away if user != scene.user]
        if not (order.go or scene.practice):
            notes.out_of_turn = self._turn_order.sequence(scene).out_of_turn(
                move.verb, notes.acting
            )
        if notes.out_of_turn and scene.house.sequence == "strict":
            names = listing((unit.name for unit in notes.out_of_turn), "and")
            scene.insist(False, f"That is out of turn for {names}. /play says who is due.")
        return move.resolve(scene, plan)


def _unanswered(scene: Scene, events: list[Event]) -> list[Event]:
    """Nobody is asked what has been settled in the same breath."""
    waiting = {decision.id for decision in scene.encounter.decisions}
    return [e for e in events if not isinstance(e, Asked) or e.decision.id in waiting]


def _ask(scene: Scene, move: Move[Any]) -> Sequence[Event]:
    """Anyone may ask the odds of any unit that they can see, whether or not it has fired yet."""
    scene.encounter = scene.view.copied()
    for unit in scene.encounter.units:
        unit.used.clear()
    return move.odds(scene, move.plan(scene))


def _in_practice(scene: Scene, events: list[Event]) -> list[Event]:
    """The dice, and what befell the stand-ins. Nothing befalls a unit of the encounter."""
    made = {unit.id for unit in scene.notes.launched}

    def is_told(event: Event) -> bool:
        real = [unit.real and unit.id not in made for unit in event.units]
        return isinstance(event, Reading) or (bool(real) and not any(real))

    told = [event for event in events if is_told(event) and not isinstance(event, Asked)]
    if not told:
        raise Refusal("That would be only practice, and there is nothing to roll.", scene.for_real)
    return told


def _authorise_options(scene: Scene, order: Order, flags: CommandFlags) -> None:
    if scene.gm or not scene.running:
        return
    if order.force:
        raise Refusal("Only the GM can force past a rule.")
    if order.hidden and not flags.players_may_hide:
        raise Refusal("Players can hide only /check and /roll.")
    difficulty = flags.attack and order.inputs.get("difficulty")
    if (order.modifier or difficulty) and scene.house.sequence == "strict" and not order.odds:
        option = "modifier" if order.modifier else "difficulty"
        raise Refusal(f"At this table only the GM gives a {option}. Leave the {option} option out.")
    if order.dice and scene.house.typed_dice == "gm":
        raise Refusal("At this table only the GM types dice. Leave the dice option out.")


def _is_held_to_the_map(scene: Scene, order: Order) -> bool:
    return scene.house.sequence == "strict" and not (scene.gm or order.odds or scene.practice)


def _break_cover(scene: Scene, events: list[Event]) -> list[Event]:
    """A hidden unit that fires in public is revealed, and one that holds its fire is not.

    An order is not public if any of its names means only units that stay hidden.
    """
    notes = scene.notes
    held = {event.firer.id for event in events if isinstance(event, HeldFire)}
    firing = {unit.id: unit for unit in notes.acting if unit.hidden and unit.id not in held}
    in_sight = {
        name: [unit for unit in units if not unit.hidden or unit.id in firing]
        for name, units in notes.named.items()
    }
    if not firing or not all(in_sight.values()):
        return []
    notes.named = in_sight
    for unit in notes.launched:
        unit.series = stem(unit.name)  # Its carrier's name is a secret no longer.
    reveal(scene, [*firing.values(), *notes.launched])
    return [*Revealed.of(firing.values())]
