"""Notes, counters and gear on a sheet, and how they are given and taken."""

from random import Random

import pytest

from rules.basics.refusal import Refusal
from rules.campaign.sheet_reader import read_sheet
from rules.campaign.sheets import rewritten, written_out
from rules.state.belongings import Belongings, amounts_text, read_amounts
from rules.state.campaign import Person
from rules.state.catalogue import Catalogue

BLANK = Person(id=1, name="Ivanova", player=1, player_name="Susan")
LINES = [
    "Rank: Commander",
    "Charm 4",
    "Characteristics: Impulsive, Loyal",
    "Credits 1,500",
    "Piloting 3",
    "XP 12",
    "Gear: 2 stun gas, medkit",
    "Coordination 6",
]


def read(text):
    return rewritten(BLANK, read_sheet(text), Catalogue(), whole=True)


@pytest.mark.parametrize("between", ["\n", "\r\n", " ", ", ", "; "])
def test_a_sheet_keeps_what_is_written_on_it(between):
    person = read(between.join(LINES))
    assert person.belongings == Belongings(
        notes={"Rank": "Commander", "Characteristics": "Impulsive, Loyal"},
        credits=1500,
        xp=12,
        gear={"stun gas": 2, "medkit": 1},
    )
    assert person.abilities == read("Charm 4, Piloting 3, Coordination 6").abilities
    assert read(written_out(person)) == person


def test_any_line_with_no_figure_is_a_note_and_an_unknown_weapon_is_gear():
    held = read("Favourite food: spoo\nWeapon: Denn'bok\nCharm 4").belongings
    assert (held.notes, held.gear) == ({"Favourite food": "spoo"}, {"Denn'bok": 1})


@pytest.mark.parametrize(
    "text", ["Rank: Major\nCharm 4.5", "Combat: Ranged\nCharm 4", "Credits 5\nCredits 6"]
)
def test_what_looks_like_a_score_and_cannot_be_read_is_still_refused(text):
    with pytest.raises(Refusal, match="Nothing was saved"):
        read(text)


@pytest.mark.parametrize(
    ("typed", "amounts"),
    [
        ("500 credits", {"credits": 500}),
        ("500cr, credits 200", {"credits": 700}),
        ("500 credits and 3 XP", {"credits": 500, "XP": 3}),
        ("- 1 rope, bow and arrows", {"rope": -1, "bow and arrows": 1}),
        ("−1 medkit, 3 xp", {"medkit": -1, "XP": 3}),
        ("a rope; 2 Frag Grenades; 1,200 cr", {"rope": 1, "fragmentation": 2, "credits": 1200}),
        ("EF-7 cap x2", {"EF-7 cap": 2}),
    ],
)
def test_amounts_are_read_as_people_type_them(typed, amounts):
    assert read_amounts(typed) == amounts == read_amounts(amounts_text(amounts))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"credits": -1}, "has no credits"),
        ({"rope": 100}, "room for 99"),
        ({"dummy": 21}, "20 grenades"),
        ({f"thing {n}": 1 for n in range(31)}, "30 kinds"),
    ],
)
def test_each_list_has_a_limit(change, cause):
    with pytest.raises(Refusal, match=cause):
        Belongings().plus(change, "Ivanova")


@pytest.mark.parametrize("seed", range(10))
def test_taking_a_step_back_leaves_what_was_given_since(seed):
    source = Random(seed)
    start, step, since = (
        {
            name: source.randint(1, 5)
            for name in source.sample(["credits", "XP", "rope", "dummy"], 2)
        }
        for _ in range(3)
    )
    before = Belongings().plus(start, "")
    after = before.plus(step, "")
    assert after.plus(since, "").moved(after, before).amounts == before.plus(since, "").amounts


@pytest.mark.parametrize("typed", ["1.5 credits", "credits", "some credits", "-rope", "2.5 m"])
def test_mistyped_money_never_becomes_gear(typed):
    with pytest.raises(Refusal, match="cannot read"):
        read_amounts(typed)


def test_a_sheet_keeps_an_age_a_height_and_credits_that_come_first():
    person = read("Age 32, Height: 5 ft 9, Callsign: Viper, Charm 3, 1,500 credits")
    notes = {"Age": "32", "Height": "5 ft 9", "Callsign": "Viper"}
    assert person.belongings == Belongings(notes=notes, credits=1500)
    assert person.abilities == read("Charm 3").abilities


def test_a_thirteenth_note_is_refused_in_plain_words():
    notes = [f"Topic {letter}: something" for letter in "ABCDEFGHIJKLM"]
    assert len(read("\n".join(notes[:12])).belongings.notes) == 12
    with pytest.raises(Refusal, match="holds 12 notes at most"):
        read("\n".join(notes))
