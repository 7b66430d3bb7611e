from random import Random

import pytest

from rules.basics.refusal import Refusal
from rules.campaign.abilities import ability
from rules.campaign.sheet_reader import LONGEST_SHEET, WrittenSheet, read_sheet
from rules.campaign.sheets import entries, with_entries
from rules.state.unit import Abilities, Skill
from tests.support.sheets import IVANOVA

ATTRIBUTES = {"Coordination": 6, "Insight": 5, "Endurance": 5, "Charm": 4}
SKILLS = [
    Skill(name="Piloting", level=3, specialties=("Fighter",)),
    Skill(name="Tactics, Ship Combat", level=1, specialties=("Fighter",)),
    Skill(name="Combat: Ranged", level=2, specialties=("Handgun",)),
    Skill(name="Diplomacy", level=3, attribute="Charm"),
    Skill(name="Notice", total=9),
]
ENTRIES = [
    *((name, str(score), "") for name, score in ATTRIBUTES.items()),
    ("Piloting", "3", " (Fighter)"),
    ("Tactics, Ship Combat", "1", " (Fighter)"),
    ("Combat: Ranged", "2", " (Handgun)"),
    ("Diplomacy", "3", " Charm"),
    ("Notice =", "9", ""),
    ("Fortune", "3", ""),
]


def assert_is_ivanova(text):
    written = read_sheet(text, "Ivanova")
    assert written.attributes == ATTRIBUTES, text
    assert sorted(written.skills, key=str) == sorted(SKILLS, key=str), text
    assert written.facts == {"full_fortune": 3}, text


@pytest.mark.parametrize(
    ("skill", "total"),
    [
        ("Piloting", 11),
        ("Tactics", 8),
        ("Combat: Ranged (Handgun)", 10),
        ("ranged combat (rifle)", 8),
        ("Diplomacy", 7),
        ("Notice", 9),
        ("charm", 4),
    ],
)
def test_the_example_sheet_has_its_worked_abilities(skill, total):
    assert ability(with_entries(Abilities(), read_sheet(IVANOVA)), skill).total == total


@pytest.mark.parametrize(
    "text",
    [
        IVANOVA,
        IVANOVA.replace("\n", " "),
        f"```text\n{IVANOVA}\n```",
        f"\ufeffIvanova\r\n\r\n# Attributes\r\n{IVANOVA}".replace("Piloting", "Skills\nPiloting"),
        "**Attributes:** " + IVANOVA.replace("Piloting", "__Skills__: Piloting"),
        IVANOVA.replace("Piloting 3 (Fighter)", "Piloting (Fighter): +3"),
        IVANOVA.replace("Diplomacy 3 Charm", "Diplomacy (Charm) 3"),
        IVANOVA.replace("Diplomacy 3 Charm", "Diplomacy 3 + Charm"),
        IVANOVA.replace("Piloting 3 (Fighter)", "3\tPiloting (Fighter)"),
        IVANOVA.replace("(Handgun)", "[specialty: handgun]"),
        IVANOVA.replace("Coordination 6, ", "| Name | Score |\n|---|---|\n| Coordination | 6 |\n"),
        IVANOVA.replace("Insight 5", "Insight\xa0.....\xa05") + "\nFortune 3",
        f"Attributes\n{IVANOVA}",
        "Physical\n" + IVANOVA.replace(", Insight", "\nMental:\nInsight"),
        IVANOVA.replace(", Insight 5, ", " / Insight 5 / "),
        IVANOVA.replace("Coordination 6, ", "Coordination\r\n6\r\n"),
        IVANOVA.replace("Fortune 3", "Fortune: 3 points"),
        IVANOVA.replace("Piloting 3 (Fighter)", "Skill\tLevel\tSpecialty\nPiloting\t3\tFighter"),
        IVANOVA.replace("Diplomacy 3 Charm", "| Diplomacy | 3 | | Charm |"),
    ],
)
def test_it_is_read_as_people_write_it(text):
    assert_is_ivanova(text)


