"""The replays of a turn and of a whole fight."""

from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.render.pictures.map import whole_map
from bot.render.pictures.replay import WIDTH, replay
from bot.render.pictures.timeline import Moment, Timeline
from rules.games.fighters.dogfight import Dogfight
from rules.map.moving import MoveUnits
from rules.map.placing import SetMovement
from tests.rules.map.test_traces import HIT, put
from tests.support.direct import GM, direct


@pytest.fixture
def chase(fight):
    """Red flies 6 MU, hits Blue, and flies 6 more."""
    fight.do(SetMovement.order("impulse"))
    put(fight, "Starfury", "Red", 0, 0)
    put(fight, "Starfury", "Blue", 0, 9)
    fight.do(MoveUnits.order("Red", "F6"))
    fight.do(Dogfight.order("Blue", attacker="Red"), dice=HIT)
    fight.do(MoveUnits.order("Red", "F6"))
    return fight


def test_a_shot_is_shown_as_its_firer_passes_the_spot(chase):
    timeline = Timeline(chase.encounter)
    assert [each for each in timeline.moments(4) if each.firing] == [Moment(0.5, 1, 1)]
    red = timeline.units[0]
    assert [round(red.so_far(time)[-1].y) for time in (0, 0.25, 0.5, 1)] == [0, 3, 6, 12]


def test_a_unit_becomes_a_wreck_with_the_shot_that_hit_it_last(chase):
    chase["Blue"].damage = 99
    _, blue = Timeline(chase.encounter).units
    assert [blue.is_a_wreck(Moment(0.5, fired)) for fired in (0, 1)] == [False, True]


def test_its_first_frame_is_the_final_position(chase):
    file = replay([chase.encounter]).draw()
    gif, still = Image.open(BytesIO(file.content)), whole_map(chase.encounter).image
    difference = ImageChops.difference(gif.convert("RGB"), still.resize(gif.size, Image.BOX))
    assert (gif.format, gif.width) == ("GIF", WIDTH)
    assert gif.n_frames > 10
    assert max(ImageStat.Stat(difference).mean) < 1
    assert "Hits: Red on Blue." in file.description


@pytest.fixture
async def gm(tmp_path):
    """It types a command in the rescue, and gives the alt text of any replay that comes."""
    async with direct(tmp_path / "babcom.db") as table:

        async def type(line):
            (message, *_) = (await table.type(GM, 1, line)).messages
            return next((text for text in message.alt_texts if text.startswith("Replay")), None)

        await type("/encounter start scenario:freighter-rescue movement:vector autopilot:False")
        yield type


async def test_the_call_that_ends_a_turn_has_its_replay_and_the_report_has_them_all(gm):
    await gm("/autopilot side:Raiders mode:on")
    await gm("/autopilot side:Earth mode:on")
    assert (await gm("/next")).startswith("Replay of Freighter rescue, turn 1.")
    assert (await gm("/next")).startswith("Replay of Freighter rescue, turn 2.")
    assert (await gm("/encounter end")).startswith("Replay of Freighter rescue, turns 1–2.")


async def test_a_turn_that_the_gm_cuts_short_is_replayed_as_the_next_begins(gm):
    assert await gm("/next") is None
    await gm("/move unit:Raider toward:Freighter")
    assert (await gm("/next")).startswith("Replay of Freighter rescue, turn 1.")


async def test_a_turn_that_was_undone_is_left_out(gm):
    for line in ["/next"] * 3 + ["/undo"]:
        await gm(line)
    assert (await gm("/encounter end")).startswith("Replay of Freighter rescue, turns 1–2.")
