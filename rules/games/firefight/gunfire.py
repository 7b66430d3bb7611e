"""`/fire`: the rules of aimed shots and saturation fire, gathered into planned bursts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import Annotated

from rules.basics.names import matches
from rules.basics.refusal import Incomplete, Refusal, count
from rules.basics.task_checks import read_difficulty
from rules.engine import lookup
from rules.engine.batches import Batch, pass_over, plan_each
from rules.engine.events import Event
from rules.engine.inputs import Ability, Difficulty, between
from rules.engine.moves import Move, Variant
from rules.engine.orders import AIMED, ALL_EXTRAS
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor
from rules.games.firefight.actions import has_acted, insist_free
from rules.games.firefight.bursts import (
    MOST_SHOTS,
    Burst,
    Mode,
    bracketing_bonus,
    choices,
    resolve_bursts,
    shot_damages,
    spreading_penalty,
)
from rules.games.firefight.ground import (
    cell_of,
    cover_against,
    difficulty_of,
    hindrances,
    insist_in_sight,
)
from rules.games.firefight.odds import burst_odds, chance_to_hit
from rules.games.firefight.people import Targets, Weapon, acting, firearm, foes, require_ppg
from rules.games.firefight.wounds import body_of
from rules.state.firefight.characters import Character
from rules.state.firefight.equipment import Firearm

MOST_CHARTS = 3
MOST_SPREAD = 3
"""The enemies that an offer shares its aimed shots between."""
_SATURATE = "Use mode:saturation."


class Fire(Move[Batch[Burst]], verb="fire", flags=AIMED, extras=ALL_EXTRAS):
    """Fire a PPG or a slug thrower: all of a character's shots for the round."""

    target: Targets | None = None
    """Who is shot at. The shots go round a list, like Thug 1, Thug 2"""
    mode: Mode = "aimed"
    """How to fire. Aimed rolls for each shot; saturation rolls once a target, with a bonus"""
    shots: Annotated[int, between(1, MOST_SHOTS)] | None = None
    """How many. By default one a target, or under saturation the weapon's rate or 2"""
    shooter: Annotated[str, Actor(Character, groups=True, types=True)] | None = None
    """Who fires. By default your own character. A squad takes a target each"""
    weapon: Weapon | None = None
    """What is fired. By default the one carried"""
    ability: Ability | None = None
    """Ranged ability. Without a shooter, this is a roll from plain numbers"""
    difficulty: Difficulty | None = None
    """A name or a number. By default 7, or what their cover makes it"""
    converter: bool = False
    """An up-rated converter. It explodes on a Setback"""

    @classmethod
    def variants(cls, scene: Scene, who: Character) -> Iterable[Variant]:
        """The best aimed fire and the best burst at each enemy, then a shot at each of a few."""
        found = sorted(choices(scene, who, foes(scene.encounter, who)), key=lambda c: -c.worth)
        yield from ({"target": c.target.name, "mode": c.mode, "shots": c.shots} for c in found)
        aimed = [choice for choice in found if choice.mode == "aimed"]
        for shots in range(2, min(MOST_SPREAD, len(aimed)) + 1):
            yield {"target": ", ".join(c.target.name for c in aimed[:shots]), "shots": shots}

    def is_sensible(self, _scene: Scene, plan: Batch[Burst]) -> bool:
        return any(map(chance_to_hit, plan[0]))

    def plan(self, scene: Scene) -> Batch[Burst]:
        """One shooter takes every target. In a squad each takes one, round the list [house]."""
        if self.shooter is None:
            squad = [acting(scene, None, self.ability, option="shooter")]
        else:
            squad = lookup.actors(scene, self.shooter, Character, option="shooter")
        if self._is_bare(scene) and squad[0].real and foes(scene.encounter, squad[0]):
            insist_free(scene, squad[0])
            raise Incomplete("Name who is shot at, in the target option.", "target")
        listed = lookup.targets(scene, self.target, Character) if self.target else []
        if any(each.distance is not None for each in listed):
            raise Refusal("A distance does not change a shot. The GM sets its difficulty instead.")
        targets: list[Character | None] = [each.unit for each in listed] or [None]
        if len(squad) == 1:
            return [self._burst(scene, squad[0], targets)], []
        fresh = not all(map(has_acted, squad))

        def burst(who: Character, place: int) -> Burst:
            planned = self._burst(scene, who, [targets[place % len(targets)]])
            scene.insist(not (fresh and has_acted(who)), f"{who.name} has acted this round.")
            return planned

        bursts, held = plan_each(squad, burst)
        scene.notes.acting = [each.shooter for each in bursts]
        named = [each.unit for each in listed]
        pass_over(scene, named, named[: len(bursts)], "a squad takes one target each")
        return bursts, held

    def _is_bare(self, scene: Scene) -> bool:
        """With no option at all it asks for targets, and must not spend a round on nobody."""
        extras = scene.asking or scene.modifier or scene.dice.unused
        return not extras and self == Fire()

    def _burst(self, scene: Scene, who: Character, targets: Sequence[Character | None]) -> Burst:
        insist_free(scene, who)
        saturation = self.mode == "saturation"
        self._insist_in_sight(scene, who, filter(None, targets))
        gun = _weapon(scene, who, self.weapon)
        carried = gun is who.sheet.weapon
        if self.converter:
            require_ppg(gun)
        shots = self.shots or len(targets) * (max(2, gun.rate // len(targets)) if saturation else 1)
        _insist_loaded(scene, gun, shots, who.shots_left if carried else gun.ammunition)
        targets = _share_out(targets, self.mode, shots)
        extra, here = "targets" if saturation else "shots", cell_of(scene.encounter, who)
        return Burst(
            shooter=who,
            weapon=gun,
            carried=carried,
            mode=self.mode,
            targets=targets,
            ability=who.sheet.ability if self.ability is None else self.ability,
            modifiers={
                "weapon": gun.to_hit,
                "burst": bracketing_bonus(shots // len(targets)),
                f"for extra {extra}": spreading_penalty(gun, len(targets)),
                "wounds": -who.impairment,
                "modifier": scene.modifier,
            },
            difficulties=tuple(self._difficulty(scene, who, gun, each) for each in targets),
            hindrances=() if self.difficulty else hindrances(scene.encounter, gun, here, targets),
            damages=_damages(scene, gun, shots, who.drain if carried else 0),
            converter=self.converter or (carried and who.converter and gun.ppg),
            bodies=tuple(body_of(scene, each) if each else None for each in targets),
            house=scene.house,
        )

    def _insist_in_sight(self, scene: Scene, who: Character, targets: Iterable[Character]) -> None:
        aimed = self.mode == "aimed"
        scene.insist(not (aimed and who.blinded), f"{who.name} cannot see to aim. {_SATURATE}")
        for target in targets:
            scene.insist(target is not who, f"{who.name} is the shooter. Choose another target.")
            scene.insist_present(target)
            insist_in_sight(scene, who, target)
            cover = cover_against(scene.encounter, target, cell_of(scene.encounter, who))
            unseen = aimed and cover == "full" and self.difficulty is None
            scene.insist(not unseen, f"{target.name} is in full cover. {_SATURATE}")

    def _difficulty(
        self, scene: Scene, who: Character, gun: Firearm, target: Character | None
    ) -> int:
        """Cover and any deck plan set it, unless one is typed [house]."""
        if self.difficulty:
            return read_difficulty(self.difficulty)
        here, there = (cell_of(scene.encounter, each) for each in (who, target))
        cover = cover_against(scene.encounter, target, here) if target else "none"
        return difficulty_of(gun, cover, here, there)

    def resolve(self, scene: Scene, plan: Batch[Burst]) -> Sequence[Event]:
        bursts, held = plan
        return [*resolve_bursts(scene, bursts), *held]

    def odds(self, _scene: Scene, plan: Batch[Burst]) -> Sequence[Event]:
        odds = [each for burst in plan[0] for each in burst_odds(burst)]
        return odds if len(odds) <= MOST_CHARTS else [replace(each, spread=None) for each in odds]


def _weapon(scene: Scene, who: Character, typed: str | None) -> Firearm:
    """The shooter's own copy, unless another weapon is named."""
    own = who.sheet.weapon
    if typed is None:
        if own is None:
            raise Refusal(f"{who.name} has no weapon. The GM can give one with /character arm.")
        return own
    if own and who.real and matches(typed, [own], lambda gun: gun.names):
        return own
    return firearm(scene, typed)


def _share_out(
    targets: Sequence[Character | None], mode: Mode, shots: int
) -> tuple[Character | None, ...]:
    """Each roll's target. Aimed shots go round the list, and a burst is shared equally [house]."""
    named = len(targets)
    if shots < named:
        raise Refusal(f"{named} targets need {named} shots or more, not {shots}.")
    if mode == "aimed":
        return tuple(islice(cycle(targets), shots))
    if len(set(map(id, targets))) < named:
        raise Refusal("A burst brackets each target once. Name each once, or use mode:aimed.")
    if spare := shots % named:
        raise Refusal(
            f"{named} targets share a burst equally, and cannot share {shots} shots. "
            f"Fire {shots - spare} or {shots - spare + named}."
        )
    return tuple(targets)


def _insist_loaded(scene: Scene, gun: Firearm, shots: int, left: int | None) -> None:
    if shots > MOST_SHOTS:
        raise Refusal(f"A burst is at most {MOST_SHOTS} shots.")
    if left is not None:
        scene.insist(left, f"The {gun.name} is empty. Use /reload.")
        few = f"The {gun.name} has only {count(left, 'shot')} left. Fire fewer, or /reload."
        scene.insist(shots <= left, few)


def _damages(scene: Scene, gun: Firearm, shots: int, drain: int) -> tuple[int, ...]:
    """A burst with a shot that would do no damage is refused [house]."""
    carried_over = drain if scene.house.ppg_carry_over == "on" else None
    most = sum(shot_damages(gun, n, carried_over)[-1] > 0 for n in range(1, shots + 1))
    advice = f"Fire at most {most}." if most else "Let it recover for a round."
    weak = f"The {gun.name} cannot charge {count(shots, 'shot')}: the last would do no damage."
    scene.insist(most == shots, f"{weak} {advice}")
    return tuple(max(0, damage) for damage in shot_damages(gun, shots, carried_over))
