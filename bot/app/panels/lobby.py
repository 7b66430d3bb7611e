"""The panel when no encounter is running."""

from dataclasses import replace

from bot.app.admin import lookup
from bot.app.admin.starting import PlaySolo, Start
from bot.app.campaign.asking import ask_for_a_check
from bot.app.campaign.campaigns import StartCampaign, new_character
from bot.app.campaign.notes import AddNote, Recap
from bot.app.panels.building import build_button
from bot.app.panels.turn_buttons import menu
from bot.app.transaction import Transaction
from bot.render.campaign.people import standing
from bot.render.guide.help import KINDS_OF_FIGHT, game_of
from bot.render.post import Button, Menu, Post, say
from bot.render.text import bold, dotted, small
from rules.basics.refusal import Refusal
from rules.campaign import finding
from rules.campaign.characters import Edit, Show
from rules.campaign.fates import Rest
from rules.campaign.trading import Give
from rules.engine.scene import Scene
from rules.games.firefight.setback import SetbackCheck
from rules.games.shared.checks import Check
from rules.state.catalogue import Scenario
from rules.state.unit import Sheet

_MOST_LISTED = 12


def lobby(transaction: Transaction) -> Post:
    scene, records = transaction.scene, transaction.records
    if records.campaign.gms or records.people:
        return _between_fights(transaction)
    return say(
        "**No fight is running here.**",
        "**Play solo** puts you in a Starfury against the autopilot. Or run a scenario for the "
        "table: you are its GM, and Babcom plays whatever nobody joins.",
        buttons=[
            Button("Play solo", PlaySolo.order(), "primary"),
            build_button(),
            Button("Start a campaign…", StartCampaign.order(), asks=("name",)),
            *_scenarios(scene, []),
        ],
    )


def _between_fights(transaction: Transaction) -> Post:
    """A player's own character and its checks, and for the GM the party and the next fight."""
    scene, campaign = transaction.scene, transaction.records.campaign
    own, party = finding.own(scene), scene.party
    rest = party.active[_MOST_LISTED:]
    post = say(
        f"{bold(campaign.name)} · no fight is running here.",
        *map(standing, party.active[:_MOST_LISTED]),
        small(f"And {len(rest)} more, whom `/pc list` shows.") if rest else None,
    )
    if own:
        post.buttons += [Button("My sheet", Show.order()), Button("Edit it…", Edit.order())]
    else:
        post.buttons.append(replace(new_character(), style="secondary" if party.gm else "primary"))
    post.buttons.append(Button("Add a note…", AddNote.order(text=""), asks=("text", "secret")))
    post.buttons.append(Button("Recap", Recap.order(private=not party.gm)))
    if party.gm and party.living:
        setback = Button("Setback check", SetbackCheck.order(names=finding.PARTY))
        post.buttons += [
            setback,
            ask_for_a_check(),
            Button("Give…", Give.order(names=finding.PARTY, what=""), asks=("names", "what")),
            Button("Rest…", Rest.order(), asks=("names", "fortune", "wounds")),
        ]
    if party.gm or not campaign.gms:
        post.buttons.append(build_button())
    if not campaign.gms:
        post.buttons.append(Button("Play solo", PlaySolo.order()))
    if own:
        names = [*(skill.name for skill in own.abilities.skills), *own.abilities.attributes]
        post.buttons += menu("Roll a check", [Button(n, Check.order(skill=n)) for n in names])
    if party.gm or not campaign.gms:
        post.buttons += _scenarios(
            scene, [each.name for each in lookup.known_scenarios(transaction)]
        )
    return post


def _scenarios(scene: Scene, saved: list[str]) -> list[Menu]:
    plans, party = list(scene.catalogue.scenarios.values()), bool(scene.party.living)
    own = [Button(f"{name} · saved", Start.order(scenario=name, autopilot=True)) for name in saved]
    usual = [_starter(plan, plan.usual_movement, _kind(scene, plan), party=party) for plan in plans]
    # A scenario that is on a deck plan even when it is typed makes no sense without one.
    mapped = (plan for plan in plans if plan.usual_movement != "none" and plan.movement != "deck")
    others = [_starter(plan, "none", "no map", party=party) for plan in mapped]
    return [*menu("Run a scenario", [*own, *usual]), *menu("Run one with no map", others)]


def _kind(scene: Scene, plan: Scenario) -> str:
    """The game of its first units. A homebrew scenario may name a type that has since gone."""
    try:
        return KINDS_OF_FIGHT[game_of(scene.catalogue.sheet(plan.units[0].type, Sheet))]
    except Refusal:
        return ""


def _starter(plan: Scenario, movement: str | None, note: str, *, party: bool) -> Button:
    inputs = {"scenario": plan.name, "movement": movement, "autopilot": True, "party": party}
    order = Start.order_from(inputs)
    return Button(dotted(plan.title or plan.name, note), order)
