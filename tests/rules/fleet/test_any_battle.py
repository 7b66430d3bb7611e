"""Whatever is ordered in whatever order, a battle stays valid and keeps its secrets."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.render.post import tell
from rules.basics.refusal import Refusal
from rules.games.fleet.energy_mines import FireEnergyMine
from rules.games.fleet.groups import LaunchGroups, Strafe
from rules.games.fleet.hyperspace import Arrive, EnterHyperspace, RechargeDrive
from rules.games.fleet.jump_points import Destabilise, OpenPoint
from rules.games.fleet.mines import LayMine, SetOffMine
from rules.games.fleet.point_defence import PointDefence
from rules.games.fleet.refit import Refit
from rules.games.fleet.telepaths import TelepathAttack
from rules.games.fleet.volley import FireVolley
from rules.games.shared.units import DamageUnits, RemoveUnits
from rules.turns.next_turn import NextTurn
from tests.support.fight import Fight

NAMES = st.sampled_from(["Agamemnon", "Hermes", "Shadow", "Alpha", "Gate", "Secret", "Omega"])
MAYBE = st.none() | NAMES
RANGES = st.sampled_from([None, "0", "5", "30", "99999"])
ORDERS = st.one_of(
    st.builds(FireVolley.order, NAMES, NAMES, RANGES, intercept=st.sampled_from([None, 0, 9])),
    st.builds(TelepathAttack.order, RANGES, MAYBE, MAYBE, st.sampled_from([None, 12])),
    st.builds(FireEnergyMine.order, MAYBE, MAYBE, RANGES, st.sampled_from([None, "Hermes at 2"])),
    st.builds(LaunchGroups.order, MAYBE),
    st.builds(Strafe.order, NAMES, RANGES, MAYBE),
    st.builds(PointDefence.order, st.just("Alpha"), RANGES, MAYBE, friend=MAYBE),
    st.builds(OpenPoint.order, MAYBE, st.sampled_from([None, "Gate"]), RANGES),
    st.builds(Destabilise.order, MAYBE, MAYBE),
    st.builds(EnterHyperspace.order, MAYBE),
    st.builds(Arrive.order, MAYBE),
    st.builds(RechargeDrive.order, MAYBE),
    st.builds(LayMine.order, MAYBE),
    st.builds(SetOffMine.order, NAMES, st.sampled_from([None, "Mine 1"])),
    st.builds(DamageUnits.order, NAMES, st.integers(1, 60)),
    st.builds(RemoveUnits.order, NAMES),
    st.just(NextTurn.order()),
)


@settings(max_examples=settings().max_examples // 3)
@given(
    st.sampled_from(["none", "vector"]),
    st.lists(st.tuples(ORDERS, st.booleans()), min_size=10, max_size=25),
)
def test_any_orders_leave_a_valid_battle(movement, orders):
    fight = Fight()
    fight.start("jump-drill", movement)
    fight.add("Fighter group", "Alpha")
    fight.add("Jump gate", "Gate")
    fight.add("Omega", "Secret", hidden=True)
    fight["Secret"].position = fight["Hermes"].position
    fight.do(Refit.order("Hermes, Secret", weapons="energy mine, 2 heavy railgun FPSA"))
    for order, force in orders:
        with suppress(Refusal):
            events = fight.do(order, force=force)
            public = [tell(e).text for e in events if fight.audience(e) == "table"]
            public.append(fight.board())
            if any(unit.hidden for unit in fight.encounter.units if unit.name == "Secret"):
                assert "Secret" not in "".join(public)
        assert fight.encounter.copied() == fight.encounter
        openers = [point.opener for point in fight.encounter.fleet.points]
        assert len(set(openers) & {unit.id for unit in fight.encounter.units}) == len(openers)
