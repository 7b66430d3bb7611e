"""The after-action report: brief for a message, and in full for the head of the log."""

from collections.abc import Mapping

from bot.render.post import status
from bot.render.text import bold, dotted, escape, name, names, small
from rules.analysis.after_action import Fate, Losses, Score, fate_of, losses, scores
from rules.basics.refusal import count, listing
from rules.state.encounter import MOST_UNITS, Encounter
from rules.state.firefight.characters import Character
from rules.state.freespace.flights import Flight
from rules.state.unit import Unit

MOST_SIDES = 6
MOST_SCORES = 8
MOST_NAMES = 5


def brief_report(view: Encounter, players: Mapping[int, str]) -> list[str]:
    sides, ranked = losses(view), scores(view)
    lines = [
        dotted(_strength(side), *_fates(side), *_survivors(view, side), _thinned(view, side))
        for side in sides[:MOST_SIDES]
    ]
    players_first = sorted(ranked, key=lambda score: score.unit.id not in players)
    if shown := sorted(players_first[:MOST_SCORES], key=ranked.index):
        lines += ["**Kills and damage**", *(_score(score, players) for score in shown)]
    if len(sides) > MOST_SIDES or len(ranked) > MOST_SCORES:
        lines.append(small("The file lists the rest."))
    return lines


def full_report(view: Encounter, players: Mapping[int, str]) -> list[str]:
    lines = ["LOSSES"]
    for side in losses(view):
        lines.append(_strength(side))
        for fate, units in side.fates.items():
            lines += [f"  {_loss(view, unit, fate)}" for unit in units]
        lines += [f"  {each}" for each in _survivors(view, side, MOST_UNITS)]
    ranked = [dotted(_score(score, players), names(score.kills)) for score in scores(view)]
    return [*lines, "", "KILLS AND DAMAGE", *(ranked or ["None."])]


def _strength(side: Losses) -> str:
    groups = f", counting {count(side.groups, 'fighter group')}" if side.groups else ""
    return f"{bold(side.side)} lost {side.lost} of {side.strength}{groups}"


def _fates(side: Losses) -> list[str]:
    return [
        f"{fate}: {listing(map(name, units), 'and', MOST_NAMES)}"
        for fate, units in side.fates.items()
    ]


def _survivors(view: Encounter, side: Losses, most: int = MOST_NAMES) -> list[str]:
    """Those who are no loss, but did not come through whole."""
    left = [unit for unit in view.units if unit.side == side.side and not unit.lost]
    states = {
        "disarmed": [name(unit) for unit in left if unit.disarmed],
        "wounded": [name(unit) for unit in left if isinstance(unit, Character) and unit.hits],
    }
    return [f"{state}: {listing(who, 'and', most)}" for state, who in states.items() if who]


def _thinned(view: Encounter, side: Losses) -> str:
    """A flight counts as one unit, so most of its craft can be gone though it is no loss."""
    flights = [flight for flight in view.fighting(Flight) if flight.side == side.side]
    thinned = [flight for flight in flights if len(flight.flying) < len(flight.craft)]
    left = [f"{name(flight)} {len(flight.flying)} of {len(flight.craft)}" for flight in thinned]
    return f"craft left: {listing(left, 'and', MOST_NAMES)}" if left else ""


def _loss(view: Encounter, unit: Unit, fate: Fate) -> str:
    state, killer = status(unit, view), view.get(unit.killer, Unit) if unit.lost else None
    friendly = killer and killer.side not in view.enemies_of(unit.side) and "friendly fire"
    by = killer and f"by {name(killer)}"
    return f"{name(unit)} {dotted(state, fate not in state and fate, by, friendly)}"


def _score(score: Score, players: Mapping[int, str]) -> str:
    player = players.get(score.unit.id)
    pilot = f"{name(score.unit)} ({escape(player)})" if player else name(score.unit)
    return f"{pilot}: {_tally(score)}, {score.damage} damage dealt"


def _tally(score: Score) -> str:
    """Someone who is down or unconscious has not been killed."""
    dropped = sum(fate_of(unit) in ("down", "unconscious") for unit in score.kills)
    kills = len(score.kills) - dropped
    if dropped or isinstance(score.unit, Character):
        return (f"{count(kills, 'kill')}, " if kills else "") + f"{dropped} dropped"
    return count(kills, "kill")
