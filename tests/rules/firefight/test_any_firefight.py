"""Whatever is ordered, the state stays valid, every event has words, and secrets keep."""

from contextlib import suppress
from typing import get_args

from hypothesis import given
from hypothesis import strategies as st

from rules.basics.refusal import Refusal
from rules.games.firefight.aid import Aid
from rules.games.firefight.conditions import Change, ChangeCondition
from rules.games.firefight.cover import TakeCover
from rules.games.firefight.gas import StunCheck
from rules.games.firefight.grenade_blasts import Detonate
from rules.games.firefight.grenade_dodging import Choice, Dodge
from rules.games.firefight.grenade_throwing import PrepGrenade, ThrowGrenade
from rules.games.firefight.gunfire import Fire
from rules.games.firefight.melee import Strike
from rules.games.firefight.people import Arm, Reload
from rules.games.firefight.rounds import Surrender
from rules.games.shared.hiding import HideUnits
from rules.games.shared.units import DamageUnits, EditUnits, RemoveUnits, RepairUnits
from rules.rulebook import REFEREE
from rules.state.figures import figures
from rules.state.firefight.characters import Cover
from rules.state.firefight.equipment import GrenadeKind
from rules.turns.autopilot import FlyAutopilot
from rules.turns.calls import call_of
from rules.turns.goes import Decide
from rules.turns.next_turn import NextTurn
from tests.support.fight import GM, PLAYER, Fight


def corridor(seed=1):
    fight = Fight(seed)
    fight.start("corridor-firefight")
    fight.claim("Officer 1")
    return fight


one_of = st.sampled_from
WHO = one_of(["Officer 1", "Officer", "Thug 1", "Boss", "Boss, Buyer", "Guardsman"])
MAYBE = st.none() | WHO
ORDERS = st.one_of(
    st.builds(Fire.order, MAYBE, one_of(["aimed", "saturation"]), st.integers(1, 12), MAYBE),
    st.builds(
        ThrowGrenade.order,
        one_of(get_args(GrenadeKind)),
        MAYBE,
        MAYBE,
        rush=st.booleans(),
        now=st.booleans(),
    ),
    st.builds(Dodge.order, MAYBE, one_of(get_args(Choice))),
    st.builds(ChangeCondition.order, one_of(get_args(Change)), MAYBE),
    st.builds(Arm.order, WHO, one_of(["Tromo", "none", "Magnum"])),
    st.builds(NextTurn.order, one_of([0, 0, 1440])),
    st.builds(
        EditUnits.order,
        WHO,
        st.dictionaries(
            one_of(list(figures(corridor()["Boss"]))),
            one_of(["0", "1", "20", "99", "none"]),
            max_size=1,
        ),
    ),
    *(
        st.builds(verb.order, WHO)
        for verb in (PrepGrenade, Reload, StunCheck, HideUnits, RemoveUnits, Surrender)
    ),
    st.just(Detonate.order()),
    st.builds(Strike.order, MAYBE, MAYBE),
    st.builds(Aid.order, MAYBE, MAYBE, st.none() | st.just(9)),
    st.builds(TakeCover.order, st.none() | one_of(get_args(Cover)), MAYBE),
    st.builds(Decide.order, one_of(["Spend Fortune", "Take the wound", "Dies"])),
    st.builds(DamageUnits.order, WHO, one_of([5, 14, 30])),
    st.builds(RepairUnits.order, WHO, st.none() | st.just(4)),
    st.builds(FlyAutopilot.order, side=one_of(["Security", "Gunrunners"]), mode=st.just("on")),
)


@given(
    st.integers(0, 99),
    st.lists(st.tuples(ORDERS, one_of([GM, GM, PLAYER]), st.booleans()), min_size=5, max_size=20),
)
def test_any_run_of_orders_is_played_or_refused(seed, steps):
    fight = corridor(seed)
    fight.house("ppg-carry-over", ["off", "on"][seed % 2])
    fight.house("wounds", "table" if seed % 3 else "record")
    for order, by, force in steps:
        with suppress(Refusal):
            if REFEREE.moves[order.verb].has_odds():
                fight.do(order.but(odds=True), by)
        with suppress(Refusal):
            fight.do(order, by, force=force and by == GM)
        assert fight.encounter.copied() == fight.encounter
        assert all(each.offers for each in call_of(fight.scene).lines[:1])
        view = fight.encounter.view(gm=False)
        assert fight.board()
        seen = {unit.id for unit in view.units}
        assert all(g.payload is None and g.near.keys() <= seen for g in view.personal.grenades)
        assert all(set(cloud.inside) <= seen for cloud in view.personal.clouds)
