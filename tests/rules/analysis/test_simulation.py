from collections import Counter

import pytest

from rules.analysis.simulation import Tally, hand_over, prepare, simulate
from rules.basics.refusal import Refusal
from rules.games.shared.units import EditUnits
from tests.support.fight import PLAYER
from tests.support.mirror import mirror_match


@pytest.mark.parametrize(("movement", "fights"), [("none", 300), ("impulse", 8), ("vector", 8)])
def test_the_autopilot_beats_random_legal_play(movement, fights):
    wins = Counter(mirror_match(movement, seed) for seed in range(1, fights + 1))
    # More than two standard deviations above an even split.
    assert wins["Auto"] > fights / 2 + fights**0.5


def test_a_duel_comes_out_as_its_arithmetic_says(fight):
    # One box and one gun each. Red always goes first, and each hits on half of its rolls,
    # so Red wins 1/2 + 1/8 + … = 2/3.
    figures = {"rows": "1", "guns": 1}
    fight.add("Deltawing", "Red", side="Red", **figures)
    fight.add("Deltawing", "Blue", side="Blue", **figures)
    fight["Red"].rank, fight["Red"].tactics = "leader", 16
    fight.do(EditUnits.order("Blue", {"pilot": 10}))
    tally = simulate(prepare(fight.scene, 1500), 1500, seed=1)
    assert abs(tally.chance("Red") - 2 / 3) < tally.margin(tally.wins["Red"]) < 0.03
    assert tally.losses["Blue"] == tally.fallen["Blue"] == tally.wins["Red"]
    assert (tally.length(0.5), tally.length(0.9)) == (1, 2)


def test_the_margin_is_wilsons():
    assert Tally(100).margin(100) == pytest.approx(0.037, abs=0.0005)
    assert Tally(100).margin(50) == pytest.approx(0.0962, abs=0.0005)


def test_a_fight_that_nobody_can_win_is_a_draw(fight):
    fight.add("Freighter", "A", side="Red")
    fight.add("Freighter", "B", side="Blue")
    tally = simulate(prepare(fight.scene, 2), 2, seed=1)
    assert (tally.wins, tally.lengths) == ({None: 2}, {1: 2})


def test_a_player_simulates_only_what_they_can_see_and_nothing_changes(fight):
    fight.start("missile-run", "vector")
    fight.add("Nial", "Ghost", side="Minbari", hidden=True)
    before = fight.encounter.copied()
    assert "Minbari" in prepare(fight.scene, 1).units
    fight.scene.user = PLAYER
    trial = prepare(fight.scene, 5)
    assert "Ghost" not in trial.document
    assert simulate(trial, 5, seed=1).runs == 5
    assert fight.encounter == before


def test_a_large_fight_is_allowed_fewer_runs(fight):
    fight.add("Starfury", "A", 125)
    fight.add("Nial", "B", 125)
    with pytest.raises(Refusal, match="1 to 1,000 times"):
        prepare(fight.scene, 1001)


def test_anti_fighter_guns_fire_in_a_simulation(fight):
    fight.add("Freighter", "Tug", side="Red")
    fight.add("Deltawing", "Husk", side="Blue", guns=0)
    assert simulate(prepare(fight.scene, 10), 10, seed=1).wins == {"Red": 10}


def test_batteries_fire_in_a_simulation(fight):
    fight.add("Nelson", "Hermes", side="Red")
    fight.add("Freighter", "Tug", side="Blue")
    assert simulate(prepare(fight.scene, 5), 5, seed=1).wins == {"Red": 5}


def test_a_telepath_helps_in_a_simulation(fight):
    fight.start("jump-drill")
    aboard = simulate(prepare(fight.scene, 12), 12, seed=1)
    fight.do(EditUnits.order("Agamemnon", {"telepaths": []}))
    assert simulate(prepare(fight.scene, 12), 12, seed=1).wins["Earth"] < aboard.wins["Earth"]


def test_an_objective_settles_a_simulated_fight(fight):
    fight.add("Omega", "Agamemnon", side="Red")
    fight.add("Nelson", "Hermes", side="Blue")
    fight.do("/objective side:Red goal:hold turns:1")
    tally = simulate(prepare(fight.scene, 5), 5, seed=1)
    assert (tally.wins, tally.lengths) == ({"Red": 5}, {1: 5})


def test_a_fight_that_is_played_go_by_go_takes_no_range(fight):
    fight.start("corridor-firefight")
    with pytest.raises(Refusal, match="Leave range out"):
        prepare(fight.scene, 1, "5")


def test_a_fight_with_missiles_is_played_as_at_the_table(fight):
    fight.start("missile-run")
    trial = prepare(fight.scene, 1)
    assert trial.assumed == {"fighters": 5, "ships": 12}
    assert prepare(fight.scene, 1, "40").assumed == {"fighters": 5, "ships": 40}


def test_a_range_that_no_fighter_could_fire_at_is_refused(fight):
    fight.start("freighter-rescue")
    with pytest.raises(Refusal, match="shorter range"):
        prepare(fight.scene, 1, "99")


def test_the_tallies_of_two_workers_add_up():
    def tally(n):
        return Tally(n, Counter(Earth=n), Counter(Mars=2 * n), Counter({3: n}), Counter(Red=n))

    total = tally(1)
    total.add(tally(2))
    assert total == tally(3)


@pytest.mark.parametrize(("appears", "hidden"), [(None, False), (2, False), (3, True)])
def test_only_a_unit_that_is_still_to_appear_stays_hidden_in_a_run(fight, appears, hidden):
    fight.add("Nial", "Ghost", hidden=True)
    fight.encounter.turn, fight["Ghost"].appears = 2, appears
    hand_over(fight.encounter)
    assert fight["Ghost"].hidden == hidden
