"""The same luck for two games, of which one has more hidden units than the other."""

import sys
from random import Random

from rules.engine.events import Event, _units_in
from rules.engine.scene import Scene
from rules.state.unit import Unit

_ABOVE_THE_RULES = ("rules.engine.game", "rules.engine.turn_order", "rules.engine.referee")


class Luck:
    """A source of dice and ids, with a separate stream for whatever concerns hidden units.

    One `/next` may roll for a hidden unit and then for a visible one. From a single stream, the
    visible unit would get other faces than its twin, which tells a player nothing and would still
    fail the test. So a draw finds the nearest rule that has units in hand, and takes the stream of
    the hidden ones among them. Every draw is still fair and independent, whichever stream it comes
    from. A wrong guess at the stream can therefore raise a false alarm, but cannot hide a leak.
    """

    def __init__(self):
        self.seed(0)

    def seed(self, seed):
        self._seed, self._streams = seed, {}

    def random(self):
        return self._stream("dice").random()

    def getrandbits(self, bits):
        return self._stream("ids").getrandbits(bits)

    def _stream(self, use):
        key = f"{self._seed} {use} {_hidden_in_hand()}"
        if key not in self._streams:
            self._streams[key] = Random(key)
        return self._streams[key]


def _is_background(value):
    """The whole scene, or all that has happened so far."""
    return isinstance(value, Scene) or (
        isinstance(value, list) and any(isinstance(each, Event) for each in value)
    )


def _hidden_in_hand():
    frame = sys._getframe()
    while frame := frame.f_back:
        module = frame.f_globals["__name__"]
        if module in _ABOVE_THE_RULES:
            break
        if module.startswith("rules."):
            values = [value for value in frame.f_locals.values() if not _is_background(value)]
            bare = [value for value in values if isinstance(value, Unit)]
            wrapped = filter(None, (_units_in([value]) for value in values))
            if units := bare or min(wrapped, key=len, default=None):
                if not bare and not all(unit.hidden for unit in units):
                    return []  # One roll for a whole crowd, such as how long its gas lasts.
                return sorted({unit.id for unit in units if unit.hidden})
    return []
