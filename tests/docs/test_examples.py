"""Every `discord` block in the docs is played, in order, at one table for each page.

A step is `GM: /command`, `Susan: /command` or `Warren: [Button]`. The indented lines after it must
be part of its reply.
"""

import re
from pathlib import Path

import pytest

from tests.support.scene_shot import act

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```discord\n(.*?)^```", re.DOTALL | re.MULTILINE)
PAGES = [
    p for p in [ROOT / "README.md", *ROOT.glob("docs/*.md")] if BLOCK.search(p.read_text("utf-8"))
]


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
async def test_the_examples_give_the_replies_shown(table, page):
    answer = None
    for line in "".join(BLOCK.findall(page.read_text("utf-8"))).splitlines():
        if line.startswith(" "):
            assert line.strip() in answer
        elif line:
            who, step = line.split(": ", 1)
            answer = await act(table, f"{who.lower()} {step}")
            assert "fault in Babcom" not in answer
