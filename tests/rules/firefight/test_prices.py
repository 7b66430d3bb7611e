import pytest

from rules.games.firefight.prices import LookUpPrice, Priced, cap_fit, stock
from rules.state.catalogue import Library
from rules.state.firefight.equipment import Firearm


@pytest.mark.parametrize(
    ("item", "shots", "listed"),
    [
        ("Tromo", None, (950, 950)),
        ("Tromo cap", None, (70, 70)),
        ("EF-7 cap", 20, (10, 10)),
        ("EF-7 cap", None, None),
        ("Coleman", None, None),
        ("longarm cap", 30, (17.5, 17.5)),
        ("recharge", 200, (100, 200)),
        ("heavy consumables", 200, (40, 40)),
        ("pistol consumables", 200, (20, 20)),
        ("recharger for one", None, (2000, 2000)),
        ("recharger for a race", None, (6000, 6000)),
        ("recharger for any", None, (10000, 10000)),
        ("converter", None, (100, 500)),
        ("concussion", None, (30, 30)),
        ("frag", None, (40, 40)),
        ("incendiary", None, (50, 50)),
        ("stun gas", None, (20, 20)),
        ("flash bang", None, (30, 30)),
        ("tear gas", None, (20, 20)),
        ("dummy", None, (5, 5)),
    ],
)
def test_list_prices(fight, item, shots, listed):
    assert fight.do(LookUpPrice.order(item, shots=shots)).all(Priced)[0].listed == listed


@pytest.mark.parametrize(
    ("item", "law"),
    [("incendiary", "capital offence"), ("tear gas", "military"), ("converter", "felony")],
)
def test_a_price_comes_with_the_law(fight, item, law):
    fight.do(LookUpPrice.order(item))
    assert law in fight.text


def test_every_suggested_item_has_a_price_of_its_own(fight):
    for item in stock(fight.scene):
        assert fight.do(LookUpPrice.order(item))[0].item == item


def test_a_vague_item_gets_the_candidates(fight):
    assert "recharger for any cap" in fight.refused(LookUpPrice.order("recharger"))
    assert "Auricon EF-RF16" in fight.refused(LookUpPrice.order("Auricon"))


def gun(name="A", **figures):
    return Firearm(**{"name": name, "damage": 14, "ammunition": 50} | figures)


@pytest.mark.parametrize(
    ("one", "other", "fit"),
    [
        (gun(), gun("B", rate=5), "same"),
        (gun(), gun(damage=12), "damage"),
        (gun(), gun(ammunition=40), "shots"),
        (gun(), gun(maker="Drazi"), "maker"),
        (gun(maker="Brakiri"), gun(maker="Drazi"), "league"),
        (gun(maker="Brakiri"), gun(maker="Drazi", ammunition=9), "shots"),
        (gun(), gun(ammunition=None), "unknown"),
        (gun(ammunition=None), gun(ammunition=None), "same"),
        (gun(), gun(ppg=False), "slugs"),
    ],
)
def test_caps_swap_only_if_maker_shots_and_damage_match(one, other, fit):
    assert cap_fit(one, other) == cap_fit(other, one) == fit


def test_a_homebrew_character_names_a_built_in_weapon_or_spells_one_out():
    def guard(weapon):
        sheet = {"kind": "character", "name": "Guard", "ability": 9, "endurance": 5}
        return Library(types=[sheet | {"weapon": weapon}]).types[0].weapon

    assert guard("rf16").rate == 5
    assert guard({"name": "Pike gun", "damage": 9}).damage == 9
    with pytest.raises(ValueError, match="as a table"):
        guard("Pike gun")
