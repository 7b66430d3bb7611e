"""Freespace's shots: the rolls to hit, and what the hits did."""

from collections.abc import Iterable

from bot.render.post import Post, say, tell
from bot.render.shared.phrases import range_text
from bot.render.text import bold, dice, dotted, escape, joined, modifiers, name, pairing, small
from rules.basics.refusal import count
from rules.games.freespace.guns import GunsFired
from rules.games.freespace.hits import CraftStruck, ShipStruck, Soak
from rules.games.freespace.mounts import RollToHit
from rules.state.freespace.sheets import STRUCTURE


def working(shot: RollToHit) -> str:
    terms = joined(", ", [f"defence {shot.defence}", modifiers(shot.modifiers)])
    return f"{terms} = {at_most(shot.needs)}"


def at_most(needs: int) -> str:
    return f"{needs} or less" if needs > 0 else "no chance"


def hits(number: int) -> str:
    return f"**{count(number, 'hit')}**" if number else "**all miss**"


def _added(damage: Iterable[int]) -> str:
    return " + ".join(map(str, damage))


@tell.register
def _(event: GunsFired) -> Post:
    burst, shot = event.burst, event.burst.shot
    mount, side = escape(burst.mount.title), burst.facing != "fore" and f"from {burst.facing}"
    title = dotted(pairing(burst.firer, burst.target), mount, range_text(burst.range), side)
    roll = f"{dice(event.faces)} for {at_most(shot.needs)} → {hits(event.hits)}"
    guns = ", ".join(escape(f"{gun.name} {gun.damage}") for gun in burst.mount.barrels)
    lines = [f"{mount}: {roll}"] if event.in_all is None else [title, roll]
    details = [title, f"From {burst.facing}: {working(shot)}.", f"Each hit: {guns}."]
    return say(*lines, details=details)


def _weighted(line: str, notable: bool) -> str:
    """One tap can score a dozen hits, so those that destroy nothing are in small print."""
    return line if notable else small(line)


def _shares(soak: Soak) -> str:
    return f"shield {soak.shield}, armour {soak.armour}, structure {soak.structure}"


@tell.register
def _(event: CraftStruck) -> Post:
    flight, who = event.flight, f"{name(event.flight)} #{event.craft}"
    total = Soak(*map(sum, zip(*event.soaks, strict=True)))
    structure = f"**{total.structure} structure**" if total.structure else "no structure damage"
    if flight.real and total.structure and event.structure:
        structure += f" ({event.structure} left)"
    line = f"{who} takes {structure}"
    details = [f"{dice([event.face])} picks {who}."] if event.face else []
    if event.facing:
        had_a_shield = total.shield or event.shield
        shield = f"shield {total.shield} ({event.shield} left)" if had_a_shield else "no shield"
        shares = joined(", ", [shield, total.armour and f"armour {total.armour}", structure])
        line = f"{who} takes {_added(map(sum, event.soaks))} from {event.facing}: {shares}"
        details += [f"{who}, {sum(soak)} damage: {_shares(soak)}." for soak in event.soaks]
    return say(
        _weighted(line, event.by_hand) if event.structure else dotted(line, "**craft destroyed**"),
        event.out and f"{bold(flight)} is **{event.out}**",
        details=details,
    )


@tell.register
def _(event: ShipStruck) -> Post:
    ship, system = event.ship, escape(event.system)
    damage = worked = f"**{event.through} damage**"
    if stopped := max(0, sum(blow.damage for blow in event.blows) - event.through):
        worked = f"{_added(blow.damage for blow in event.blows)} − {stopped} armour = {damage}"
    state = ship.real and f"{event.left} left"
    if event.knocked_out:
        state = "**destroyed**" + (f", −{event.power_lost} power" if event.power_lost else "")
    elif event.system != STRUCTURE and not event.left:
        state = "already destroyed"
    if not (event.through or event.by_hand):
        damage, state = "stopped by armour", ""
    place = f"{dice([event.face])} on the hit chart: " if event.face else ""
    overkill = event.overkill and f"{event.overkill} on to structure"
    line = dotted(f"{name(ship)} {system}: {worked if event.by_hand else damage}", state, overkill)
    return say(
        _weighted(line, event.by_hand or event.knocked_out),
        event.out and f"{bold(ship)} is **{event.out}**",
        details=[f"{place}{system}, {worked}."] if place or not event.by_hand else [],
    )
