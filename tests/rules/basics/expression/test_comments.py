import pytest

from rules.basics.expression import parse
from tests.support.fight import order_of
from tests.support.rolls import refusal

PLAIN_WORDS = """for strength|to hit Raider 2|attack|damage|kill it|dodge|- the door|— the door|
(sneak attack)|2 guards|3rd try|try - 2nd|30ft away|vs DC15|DC 15|3/4 cover|1-3 misses|10% chance|
vs Raider-2|for B5|I attack|a Narn|K'Lar|Kirk|e.g. this|e-war|x-ray|w/ cover|alien attack|
disarm|advance|to gain advantage|exploding barrel|hit; then run|hit!|hit # me|*sneaky*|// note|...|
-> the bridge|<@123>|https://a.b/2|pécher|影|Ms Winters|🎲"""

NOTATION = """attack +5|attack+5|attack - 2|attack-2|(+5)|damage x2|damage × 2|fire / 2|
* two|-str|5|= 7|& 3|4+|½|plus 3|2d6|then d6|d 6|strength kh3|hit adv|with advantage|drop lowest|
exploding|kh 3|t 4|km2|i1|b|c|p|s|nr|ul|p stealth|adv1|gb|cpr|wit|alien|dh|wfrp67|ess4|vtm5p7h2|
!6|!!|!>4|!kh2|!= 1|≥ 4|% 2|^2|**2|)|[[d6]]|[fire + 3|[a]kh1|; 5|, 2d6|+ strength|+|4cod|
- floor(3/2)"""


def tails(text):
    return text.replace("\n", "").split("|")


def comment(text):
    (roll,) = parse(text).rolls
    return roll.comment


@pytest.mark.parametrize("words", tails(PLAIN_WORDS))
@pytest.mark.parametrize("roll", ["2d20", "d20 + 1"])
def test_plain_words_are_a_comment(roll, words):
    assert comment(f"{roll} {words}") == words


@pytest.mark.parametrize("tail", tails(NOTATION))
@pytest.mark.parametrize("roll", ["4d6", "1d20"])
def test_notation_that_is_not_read_is_never_taken_for_a_comment(roll, tail):
    assert refusal(f"{roll} {tail}")


@pytest.mark.parametrize("tail", tails(NOTATION))
@pytest.mark.parametrize("mark", "#!")
def test_anything_after_a_free_standing_mark_is_a_comment(mark, tail):
    assert comment(f"4d6 {mark} {tail}") == tail


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("d6 !", ""),
        ("d6 !fire", "fire"),
        ("d6! fire", "fire"),
        ("d6#fire", "fire"),
        ("d6 #2", "2"),
        ("6 # 4d6", "4d6"),
        ("d6 # a; then d8", "a; then d8"),
        ("d6 [fire] at the door", "at the door"),
        ("2d20kh1 with advantage", "with advantage"),
        ("4d6kh3 drop lowest", "drop lowest"),
    ],
)
def test_a_comment_begins_where_the_roll_ends(text, expected):
    assert comment(text) == expected


def test_each_roll_of_a_line_has_its_own_comment():
    assert [roll.comment for roll in parse("d20 to hit; d6; d8 ! fire").rolls] == [
        "to hit",
        "",
        "fire",
    ]


@pytest.mark.parametrize("text", ["go", "", "d6fire", "d6+", "d6*1.5", "d6+5!", "3d6!p", "d6* it"])
def test_what_cannot_be_read_is_answered_with_an_example(text):
    assert "like 3d6+2" in refusal(text)


def test_a_refused_tail_says_how_to_make_it_a_comment():
    assert "put # before it" in refusal("1d20 attack +5")


@pytest.mark.parametrize("mark", "!#")
def test_a_marked_comment_ends_where_the_next_roll_begins(fight, mark):
    rolled = fight.do(order_of("roll", {"expression": f"1d20 {mark} Attack; 1d8 {mark} Damage"}))
    assert (len(fight.scene.dice.rolled), "Attack" in repr(rolled)) == (2, True)


@pytest.mark.parametrize("rest", ["target 4", "target: 4", "Target number 4", "hits on 5+"])
def test_a_target_number_in_words_is_refused(fight, rest):
    assert "part of the roll" in fight.refused(order_of("roll", {"expression": f"2d6 {rest}"}))
