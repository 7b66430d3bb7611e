"""With no map, a move has the same odds whether it is tapped, or typed with no range."""

import pytest

from rules.basics.refusal import Refusal
from rules.rulebook import REFEREE
from rules.state.catalogue import Catalogue


@pytest.mark.parametrize("scenario", Catalogue().scenarios)
def test_no_button_assumes_another_range_than_its_command(fight, scenario):
    fight.start(scenario, "none")
    fight.next()
    offers = [o for unit in fight.encounter.units for o in REFEREE.offers(fight.scene, unit)]
    with_odds = [
        o.order for o in offers if not o.missing and REFEREE.moves[o.order.verb].has_odds()
    ]
    assert with_odds
    for tapped in (order for order in with_odds if order.inputs.get("range")):
        typed = tapped.but(inputs=tapped.inputs | {"range": None})
        try:
            chances = [event.chances for event in fight.do(typed.but(odds=True))]
        except Refusal:
            continue  # The command asks for the range, and so assumes none.
        assert chances == [event.chances for event in fight.do(tapped.but(odds=True))], tapped


def test_a_telepath_has_the_range_at_which_the_fleets_fight(fight):
    fight.start("jump-drill", "none")
    fight.next()
    offers = [o for unit in fight.encounter.units for o in REFEREE.offers(fight.scene, unit)]
    (tapped,) = [offer for offer in offers if offer.order.verb == "telepath"]
    assert (tapped.order.inputs["range"], tapped.plan.range.length) == (None, 12)
