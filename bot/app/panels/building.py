"""Build a fight: the GM's pages for choosing a game, a map, units, their places and objectives."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from pydantic import Field

from bot.app.admin.starting import Start
from bot.app.campaign.scenarios import SaveScenario
from bot.app.panels.turn_buttons import gm_buttons, menu, page
from bot.render.campaign.people import launch_button
from bot.render.guide.help import game_of
from bot.render.pictures.map import map_post
from bot.render.post import Button, Link, Post, say
from bot.render.text import bold, dotted, escape, small, tally
from bot.render.turns.intentions import objective_lines
from rules.basics.geometry import Point, turned
from rules.basics.model import Frozen, Name
from rules.campaign.npcs import BringNpc
from rules.campaign.seats import unit_of
from rules.campaign.taking_seats import BringParty
from rules.engine.orders import Order
from rules.engine.scene import Scene
from rules.games.firefight.walking import LayDeck
from rules.games.shared.hiding import HideUnits, RevealUnits
from rules.games.shared.objectives import SetObjective
from rules.games.shared.seating import OpenSide
from rules.games.shared.units import PLAYERS, AddUnits, EditUnits, RemoveUnits
from rules.map.placing import PlaceUnits
from rules.map.terrain import AddTerrain, RemoveTerrain
from rules.state.deck_text import READY
from rules.state.fleet.ships import ShipSheet
from rules.state.kinds import UNIT_KINDS
from rules.state.map import MAPS, Movement
from rules.state.unit import Sheet, Unit
from rules.turns.calls import Call

SIMULATE = "simulate the party"
"""The id of the button that asks how it will go."""
GAMES: dict[str, tuple[str, tuple[Movement, ...]]] = {
    "fighters": ("Fighters and missiles", ("impulse", "vector", "none")),
    "fleet": ("Warships, by Full Thrust", ("vector", "none")),
    "firefights": ("A firefight on foot", ("deck", "none")),
    "freespace": ("Freespace", ("hex", "none")),
}
"""Each one's name and its maps, the usual one first."""
_ENEMIES = "Enemies"
_COUNTS = 1, 2, 3, 4, 6
_TERRAIN = {"asteroid": "an asteroid", "debris": "debris", "station": "a station"}
_HOLD_OUT = 4, 8
_SHADOWS = [f"Shadow class {size}" for size in (3, 6, 10)]
_ARRIVALS = 1, 2, 3
"""The turns from now in which a hidden unit can be set to appear."""
_MOST_LISTED = 8
_EDITS = (
    *(Start, AddUnits, BringNpc, EditUnits, HideUnits, RemoveUnits, PlaceUnits),
    *(AddTerrain, RemoveTerrain, LayDeck, SetObjective),
)


class Building(Frozen):
    """What the page has been told so far."""

    game: str | None = None
    adds_to: Name | None = None
    count: Annotated[int, Field(ge=1, le=max(_COUNTS))] = 1
    hidden: bool = False
    unit: int | None = None
    """The one that is being changed."""

    def to(self, **changes: object) -> Order:
        shown = page(part="build")
        return shown.but(inputs=shown.inputs | {"building": dict(self) | changes})


def is_told_by_the_page(shown: Order, order: Order, scene: Scene) -> bool:
    """Until the fight begins, a message for each change would only push the page out of sight.

    The players have the board.
    """
    is_building = shown.inputs.get("part") == "build" and not scene.encounter.turn
    return is_building and any(order.verb == edit.verb for edit in _EDITS)


def build_button(text: str = "Build a fight") -> Button:
    return Button(text, Building().to())


def building_page(scene: Scene, call: Call | None, state: Building) -> Post:
    """Without a call, no fight is running yet."""
    seen = (game_of(unit.sheet) for unit in scene.encounter.units)
    game, back = state.game or next(seen, None), Button("Back", page(table=True))
    if game not in GAMES:
        games = [Button(title, state.to(game=key)) for key, (title, _) in GAMES.items()]
        return say("**Build a fight** · Which game?", buttons=[*menu("Choose a game", games), back])
    title, maps = GAMES[game]
    if call is None:
        starts = [
            Button(
                (MAPS[map].title or "no map").capitalize(),
                Start.order(movement=map, autopilot=True),
                asks=("name",),
            )
            for map in maps
        ]
        secret = small("Players see what you build here. In a prep room they see nothing.")
        return say(
            f"**{title}** · Which map?", secret, buttons=[*menu("Choose a map", starts), back]
        )
    unit = scene.encounter.get(state.unit, Unit)
    post = _unit_page(scene, state, unit) if unit else _main_page(scene, call, state, game)
    post.extend(map_post(scene.encounter, scene.house, whole=True))
    return post


