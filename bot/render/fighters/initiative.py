"""Flights, initiative and activations."""

from bot.render.post import Post, say, tell
from bot.render.shared.initiative import initiative_line
from bot.render.text import bold, dotted, escape, name, names, signed, small
from rules.games.fighters.activation import Activated, RanAhead
from rules.games.fighters.chain_of_command import FlightShown
from rules.games.fighters.fortune import FortuneSpent
from rules.games.fighters.initiative import InitiativeRolled, RoundEnded
from rules.games.fighters.leaders import LeaderLost, TookCommand
from rules.state.fighter import Fighter
from rules.state.flying import Place


@tell.register
def _(event: FlightShown) -> Post:
    officers = [
        f"{f.rank} {name(f)}{'' if f.tactics is None else f' (Tactics {f.tactics})'}"
        for rank in ("leader", "deputy")
        for f in event.members
        if f.rank == rank
    ]
    superior = event.squadron_leader and f"under {name(event.squadron_leader)}"
    return say(
        f"**{escape(event.members[0].flight_name)}**: {names(event.members)}",
        dotted(*officers or ["no leader"], superior, f"bonus **{signed(event.bonus)}**"),
    )


@tell.register
def _(event: LeaderLost) -> Post:
    flight = escape(event.members[0].flight_name)
    return say(f"**{flight}** has lost its leader: initiative **{signed(-event.penalty)}**")


@tell.register
def _(event: TookCommand) -> Post:
    return say(f"{bold(event.deputy)} takes command.")


@tell.register
def _(event: InitiativeRolled) -> Post:
    working = [f"{n}. {_place(*place)}" for n, place in enumerate(event.places, 1)]
    if event.in_full:
        return say("**Initiative**", *working)
    totals = [(fighter, place.total) for fighter, place in event.places]
    return say(initiative_line(totals), details=working)


def _place(fighter: Fighter, place: Place) -> str:
    bonus = f" {signed(place.bonus)}" if place.bonus else ""
    return dotted(
        f"{name(fighter)} **{place.total}**",
        f"🎲 {place.die} + {place.pilot}{bonus}",
        place.first and "Fortune",
        place.taken and "used",
    )


@tell.register
def _(event: FortuneSpent) -> Post:
    first = "to **go first**" + (" next turn" if event.next_turn else "")
    use = first if event.reason is None else f"on {escape(event.reason)}"
    return say(f"{bold(event.unit)} spends Fortune {use} · {event.unit.fortune} left")


@tell.register
def _(event: Activated) -> Post:
    unit, deed = event.unit, "fire" if event.to_fire else "move"
    chosen = "**itself**" if unit is event.chooser else bold(unit)
    return say(f"{name(event.chooser)} chooses {chosen} to {deed}.", to_ping=[unit])


@tell.register
def _(event: RanAhead) -> Post:
    return say(small(f"{name(event.fighter)} is ahead of the table, in impulse {event.impulse}."))


@tell.register
def _(_event: RoundEnded) -> Post:
    return say("The GM ends this round.")
