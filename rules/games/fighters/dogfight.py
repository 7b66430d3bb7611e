"""`/dogfight`: a fighter or a flight fires, and the target's kind picks the damage chart."""

from collections.abc import Sequence
from typing import Annotated

from rules.basics.refusal import Refusal
from rules.engine import lookup
from rules.engine.batches import Batch, plan_each
from rules.engine.events import Event
from rules.engine.inputs import Text
from rules.engine.moves import Move
from rules.engine.orders import AIMED, ALL_EXTRAS
from rules.engine.scene import Scene
from rules.engine.suggestions import Actor, Enemy
from rules.engine.targets import measure
from rules.games.fighters.gunnery import Attack, Target, plan_attack, resolve_attacks
from rules.games.fighters.odds import MOST_DICE, REROLLS, attack_damage, fire_chances
from rules.games.fighters.screening import challenge, require_not_waiting
from rules.state.fighters import Fighter
from rules.state.fleet.ships import Ship
from rules.state.missiles import Salvo

USUAL_FIGHTER = "Starfury"


class Dogfight(Move[Batch[Attack]], verb="dogfight", flags=AIMED, extras=ALL_EXTRAS):
    """Fire a fighter or a whole flight."""

    target: Annotated[str, Enemy(Fighter, Ship, Salvo, types=True)] | None = None
    """A fighter, ship or missile salvo, or a type such as Nial"""
    range: Text | None = None
    """In MU. By default the map's, or else 4 to 6"""
    attacker: Annotated[str, Actor(Fighter, groups=True, types=True)] | None = None
    """A fighter, flight or type. By default your own fighter"""

    def plan(self, scene: Scene) -> Batch[Attack]:
        attacker = self.attacker or (None if scene.view.all(Fighter) else USUAL_FIGHTER)
        firers = lookup.actors(scene, attacker, Fighter, option="attacker")
        aim: lookup.Listed[Target] | None = None
        if self.target is None:
            scene.improvise("name an enemy in the target option")
        else:
            aim = lookup.target(scene, self.target, Fighter, Ship, Salvo)
        victim, at = (aim.unit, aim.distance) if aim else (None, None)

        def plan_one(firer: Fighter, _place: int) -> Attack:
            reach = measure(
                scene, firer, victim, at, self.range, assume=scene.encounter.flying.range
            )
            return plan_attack(scene, firer, victim, reach)

        attacks, held = plan_each(firers, plan_one)
        for attack in attacks:
            require_not_waiting(scene, attack)
        return attacks, held

    def resolve(self, scene: Scene, plan: Batch[Attack]) -> Sequence[Event]:
        """An attack on a screened ship waits for the screen's answer. The rest are rolled now."""
        attacks, held = plan
        challenges = [challenge(scene, attack) for attack in attacks]
        clear = [attack for attack, asked in zip(attacks, challenges, strict=True) if not asked]
        return [*resolve_attacks(scene, clear), *filter(None, challenges), *held]

    def odds(self, _scene: Scene, plan: Batch[Attack]) -> Sequence[Event]:
        attacks, _ = plan
        if sum(attack.dice for attack in attacks) > MOST_DICE:
            raise Refusal(f"Odds cover {MOST_DICE} guns at once. Name fewer, or use /simulate.")
        firers, scores = [attack.firer for attack in attacks], [*map(attack_damage, attacks)]
        cut_off = REROLLS if any(attack.rerolls for attack in attacks) else None
        return [fire_chances("dogfight", firers, attacks[0].target, scores, cut_off=cut_off)]
