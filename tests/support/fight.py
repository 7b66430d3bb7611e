"""Drives the rules with no bot."""

import re
import tomllib
from pathlib import Path
from random import Random

import pytest

from bot.render.encounter.board import board
from bot.render.post import tell
from rules.basics.dice import Dice
from rules.basics.refusal import Refusal
from rules.engine import spawning
from rules.engine.scene import Scene
from rules.games.shared.units import AddUnits
from rules.rulebook import REFEREE
from rules.state.catalogue import Catalogue, Library
from rules.turns.calls import call_of
from rules.turns.next_turn import NextTurn

GM, PLAYER, RIVAL = 0, 1, 2


def read_command(line):
    """The verb and the options of a command as the docs write it."""
    verb, *parts = re.split(r" ([a-z-]+):", line.removeprefix("/"))
    move = REFEREE.moves.get(verb)
    names = {option.spelling: option.name for option in move.options()} if move else {}
    options = zip(parts[::2], parts[1::2], strict=True)
    return verb, {names.get(n, n.replace("-", "_")): value for n, value in options}


def order_of(verb, options):
    move, readers = REFEREE.moves[verb], {"dice": str, "modifier": int}
    inputs = {name: text for name, text in options.items() if name in move.model_fields}
    if verb.startswith("pc ") and "player" in inputs:
        inputs["player"] = {"id": int(inputs["player"]), "name": f"Player {inputs['player']}"}
    shared = {
        name: readers.get(name, "True".__eq__)(text)
        for name, text in options.items()
        if name in {extra.name.lower() for extra in move.extras}
    }
    assert inputs.keys() | shared.keys() == options.keys(), "it has no such option"
    return move.order_from(inputs).but(**shared)


JUMP_DRILL = Path(__file__).with_name("jump-drill.toml")


class Events(list):
    def all(self, kind):
        return [event for event in self if isinstance(event, kind)]

    def one(self, kind):
        (event,) = self.all(kind)
        return event


class Fight:
    def __init__(self, seed=1):
        self.scene = Scene(Dice(Random(seed)))
        self.outcome = None

    @property
    def encounter(self):
        return self.scene.encounter

    def __getitem__(self, name):
        """A unit as it now stands. A refusal or an edit replaces the object, so look it up anew."""
        (unit,) = [unit for unit in self.encounter.units if unit.name == name]
        return unit

    def do(self, order, by=GM, **options):
        """Carry out an order or a command's text. Every event must also have a wording."""
        order = order_of(*read_command(order)) if isinstance(order, str) else order
        self.scene.user = by
        self.scene.party.gm = self.scene.party.keeps_npcs = by == GM
        self.outcome = REFEREE.perform(self.scene, order.but(**options))
        self.text = "\n".join(tell(event).text for event in self.outcome.events)
        return Events(self.outcome.events)

    @property
    def awaited(self):
        """The names of the units that the call waits on."""
        return [go.unit.name for go in call_of(self.scene, suggest=False).due.awaited]

    def board(self, page=0, *, gm=False):
        view, call = self.encounter.view(gm=gm), call_of(self.scene, suggest=False)
        return board(view, self.scene.seats, call, 1, page).text

    def audience(self, event):
        """Who may see one of the last order's events."""
        return next(who for told, who in self.outcome.disclosure.told if told is event)

    def refused(self, order, by=GM, **options):
        with pytest.raises(Refusal) as caught:
            self.do(order, by, **options)
        return str(caught.value)

    def start(self, scenario, movement=None):
        if scenario == "jump-drill":
            drill = Library.model_validate(tomllib.loads(JUMP_DRILL.read_text("utf-8")))
            self.scene.catalogue = Catalogue(lambda: [drill])
        spawning.start(self.scene, scenario=scenario, movement=movement)

    def add(self, type, name=None, count=1, side=None, hidden=False, **figures):
        return self.do(AddUnits.order(type, name, count, side, figures, hidden=hidden))

    def claim(self, name, by=PLAYER):
        self.scene.seats.claims[self[name].id] = by

    def house(self, rule, value):
        self.scene.house = self.scene.house.changed(rule, str(value))

    def next(self, minutes=0, **options):
        return self.do(NextTurn.order(minutes), **options)
