"""A simulation's progress and result."""

from bot.render.post import Link, Post, say
from bot.render.shared.odds import percent
from bot.render.text import bar, bold, dotted, escape, figure, small
from bot.render.turns.intentions import wins
from rules.analysis.simulation import MOST_TURNS, Tally, Trial
from rules.basics.refusal import count, listing

BAR = 12
MOST_SIDES = 8
MOST_AT_RISK = 4


def progress(done: int, runs: int | None, cancel: str) -> Post:
    so_far = f"· {done:,} so far"
    if runs:
        so_far = f"{bar(BAR * done // runs, BAR)} {done:,} of {runs:,}"
    return say(f"Simulating {so_far}", buttons=[Link("Cancel", cancel)])


def result(trial: Trial, tally: Tally, wanted: int | None, *, cancelled: bool) -> Post:
    sides = sorted(trial.units, key=tally.chance, reverse=True)[:MOST_SIDES]
    at_risk = [
        f"{escape(name)} {percent(times / tally.runs)}"
        for name, times in tally.fallen.most_common(MOST_AT_RISK)
    ]
    short, usual, long = map(tally.length, (0.1, 0.5, 0.9))
    title = f"**{tally.runs:,} {'fight' if tally.runs == 1 else 'fights'}**"
    if wanted and tally.runs < wanted:
        why = "it was cancelled" if cancelled else "its time ran out"
        title += f" of the {wanted:,} asked for, since {why}"
    party_lost = f"One of the party is lost in **{_share(tally, tally.party_losses)}**"
    return say(
        title,
        *(_side(trial, tally, side) for side in sides),
        f"Nobody wins {_share(tally, tally.wins[None])}" if tally.wins[None] else None,
        party_lost if trial.party else None,
        f"Left out: {escape(listing(trial.left_out, 'and'))}" if trial.left_out else None,
        f"Lasts **{count(usual, 'turn')}** (8 in 10 last {short} to {long})",
        f"Most often lost: {', '.join(at_risk)}" if at_risk else None,
        small(f"{_assumptions(trial)} Margins are 95%."),
    )


def _assumptions(trial: Trial) -> str:
    held = " and ".join(f"{who} at {figure(range)}" for who, range in trial.assumed.items())
    ranges = f" With no map, it has {held}, dead ahead." if held else ""
    wounds = " Wounds are by the house table." if "character" in trial.kinds else ""
    end = f"until the fight is settled or for {MOST_TURNS} turns"
    return f"The autopilot plays every side from here, {end}.{ranges}{wounds}"


def _side(trial: Trial, tally: Tally, side: str) -> str:
    won = f"{bold(side)} {wins([side])} **{_share(tally, tally.wins[side])}**"
    return dotted(won, f"losing {figure(tally.losses[side] / tally.runs)} of {trial.units[side]}")


def _share(tally: Tally, times: int) -> str:
    return f"{percent(times / tally.runs)} ± {figure(100 * tally.margin(times))}"
