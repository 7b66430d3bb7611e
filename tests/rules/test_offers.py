"""Random play among the offers of every unit, in every game, with hidden units about."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from rules.engine.suggestions import Actor
from rules.games.fighters.gunnery import Fired
from rules.games.firefight.hits import RuleOnHits
from rules.games.fleet.jump_points import OpenPoint
from rules.games.fleet.refit import Refit
from rules.games.missiles.salvos import LaunchSalvos
from rules.games.shared.units import EditUnits
from rules.rulebook import REFEREE
from rules.state.catalogue import Catalogue
from rules.state.encounter import Encounter
from rules.turns.calls import call_line, call_of
from tests.support.fight import GM, PLAYER, Fight

SETTINGS = [
    *((scenario, "none") for scenario in Catalogue().scenarios),
    ("freighter-rescue", "impulse"),
    ("freighter-rescue", "vector"),
    ("missile-run", "vector"),
    ("jump-drill", "vector"),
    ("boarding-action", "deck"),
    ("fighter-sweep", "hex"),
]
STEPS = 12
RARE = {
    "bomber-strike": ["/freespace node hex:0101"],
    "jump-drill": [
        "/unit edit unit:Lexington field:charged value:False",
        "/unit damage unit:Lexington system:firecon",
        "/fighters launch ship:Agamemnon",
    ],
    "cargo-bay": ["/place unit:Officer 1 at:Ramp"],
    "corridor-firefight": [
        "/character arm unit:Officer 1 weapon:RF16 grenades:2 dummy",
        "/character arm unit:Buyer grenades:dummy",
        "/grenade type:dummy targets:Thug 1",
        "/unit edit unit:Officer 1 field:spent value:2",
        "/grenade type:stun gas targets:Officer 2 rounds:3 now:True dice:6 1",
    ],
}
"""Commands for the start of a scenario, which bring offers that random play might not reach."""


def staged(scenario, movement, seed):
    """The scenario, with a hidden twin of every type in it and something for each move to do."""
    fight = Fight(seed)
    fight.start(scenario, movement)
    fight.house("automation", "off")  # Or its habits would leave some moves no occasion.
    if scenario == "jump-drill":
        fight.do(Refit.order("Hermes", weapons="energy mine, 2 heavy railgun FPSA"))
        fight.add("Jump gate", "Gate", side="Earth")
        fight.add("Fighter group", "Spitter", side="Shadows")
        fight.add("Mine", "Trap", side="Shadows")
        fight.do(OpenPoint.order("Lexington"))
    if scenario == "bomber-strike":
        fight.do(EditUnits.order("Alpha", {"boost": 2, "craft.1.shield-lost": 20}))
    if scenario == "missile-run":
        fight.do(LaunchSalvos.order("Platform", "Sunhawk", "20"))
    types = {unit.sheet.name: unit for unit in fight.encounter.units if unit.kind != "salvo"}
    for number, (type, unit) in enumerate(types.items(), 1):
        fight.add(type, f"Secret {number}", side=unit.side, hidden=True)
        fight[f"Secret {number}"].position = unit.position
    for unit in fight.encounter.units[:2]:
        fight.claim(unit.name)
    fight.next()
    if scenario == "bomber-strike":
        fight.do("/freespace launch attacker:Virgo target:Alpha force:True")
    return fight


def assert_keeps_secrets(fight, unit, offer):
    order = offer.order
    hidden = [other for other in fight.encounter.units if other.hidden and other is not unit]
    assert not {other.name for other in hidden} & {*map(str, order.inputs.values())}
    assert not {other.id for other in hidden} & {id for ids in order.pins.values() for id in ids}


def assert_accepted(fight, unit, offers):
    """From whoever plays the unit, and for real."""
    document, user = fight.encounter.model_dump_json(), player_of(fight, unit)
    for offer in offers:
        scene = replace(fight.scene, encounter=Encounter.model_validate_json(document), user=user)
        scene.seats = scene.seats.model_copy(deep=True)
        assert not REFEREE.carry_out(scene, offer.order).practice


def one_of_each_kind(offers, source):
    """Offers that differ only in their targets or figures are tried in turn, over the steps."""
    shuffled = source.sample(offers, len(offers))
    return {(each.order.verb, *each.order.inputs): each for each in shuffled}.values()


def player_of(fight, unit):
    return GM if unit.hidden else fight.scene.seats.claims.get(unit.id, GM)


def someone(fight, source):
    """As often as not, a unit that the game is waiting for."""
    due, units = [fight[name] for name in fight.awaited[:1]], fight.encounter.units
    return source.choice(source.choice([due or units, units]))


def suggested(fight, unit):
    """Some moves, such as holding fire, are offered only with a go."""
    lines = [each for each in call_of(fight.scene).lines if not each.go.for_the_gm]
    return [offer for each in lines if each.go.unit.id == unit.id for offer in each.offers]


def play_among_offers(fight, source):
    """Returns how often each move was offered. The rarer it has been, the likelier it is made."""
    offered, made = Counter(offer.move.verb for offer in all_offers(fight)), Counter()
    for step in range(STEPS):
        unit, before = someone(fight, source), fight.encounter.copied()
        offers = [*REFEREE.offers(fight.scene, unit), *suggested(fight, unit)]
        assert fight.encounter == before, "planning changed the encounter"
        offered.update(offer.move.verb for offer in offers)
        for offer in offers:
            assert_keeps_secrets(fight, unit, offer)
        complete = [offer for offer in offers if not offer.missing]
        assert_accepted(fight, unit, one_of_each_kind(complete, source))
        if complete:
            offer = min(complete, key=lambda each: (made[each.move.verb], source.random()))
            made[offer.move.verb] += 1
            fight.do(offer.order, by=player_of(fight, unit))
        if step % 4 == 3:
            fight.next()
    return offered


def rare_offers(scenario, lines):
    fight = Fight()
    fight.start(scenario)
    fight.house("super-capitals", "on")
    for line in lines:
        fight.do(line)
    offers = all_offers(fight)
    for _ in range(2):
        fight.next()
        offers += [*all_offers(fight), *follow_the_call(fight)]
    return Counter(offer.move.verb for offer in offers)


def all_offers(fight):
    return [offer for unit in fight.encounter.units for offer in REFEREE.offers(fight.scene, unit)]


def follow_the_call(fight):
    """Takes each go that is left in the turn as the call suggests, and yields all its offers."""
    while lines := call_of(fight.scene).lines:
        offers = call_line(fight.scene, lines[0].go, lines[0].key).offers
        yield from offers
        fight.do(offers[0].order)


def test_every_complete_offer_is_accepted_and_none_names_a_secret():
    offered = sum((rare_offers(*staging) for staging in RARE.items()), Counter())
    for seed, (scenario, movement) in enumerate(SETTINGS):
        offered += play_among_offers(staged(scenario, movement, seed), Random(seed))
    for_units = {
        verb
        for verb, move in REFEREE.moves.items()
        if any(isinstance(option.suggest, Actor) for option in move.options())
    }
    assert for_units - offered.keys() == {RuleOnHits.verb}  # The GM's, who plays no unit here.


def offers_of(fight, name, verb):
    return [offer for offer in REFEREE.offers(fight.scene, fight[name]) if offer.move.verb == verb]


def test_a_fighter_is_offered_each_enemy_until_it_has_fired(fight):
    fight.start("freighter-rescue")
    fight.next()
    shots = offers_of(fight, "Alpha 1", "dogfight")
    assert [shot.move.target for shot in shots] == [f"Raider {n}" for n in range(1, 6)]
    fight.do(shots[0].order)
    assert offers_of(fight, "Alpha 1", "dogfight") == []


def test_an_offer_keeps_its_units_whatever_they_are_then_called(fight):
    fight.start("freighter-rescue")
    order = offers_of(fight, "Alpha 1", "dogfight")[0].order
    fight.do(EditUnits.order("Raider 1", name="Ace"))
    assert fight.do(order).one(Fired).attack.target.name == "Ace"


@pytest.mark.parametrize(
    ("movement", "verb", "missing"),
    [("none", "missile launch", "range"), ("vector", "move", "orders")],
)
def test_a_range_or_a_path_is_left_open(fight, movement, verb, missing):
    fight.start("missile-run", movement)
    assert offers_of(fight, "Sunhawk", verb)[-1].missing == missing


def test_a_hidden_unit_changes_no_offer_of_a_players(fight):
    fight.start("jump-drill", "vector")
    fight.claim("Agamemnon", PLAYER)
    before = [offer.order for offer in REFEREE.offers(fight.scene, fight["Agamemnon"])]
    for type in ("Shadow class 3", "Jump gate", "Nial"):
        fight.add(type, side="Shadows", hidden=True)
        fight.encounter.units[-1].position = fight["Shadow"].position
    assert [offer.order for offer in REFEREE.offers(fight.scene, fight["Agamemnon"])] == before
    assert len(before) > 5
