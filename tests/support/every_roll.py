"""Brute force: carries out an order once for every way that its dice can fall."""

from fractions import Fraction

from rules.basics.dice import Dice


class _OutOfFaces(Exception):
    pass


class _Scripted(Dice):
    def __init__(self, faces):
        super().__init__(None, faces)

    def retyped(self, _text):
        return self

    def roll(self, sides=6):
        if not self.unused:
            raise _OutOfFaces(sides)
        return super().roll(sides)


def every_roll(fight, order, most_dice=12):
    """Yields each outcome's chance, its events, and the encounter after it."""
    scene, start, dice = fight.scene, fight.encounter, fight.scene.dice
    pending = [((), Fraction(1))]
    while pending:
        faces, chance = pending.pop()
        scene.encounter, scene.dice = start.copied(), _Scripted(faces)
        try:
            yield chance, fight.do(order), scene.encounter
        except _OutOfFaces as more:
            (sides,) = more.args
            if len(faces) < most_dice:
                pending += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    scene.encounter, scene.dice = start, dice
