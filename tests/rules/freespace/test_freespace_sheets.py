"""Whatever figures a GM or a homebrew file gives, the rules either work or explain."""

import re
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.basics.refusal import Refusal
from rules.games.freespace.criticals import BoostSensors, ReactorHit
from rules.games.freespace.defences import Intercept, SpendCountermeasures
from rules.games.freespace.flights import BoostShields
from rules.games.freespace.guns import FireGuns
from rules.games.freespace.hits import TakeHit
from rules.games.freespace.launches import LaunchMissiles
from rules.games.freespace.locks import LockOn
from rules.games.freespace.subspace import JumpOut
from rules.games.shared.units import DamageUnits, EditUnits, RepairUnits, ShowUnit
from rules.rulebook import REFEREE
from rules.state.catalogue import Catalogue, Library
from rules.state.figures import figures
from rules.turns.next_turn import NextTurn
from tests.support.fight import Fight

NAMES = ["Alpha", "Beta", "Lucifer", "Virgo"]
name = st.sampled_from(NAMES)
orders = st.one_of(
    st.builds(
        FireGuns.order, name, st.just("1"), name, st.sampled_from([None, "Turret", "Dorsal"])
    ),
    st.builds(LaunchMissiles.order, name, st.none(), name, st.none(), st.integers(1, 4)),
    st.builds(LockOn.order, name, st.none(), name),
    st.builds(TakeHit.order, name, st.sampled_from([1, 30, 999])),
    st.builds(Intercept.order, unit=name),
    st.builds(SpendCountermeasures.order, st.sampled_from([None, 99]), name),
    st.builds(BoostShields.order, unit=name),
    st.builds(ReactorHit.order, st.none(), st.just("1"), st.integers(0, 40)),
    st.builds(BoostSensors.order, st.integers(1, 20)),
    st.builds(JumpOut.order, name),
    st.builds(DamageUnits.order, name, st.just(9999)),
    st.builds(RepairUnits.order, name, st.sampled_from([None, 5])),
    st.builds(ShowUnit.order, name),
    st.just(NextTurn.order()),
)


@settings(max_examples=settings().max_examples // 3)
@given(st.data())
def test_no_edit_or_forced_order_breaks_a_rule_a_reply_or_the_stored_state(data):
    fight = Fight()
    fight.start("bomber-strike")
    for unit in data.draw(st.lists(name, max_size=8)):
        field = data.draw(st.sampled_from(sorted(set(figures(fight[unit])) - {"name"})))
        value = data.draw(st.sampled_from(["0", "1", "20", "99", "999", "none", "true", "-9"]))
        with suppress(Refusal):
            fight.do(EditUnits.order(unit, {field: value}))
    for order in data.draw(st.lists(orders, min_size=8, max_size=16)):
        force = data.draw(st.booleans())
        with suppress(Refusal):
            if REFEREE.moves[order.verb].has_odds() and data.draw(st.booleans()):
                fight.do(order.but(odds=True), force=force)
            fight.do(order, force=force)
        assert fight.encounter.copied() == fight.encounter
        assert "Alpha" in fight.board(gm=True)


@pytest.mark.parametrize("unit", NAMES)
def test_every_figure_can_be_typed_back_in(strike, unit):
    before = figures(strike[unit])
    typed = {f: " ".join(map(str, v)) if isinstance(v, list) else str(v) for f, v in before.items()}
    strike.do(EditUnits.order(unit, typed))
    assert figures(strike[unit]) == before


@pytest.mark.parametrize(
    ("unit", "field", "value", "cause"),
    [
        ("Beta", "turrets.1.damage", "900d6", "like 8 or 2d6+3"),
        ("Beta", "turrets.1.damage", "lots", "like 8 or 2d6+3"),
        ("Beta", "turrets.1.name", "Ventral turret", "name of its own"),
        ("Beta", "banks.1.missile", "Helios", "not among the missiles"),
        ("Beta", "banks.2.space", "3", "room for 0"),
        ("Beta", "loadout", "3", "1 to 2"),
        ("Lucifer", "drive.faces", "15", "more than 20"),
        ("Lucifer", "reactors.1.name", "Drive", "name of its own"),
    ],
)
def test_a_sheet_that_makes_no_sense_is_refused(strike, unit, field, value, cause):
    assert cause in strike.refused(EditUnits.order(unit, {field: value}))


def test_the_homebrew_sheet_in_the_docs_fights(fight):
    page = (Path(__file__).parents[3] / "docs/freespace.md").read_text("utf-8")
    (text,) = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    fight.scene.catalogue = Catalogue(lambda: [Library.model_validate(tomllib.loads(text))])
    fight.add("Ulysses", "Gamma")
    fight.do(TakeHit.order("Gamma", 9))
    assert "shield 4 (12 left), armour 1, **4 structure**" in fight.text