@pytest.mark.parametrize("seed", range(4))
def test_no_mixture_of_styles_changes_what_it_says(seed):
    source = Random(seed)
    for _ in range(100):
        between = source.choice(["\n", "\r\n", "\n\n", ", ", "; ", ";", " ", " | "])
        bullet = source.choice(["", "- ", "* ", "• ", "1. "] if "\n" in between else ["", "• "])
        gap, mark = source.choice([" ", ": ", ":", " - ", "\t", "  "]), source.choice(["", "**"])
        parts = [
            f"{bullet}{mark}{name}{mark}{' ' if '=' in name else gap}{score}{after}"
            for name, score, after in source.sample(ENTRIES, len(ENTRIES))
        ]
        assert_is_ivanova(source.choice([str, str.lower, str.upper])(between.join(parts)))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Charm 4\nWits four\nPiloting 3", "Wits four"),
        ("Charm 4, Piloting, Notice 3", "Piloting"),
        ("Gambling, Charm 4", "Gambling"),
        ("Gambling Charm 4", "Gambling"),
        ("Charm:\nWits 3", "Charm"),
        ("Charm 4.5", "Charm 4.5"),
        ("Charm 4,5", "5"),
        ("Charm -4", "Charm -4"),
        ("Charm 100", "Charm 100"),
        ("Charm 4, charm 5", "charm 5"),
        ("Piloting 3/5", "Piloting 3/5"),
        ("Piloting 3 (Fighter", "(Fighter"),
        ("Piloting 3 Fighter", "Fighter"),
        ("Charm 4 (Smile)", "Charm 4 (Smile)"),
        ("Piloting 2d6", "Piloting 2d6"),
        ("Charm 4\nTotal 4", "Total 4"),
        ("P13", "P13"),
        ("Charm 4\nBorn on Mars", "Born on Mars"),
    ],
)
def test_an_entry_that_cannot_be_read_is_named(text, named):
    with pytest.raises(Refusal, match="Nothing was saved") as refused:
        read_sheet(text)
    assert f"“{named}" in str(refused.value)


def test_any_attribute_and_skill_name_works():
    written = read_sheet("Grit 4; Xeno-Law 2 Grit; Engineering, Jump Drives 3 (Grit); Пение = 7")
    sheet = with_entries(Abilities(), written)
    names = ["xeno law", "Engineering", "пение"]
    assert [ability(sheet, name).total for name in names] == [6, 7, 7]


def test_it_reads_a_race_a_weapon_a_rating_and_spent_fortune():
    text = "Race: Narn Weapon: Auricon EF-7 Wits 3 Psi rating: P5 Fortune 1/3"
    facts = {"race": "Narn", "weapon": "Auricon EF-7", "telepath": 5}
    assert read_sheet(text).facts == facts | {"fortune": 1, "full_fortune": 3}


def test_it_reads_fortune_as_a_sheet_shows_it_and_a_rating_in_brackets():
    facts = {"fortune": 2, "full_fortune": 3, "telepath": 5}
    assert read_sheet("Fortune 2 of 3, Telepath (P5)") == WrittenSheet(facts=facts)


def test_a_comma_can_part_any_skill_from_its_branch():
    sheet = with_entries(Abilities(), read_sheet("Coordination 6, Combat, Ranged 2 (Handgun)"))
    assert ability(sheet, "Combat: Ranged").total == 10


def test_a_sheet_that_is_too_long_is_refused():
    with pytest.raises(Refusal, match="4,000"):
        read_sheet("Wits 3" + " " * LONGEST_SHEET)


@pytest.mark.parametrize("seed", range(4))
def test_any_text_is_refused_or_read_and_can_then_be_written_out_and_read_again(seed):
    source, read = Random(seed), 0
    scraps = [
        *" \n\t,;:=()[]/|-+*#.`_0139",
        "Charm",
        "Skills",
        "Race",
        "P",
        "é",
        "٣",
        "ß",
        "😀",
        "\0",
    ]
    for _ in range(500):
        text = list(IVANOVA)
        for _ in range(source.randint(1, 4)):
            at = source.randrange(len(text))
            text[at : at + source.choice([0, 1, 6])] = source.choice(scraps)
        try:
            sheet = with_entries(Abilities(), read_sheet("".join(text)))
        except Refusal:
            continue
        read += 1
        assert with_entries(Abilities(), read_sheet("\n".join(entries(sheet)))) == sheet, text
    assert read > 50
