"""The chain of command: `/flight`, what leaders add to initiative, and what their loss takes."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from rules.basics.model import Score
from rules.basics.names import fold, matches, stem
from rules.basics.refusal import Refusal
from rules.engine import lookup
from rules.engine.damage import Repaired
from rules.engine.events import Event
from rules.engine.moves import Move
from rules.engine.scene import Scene
from rules.engine.suggestions import Names, Suggest, Typed
from rules.games.shared.checks import insist_may_try
from rules.games.shared.units import Edited
from rules.state.fighters import FIGHTERS, Fighter, tactics_bonus
from rules.state.figures import edited


class LeaderLost(Event):
    members: tuple[Fighter, ...]
    penalty: int


class TookCommand(Event):
    deputy: Fighter


class Chain:
    """Who leads whom. Hidden fighters are outside it, or a bonus would give them away."""

    def __init__(self, scene: Scene) -> None:
        self._map, self._fades = scene.encounter.map, scene.house.leader_range == "on"
        self.fighters = {f.id: f for f in scene.encounter.fighting(Fighter) if not f.hidden}
        self._officers = {
            (flight_of(f), f.rank): f for f in self.fighters.values() if f.rank != "pilot"
        }

    def officer(self, fighter: Fighter, rank: Literal["leader", "deputy"]) -> Fighter | None:
        return self._officers.get((flight_of(fighter), rank)) if self._officers else None

    def commander(self, fighter: Fighter) -> Fighter | None:
        """Its flight leader. A flight without one is under the squadron leader's direct command."""
        return self.officer(fighter, "leader") or self.fighters.get(fighter.squadron_leader or 0)

    def bonus(self, fighter: Fighter) -> int:
        if fighter.shaken is not None:
            return -fighter.shaken
        commander = self.commander(fighter)
        if commander is None or commander.tactics is None:
            return 0
        tactics, superior = commander.tactics, self.fighters.get(commander.squadron_leader or 0)
        if superior and superior is not commander and superior.tactics is not None:
            tactics += self._faded(tactics_bonus(superior.tactics), superior, commander)
        return self._faded(tactics_bonus(tactics), commander, fighter)

    def _faded(self, bonus: int, leader: Fighter, follower: Fighter) -> int:
        if not (self._fades and leader.position and follower.position):
            return bonus
        return max(0, bonus - int(self._map.distance(leader, follower) // FIGHTERS.leader_fade))


def flight_of(fighter: Fighter) -> tuple[str, str]:
    return fighter.side, fold(fighter.flight_name)


def flights(fighters: Sequence[Fighter]) -> list[list[Fighter]]:
    grouped: dict[tuple[str, str], list[Fighter]] = {}
    for fighter in fighters:
        grouped.setdefault(flight_of(fighter), []).append(fighter)
    return list(grouped.values())


def feel_losses(scene: Scene) -> list[Event]:
    """A flight that used a lost leader's bonus is shaken, and any deputy takes command."""
    chain = Chain(scene)
    events: list[Event] = []
    present = {fighter.id for fighter in scene.encounter.fighting(Fighter)}
    bereft = [f for f in chain.fighters.values() if f.led_by and f.led_by not in present]
    for crew in flights(bereft):
        deputy = chain.officer(crew[0], "deputy")
        with_deputy, without = FIGHTERS.leader_loss
        penalty = with_deputy if deputy and deputy.tactics is not None else without
        for fighter in crew:
            fighter.led_by, fighter.shaken = None, penalty
        events.append(LeaderLost(tuple(crew), penalty))
    for fallen in scene.encounter.all(Fighter):
        if fallen.rank == "leader" and fallen.out:
            fallen.rank = "fallen"
    led = {flight_of(f) for f in scene.encounter.all(Fighter) if f.rank == "leader"}
    for fighter in chain.fighters.values():
        if fighter.rank == "deputy" and flight_of(fighter) not in led:
            fighter.rank = "leader"
            led.add(flight_of(fighter))
            events.append(TookCommand(fighter))
    return events


def restore_leaders(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    """A leader who is back in the fight takes the flight back, and it is no longer shaken."""
    if not any(isinstance(event, Repaired | Edited) for event in events):
        return []
    return take_back_command(scene)


def take_back_command(scene: Scene) -> Sequence[Event]:
    fighters = scene.encounter.fighting(Fighter)
    returned = [f for f in reversed(fighters) if f.rank == "fallen" and not f.hidden]
    for leader in returned:
        crew = {f.id: f for f in fighters if flight_of(f) == flight_of(leader)}
        for fighter in crew.values():
            fighter.rank = "deputy" if fighter.rank == "leader" else fighter.rank
            fighter.shaken = None
        leader.rank = "leader"
        chain, flying = Chain(scene), scene.encounter.flying
        for place in flying.places:
            if follower := crew.get(place.unit):
                place.bonus = chain.bonus(follower)
                follower.led_by = leader.id if place.bonus > 0 else None
        flying.sort_places()
    return [TookCommand(leader) for leader in returned if leader.rank == "leader"]


def keep_flights(scene: Scene, events: Sequence[Event]) -> Sequence[Event]:
    """A fighter that is renamed stays in its flight, unless its new name is of another one."""
    for event in events:
        if not (isinstance(event, Edited) and "name" in event.changes):
            continue
        if isinstance(fighter := event.unit, Fighter) and fighter.flight is None:
            old = stem(event.changes["name"][0])
            others = {flight_of(f) for f in Chain(scene).fighters.values() if f is not fighter}
            if (fighter.side, fold(old)) in others and flight_of(fighter) not in others:
                fighter.flight = old
    return []


def recover(scene: Scene) -> Sequence[Event]:
    """With a deputy: −2 in the turn of the loss, then −1, then 0, and then the new bonus."""
    for fighter in scene.encounter.all(Fighter):
        if fighter.shaken is not None:
            fighter.shaken = fighter.shaken - 1 if fighter.shaken else None
    return []


@insist_may_try.register
def _(fighter: Fighter, scene: Scene, skill: str) -> None:
    """Any pilot may check piloting. An NPC leader may check Tactics too, and a player's any."""
    known = matches(skill, ["piloting", "tactics"], lambda name: [name])
    if known == ["piloting"] or not fighter.real:
        return
    leads = fighter.rank == "leader" or any(
        other.squadron_leader == fighter.id for other in scene.encounter.all(Fighter)
    )
    scene.insist(leads, f"{fighter.name} is no leader, so it can check only piloting in a fight.")
    scene.insist(
        known or fighter.id in scene.seats.claims,
        f"{fighter.name} has no player, so it can check only piloting and tactics.",
    )


class FlightShown(Event):
    members: tuple[Fighter, ...]
    squadron_leader: Fighter | None
    bonus: int


def _flights(scene: Scene, _typed: Typed) -> Iterable[str]:
    return (fighter.flight_name for fighter in scene.view.all(Fighter))


AnyFighter = Annotated[str, Names(Fighter)]


class ChainOfCommand(Move[list[Fighter]], verb="flight"):
    """Show the flights, or as GM set one's chain of command."""

    name: Annotated[str, Suggest(_flights)] | None = None
    """The flight. Alpha 1 to 4 are the flight Alpha already"""
    leader: AnyFighter | None = None
    """Its leader, or none"""
    tactics: Score | None = None
    """The leader's Insight + Tactics + 2, given at least one real level"""
    deputy: AnyFighter | None = None
    """Who takes over if the leader is lost, or none"""
    deputy_tactics: Score | None = None
    """The deputy's Tactics score"""
    squadron_leader: AnyFighter | None = None
    """The leader that this flight answers to, or none"""
    members: Annotated[str, Names(Fighter, groups=True)] | None = None
    """Fighters that join it"""

    @property
    def _only_shows(self) -> bool:
        return all(value is None for option, value in self if option != "name")

    def plan(self, scene: Scene) -> list[Fighter]:
        scene.require_encounter()
        if not self._only_shows:
            scene.require_gm("change the chain of command")
            anyone = self.members or self.name or self.leader or self.deputy
            if anyone is None:
                raise Refusal("Add the name option, to say which flight.")
            if self.given(*type(self).model_fields).keys() == {"members"}:
                raise Refusal("Add the name option, to say which flight they join.")
            leader = _named(scene, self.leader or "none")
            if leader and leader is _named(scene, self.deputy or "none"):
                raise Refusal(f"{leader.name} cannot be both the leader and the deputy.")
            return lookup.find_all(scene, anyone, Fighter)
        if self.name:
            return lookup.find_all(scene, self.name, Fighter)
        seen = [fighter for fighter in scene.encounter.fighting(Fighter) if not fighter.hidden]
        if not seen:
            raise Refusal("There are no fighters here. The GM adds them with /unit add.")
        return seen

    def resolve(self, scene: Scene, named: list[Fighter]) -> Sequence[Event]:
        if self._only_shows:
            return [_shown(scene, flight) for flight in flights(named)]
        crew = self._crew(scene, named)
        _appoint(scene, crew, "leader", self.leader, self.tactics)
        _appoint(scene, crew, "deputy", self.deputy, self.deputy_tactics)
        if self.squadron_leader is not None:
            superior = _named(scene, self.squadron_leader)
            if superior and superior.side != crew[0].side:
                raise Refusal(f"{superior.name} is on another side, and cannot lead this flight.")
            for fighter in crew:
                fighter.squadron_leader = superior.id if superior else None
        return [_shown(scene, crew)]

    def _crew(self, scene: Scene, named: list[Fighter]) -> list[Fighter]:
        """The whole flight, after any new members have joined it."""
        if self.members and self.name:
            for fighter in named:
                if fold(fighter.flight_name) != fold(self.name):
                    fighter.rank = "pilot"
                fighter.flight = edited(fighter, {"flight": self.name}).groups[0]
        if len(flights(named)) > 1:
            raise Refusal("Those are not one flight. Give a name and members from one side.")
        return [f for f in scene.encounter.all(Fighter) if flight_of(f) == flight_of(named[0])]


def _named(scene: Scene, typed: str) -> Fighter | None:
    return None if fold(typed) == "none" else lookup.find(scene, typed, Fighter)


def _appoint(
    scene: Scene,
    crew: list[Fighter],
    rank: Literal["leader", "deputy"],
    typed: str | None,
    tactics: int | None,
) -> None:
    officer = next((fighter for fighter in crew if fighter.rank == rank), None)
    if typed is not None:
        for former in crew:
            if former.rank == rank or (former.rank, rank) == ("fallen", "leader"):
                former.rank = "pilot"
        officer = _named(scene, typed)
    if officer is None:
        if tactics is not None:
            raise Refusal(f"Name the {rank} whose Tactics score that is.")
        return
    if flight_of(officer) != flight_of(crew[0]):
        raise Refusal(f"{officer.name} is not in that flight. Add it with the members option.")
    officer.rank = rank
    if tactics is not None:
        officer.tactics = tactics


def _shown(scene: Scene, crew: list[Fighter]) -> FlightShown:
    chain = Chain(scene)
    crew = [fighter for fighter in crew if not fighter.hidden] or crew
    first = next((fighter for fighter in crew if fighter.rank == "leader"), crew[0])
    superior = chain.fighters.get(first.squadron_leader or 0)
    return FlightShown(tuple(crew), superior, chain.bonus(first))
