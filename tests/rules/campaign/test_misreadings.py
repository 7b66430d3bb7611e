"""An entry is read rightly or questioned, and never misread."""

import pytest

from rules.basics.refusal import Refusal
from rules.campaign.abilities import ability
from rules.campaign.sheet_reader import read_sheet
from rules.campaign.sheets import entries, with_entries
from rules.state.unit import Abilities


def sheet(text):
    return with_entries(Abilities(), read_sheet(f"Coordination 6, Intelligence 4\n{text}"))


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("Piloting 3 (9)", 9),
        ("Piloting (9) 3", 9),
        ("Piloting 3 [total 9]", 9),
        ("Piloting 3 (Fighter, 11)", 11),
        ("Piloting 3 (Fighter) (11) = 11", 11),
        ("Piloting level 3", 9),
        ("Piloting: Lvl 3", 9),
        ("Piloting - 3", 9),
        ("Piloting 3 (SA-23)", 11),
    ],
)
def test_it_is_read_rightly(text, total):
    read = sheet(text)
    assert ([skill.name for skill in read.skills], ability(read, "Piloting").total) == (
        ["Piloting"],
        total,
    )


@pytest.mark.parametrize(
    "text",
    [
        *("Piloting d8", "Piloting D 8", "Piloting 2d6", "Piloting x3", "Piloting 3 (d8)"),
        *("Piloting 3 (+2)", "Piloting 3 (Fighter +2)", "Piloting 3 (Fighter 2)"),
        *("Piloting 3 (9) = 11", "Piloting 3-4", "Piloting 3,5", "Piloting 3/9", "Charm 4 (5)"),
        *("Toughness,-1", "Toughness|-1", "Toughness\t−1", "Toughness;-1", "Toughness-1"),
        *("Piloting | 3 | 9", "Toughness = -1", "Toughness (-1)", "-1 Toughness"),
    ],
)
def test_it_is_questioned(text):
    with pytest.raises(Refusal, match="I cannot read"):
        sheet(text)


@pytest.mark.parametrize("skill", ["Language", "Science"])
def test_one_name_with_two_branches_is_two_skills(skill):
    read = sheet(f"{skill} (Narn) 2 Intelligence, {skill} (Centauri) 1 Intelligence")
    assert [ability(read, f"{skill} ({each})").total for each in ("Narn", "Centauri")] == [6, 5]
    assert with_entries(Abilities(), read_sheet("\n".join(entries(read)))) == read


def test_a_language_that_is_added_later_leaves_the_first():
    read = with_entries(sheet("Language (Narn) 2"), read_sheet("Language (Minbari) 1"))
    assert [skill.level for skill in read.skills] == [2, 1]
