"""What the story records of an order."""

import pytest

from rules.analysis.after_action import standing, turning_points


@pytest.mark.parametrize(("hidden", "cause"), [(False, "Red"), (True, None)])
def test_a_kill_names_its_killer_unless_that_is_a_secret(fight, hidden, cause):
    fight.add("Omega", "Red", side="Earth", hidden=hidden)
    fight.add("Leipzig", "Blue", side="Mars", damage=11)
    before = standing(fight.scene)
    fight.do("/volley ship:Red target:Blue dice:6", hidden=hidden)
    points = turning_points(fight.scene, before, fight.outcome.disclosure.told)
    assert [point[:3] for point in points] == [("destroyed", "Blue", cause)]
