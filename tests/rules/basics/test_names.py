import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.basics.names import begins, fold, pick, stem, tidy, unquote
from rules.basics.refusal import Refusal, count, listing, quote


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("G'Kar", "g’kar"),
        ("Na'Toth", "NA TOTH"),
        ("Alpha 1", "alpha1"),
        ("Délenn", "Delenn"),
        ("Delta-V", "delta v"),
        ("Ａｌｐｈａ １", "Alpha 1"),
        ("Al\u200bpha\u202e", "Alpha"),
    ],
)
def test_names_match_whatever_their_case_accents_spacing_or_apostrophe(one, other):
    assert fold(one) == fold(other)


def test_other_scripts_stay_distinct():
    assert len({fold(name) for name in ("影", "光", "か", "が", "")}) == 5


@given(st.text(st.characters(max_codepoint=127)))
def test_an_accent_never_changes_how_the_rest_of_a_name_folds(name):
    assert fold(name + "é") == fold(name) + "e"


def test_a_prefix_never_cuts_a_number():
    assert begins("Alpha 10", "alp")
    assert begins("Alpha 1 bis", "Alpha 1")
    assert not begins("Alpha 10", "Alpha 1")
    assert not begins("Alpha", "'")


def test_an_exact_name_beats_a_prefix():
    assert pick("on", ["only", "on"], "word") == "on"
    assert pick("onl", ["only", "on"], "word") == "only"


@pytest.mark.parametrize(
    ("typed", "advice"), [("o", "could be on or off"), ("x", "no word called “x”. Try on or off")]
)
def test_a_name_that_fails_gets_the_candidates(typed, advice):
    with pytest.raises(Refusal, match=advice):
        pick(typed, ["on", "off"], "word")


def test_a_group_is_a_name_without_its_number():
    assert [stem(name) for name in ("Alpha 12", "B5 1", "Ivanova", "13")] == [
        *("Alpha", "B5", "Ivanova", "13")
    ]


def test_text_is_put_on_one_line_without_its_quotes():
    assert tidy(" a\n\tb\u202e\x00 ") == "a b"
    assert unquote("“ 'Alpha 1' ”") == "Alpha 1"
    assert unquote('6"') == '6"'


def test_a_refusal_stays_short_whatever_was_typed():
    assert len(quote("x" * 5000)) == 42
    assert listing(range(20)).endswith("10, 11 or 8 more")


def test_a_count_is_in_plain_figures():
    assert [count(n, "row") for n in (1, 2, 1_000_000)] == ["1 row", "2 rows", "1000000 rows"]