def _main_page(scene: Scene, call: Call, state: Building, game: str) -> Post:
    encounter, side = scene.encounter, state.adds_to or PLAYERS
    adding = {"side": side, "hidden": state.hidden}
    types = [
        Button(name, AddUnits.order(type=name, count=state.count, placed=True, **adding))
        for name in _types(scene, game)
    ]
    types += _people(scene, game, adding)
    units = [
        Button(dotted(u.name, u.side, u.hidden and "hidden"), state.to(unit=u.id))
        for u in encounter.units
    ]
    begin = gm_buttons(call) if encounter.units and not (encounter.turn or call.lines) else []
    return say(
        dotted(bold(encounter.name), encounter.map.title or "no map"),
        *(_side_line(scene, each) for each in encounter.sides[:_MOST_LISTED]),
        *objective_lines(encounter)[:4],
        None
        if encounter.sides[1:]
        else small("Add units to two sides. The second menu changes the side."),
        small("The party is not in it yet. The first menu adds them.") if _absent(scene) else None,
        buttons=[
            *menu(f"Add {state.count}{' hidden' * state.hidden} to {side}", types),
            *menu("Side, number or hidden", [*_ways_to_add(scene, state)]),
            *menu("Move, hide or remove a unit", units),
            *menu("Objectives, sides and the map", [*_settings(scene)]),
            *begin,
            Link("How will it go?", SIMULATE),
            Button("Save…", SaveScenario.order(name=""), asks=("name",)),
            Button("GM's panel", page(table=True)),
        ],
    )


def _types(scene: Scene, game: str) -> Iterator[str]:
    """Of the twenty sizes of Shadow ship, it has a few."""
    for sheet in scene.catalogue.all(Sheet):
        is_odd = isinstance(sheet, ShipSheet) and sheet.shadow and sheet.name not in _SHADOWS
        if sheet.kind in UNIT_KINDS - {"salvo"} and game_of(sheet) == game and not is_odd:
            yield sheet.name


def _absent(scene: Scene) -> bool:
    return any(not unit_of(scene, person) for person in scene.party.active)


def _people(scene: Scene, game: str, adding: Mapping[str, object]) -> Iterator[Button]:
    """The party, and the GM's NPCs, who fight on foot or in fighters."""
    absent = _absent(scene)
    if absent:
        yield Button("The party", BringParty.order())
    if absent and game != "firefights":
        yield launch_button()
    npcs = scene.party.known_npcs if game in ("firefights", "fighters") else []
    for npc in (each for each in npcs if not unit_of(scene, each)):
        order = BringNpc.order_from({"name": npc.name, **adding})
        yield Button(f"NPC: {npc.name}", order, asks=("craft",) if game == "fighters" else ())


def _side_line(scene: Scene, side: str) -> str:
    units = [unit for unit in scene.encounter.units if unit.side == side]
    types = tally(escape(unit.sheet.name) + " (hidden)" * unit.hidden for unit in units)
    return dotted(f"{bold(side)}: {types}", side in scene.encounter.open_sides and "open")


def _ways_to_add(scene: Scene, state: Building) -> Iterator[Button]:
    for side in dict.fromkeys([PLAYERS, _ENEMIES, *scene.encounter.sides[:_MOST_LISTED]]):
        if side != (state.adds_to or PLAYERS):
            yield Button(f"Add to {side}", state.to(adds_to=side))
    yield from (Button(f"{n} at a time", state.to(count=n)) for n in _COUNTS if n != state.count)
    yield Button(
        "Add them in sight" if state.hidden else "Add them hidden",
        state.to(hidden=not state.hidden),
    )
    yield Button("Add to a new side…", state.to(), asks=("side",))


