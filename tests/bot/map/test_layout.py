"""Room on the map."""

from itertools import combinations

from bot.render.pictures.layout import ELBOW_ROOM, Space, roominess
from rules.basics.geometry import Point


def test_markers_shrink_for_a_close_formation_and_not_for_one_close_pair():
    line = [Point(0.8 * ELBOW_ROOM * n, 0) for n in range(5)]
    assert round(roominess(line), 6) == 0.8
    assert roominess([Point(0, 0), Point(1, 0), *(Point(0, 100 * n) for n in (1, 2, 3))]) == 1
    assert roominess([]) == roominess([Point(0, 0)]) == 1


def test_labels_wanted_on_one_spot_never_overlap():
    space = Space()
    boxes = [space.claim(Point(450, 450), 70, 40, [20, 60, 120, 180]) for _ in range(24)]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
