"""Fighter groups and the point defence that meets them."""

from bot.render.fleet.fire import beam_line
from bot.render.post import Post, say, tell
from bot.render.shared.ranges import range_text
from bot.render.text import batch_names, bold, dice, dotted, name, pairing, small
from rules.basics.refusal import count
from rules.games.fleet.defending import SalvoFlak
from rules.games.fleet.groups import Launched, Strafed, Unopposed
from rules.games.fleet.point_defence import FlakFired
from rules.games.fleet.sorties import Declared, GroupLanded, LostAboard


@tell.register
def _(event: Launched) -> Post:
    """Their names are given unless they are only their ship's."""
    groups = event.groups
    usual = all(group.name.startswith(f"{event.ship.name} group ") for group in groups)
    who = None if usual else small(batch_names(groups))
    launched = f"{bold(event.ship)} launches **{count(len(groups), 'group')}**"
    return say(dotted(launched, event.aboard and f"{event.aboard} still aboard"), who)


@tell.register
def _(event: Strafed) -> Post:
    strike = event.strike
    when = "fires back" if event.in_reply else range_text(strike.range)
    title = dotted(pairing(strike.group, strike.target), when)
    roll = beam_line(
        event, event.faces, strike.tech_dice, event.scored, strike.scoring, strike.target
    )
    return say(title, roll)


@tell.register
def _(event: FlakFired) -> Post:
    flak, weapons = event.flak, event.flak.weapons
    fired = [weapons.pdaf and f"{weapons.pdaf} PDAF", weapons.adaf and f"{weapons.adaf} ADAF"]
    title = dotted(
        pairing(flak.ship, flak.target), *fired, flak.friend and f"guarding {name(flak.friend)}"
    )
    roll = beam_line(
        event, event.faces, flak.dice - weapons.total, event.scored, flak.scoring, flak.target
    )
    details = [dotted(title, range_text(flak.range)), dice(event.faces)]
    return say(title, roll, details=[*details, "A die kills 1 on 4 or 5, and 2 on a 6."])


@tell.register
def _(event: SalvoFlak) -> Post:
    title = dotted(pairing(event.ship, event.salvo), count(len(event.faces), "weapon"))
    kills = event.capped(event.kills, event.salvo)
    return say(title, f"{dice(event.faces)} · −2 each → **{count(kills, 'missile')} killed**")


@tell.register
def _(event: Declared) -> Post:
    does = "**declares an attack** on" if event.in_reach else "heads for"
    return say(f"{name(event.group)} {does} {name(event.target)}.")


@tell.register
def _(event: Unopposed) -> Post:
    return say(small(f"{name(event.target)} had defences yet to fire, which go first."))


@tell.register
def _(event: GroupLanded) -> Post:
    return say(f"{name(event.group)} **lands** on {name(event.ship)}.")


@tell.register
def _(event: LostAboard) -> Post:
    return say(f"{name(event.group)} is **destroyed** aboard {name(event.ship)}.")