def _settings(scene: Scene) -> Iterator[Button]:
    encounter = scene.encounter
    if encounter.map.places:
        yield from (Button(f"Plan: {name}", LayDeck.order(plan_=name)) for name in READY)
        yield Button("Type a plan", LayDeck.order_from({}))
    elif encounter.is_mapped:
        yield from _terrain(scene)
    for side in encounter.sides[:_MOST_LISTED]:
        is_open = side in encounter.open_sides
        yield Button(
            f"{'Close' if is_open else 'Open'} {side} to players",
            OpenSide.order(side=side, open=not is_open),
        )
        yield Button(f"{side} must defeat the enemy", SetObjective.order(side=side, goal="defeat"))
        yield Button(f"{side} must escape", SetObjective.order(side=side, goal="escape"))
        for turns in _HOLD_OUT:
            yield Button(
                f"{side} must hold out for {turns} turns",
                SetObjective.order(side=side, goal="hold", turns=turns),
            )


def _terrain(scene: Scene) -> Iterator[Button]:
    """Each new piece goes between the sides, beside those that are there already."""
    encounter, map = scene.encounter, scene.encounter.map
    points = [unit.position.point for unit in encounter.units if unit.position]
    x, y = ((min(each) + max(each)) / 2 for each in zip(*points, strict=True))
    laid = len(encounter.layout.terrain)
    aside = (laid + 1) // 2 * (1 if laid % 2 else -1) * map.narrowest / 2
    column, row = (str(round(each)) for each in map.coordinates(Point(x + aside, y)))
    for kind, title in _TERRAIN.items():
        order = AddTerrain.order_from(
            {"kind": kind, "x": column, "y": row, "radius": f"{map.narrowest / 8:g}"}
        )
        yield Button(f"Add {title}", order)
    yield from (
        Button(f"Remove {name}", RemoveTerrain.order(name=name))
        for name in encounter.layout.by_name
    )


def _unit_page(scene: Scene, state: Building, unit: Unit) -> Post:
    name, hostile = unit.name, sorted(scene.encounter.enemies_of(unit.side))
    goals = {
        f"{unit.side} must protect it": SetObjective.order(
            side=unit.side, goal="protect", unit=name
        ),
        "It must escape": SetObjective.order(side=unit.side, goal="escape", unit=name),
        **{
            f"{side} must destroy it": SetObjective.order(side=side, goal="destroy", unit=name)
            for side in hostile[:4]
        },
    }
    hiding = RevealUnits.order(unit=name) if unit.hidden else HideUnits.order(unit=name)
    return say(
        dotted(bold(unit), escape(unit.sheet.name), escape(unit.side), _hiding(unit)),
        buttons=[
            *menu(
                "Move it", [Button(text, order.pinned(unit)) for text, order in _moves(scene, unit)]
            ),
            *menu(
                "Make it an objective",
                [Button(text, order.pinned(unit)) for text, order in goals.items()],
            ),
            *menu("When it appears", [*_arrivals(scene, unit)]),
            Button("Reveal it" if unit.hidden else "Hide it", hiding.pinned(unit)),
            Button("Remove it", RemoveUnits.order(unit=name).pinned(unit), "danger"),
            Button("Back", state.to(unit=None)),
        ],
    )


def _hiding(unit: Unit) -> str:
    return f"hidden until turn {unit.appears}" if unit.appears else "hidden" * unit.hidden


def _arrivals(scene: Scene, unit: Unit) -> Iterator[Button]:
    for turn in (max(1, scene.encounter.turn) + n for n in _ARRIVALS if unit.hidden):
        order = EditUnits.order(unit=unit.name, field="appears", value=str(turn))
        yield Button(f"As turn {turn} begins", order.pinned(unit))


def _moves(scene: Scene, unit: Unit) -> Iterator[tuple[str, Order]]:
    map, here = scene.encounter.map, unit.position
    if map.places or here is None:
        yield from (
            (f"To {place}", PlaceUnits.order(unit=unit.name, at=place)) for place in map.places
        )
        return
    (x, y), step = map.coordinates(here.point), round(map.narrowest / 4)

    def to(across: int = 0, up: int = 0, **more: object) -> Order:
        point = {"x": f"{x + across:.0f}", "y": f"{y + up:.0f}"}
        return PlaceUnits.order_from({"unit": unit.name} | point | more)

    ways = {"Up": to(up=step), "Down": to(up=-step), "Left": to(-step), "Right": to(step)}
    yield from ((f"{way} {map.measure(step)}", order) for way, order in ways.items())
    yield "Turn left", to(facing=turned(here.facing, -2))
    yield "Turn right", to(facing=turned(here.facing, 2))
    yield from ((f"Speed {n}", to(speed=str(n))) for n in (0, 4, 8) if n != here.speed)
