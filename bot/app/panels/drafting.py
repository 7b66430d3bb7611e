"""The page of a character's panel on which shots or a grenade are aimed a tap at a time."""

from collections.abc import Sequence
from typing import Any

from bot.app.panels.pages import menu, page
from bot.render.leading.offers import button, heading, label
from bot.render.personal.drafts import OPENERS, PROMPTS, draft_lines, length_label, target_label
from bot.render.post import Button, Post, say
from bot.render.text import small
from rules.engine.moves import Offer
from rules.engine.scene import Scene
from rules.games.personal.drafts import Draft
from rules.state.personal import Character
from rules.state.unit import Unit


def openers(unit: Unit, offers: Sequence[Offer[Any]]) -> dict[str, list[Button]]:
    """A way to this page for each sort of attack that is on offer, by the menu that lists it."""
    drafts = {Draft.like(offer): heading(offer.move) for offer in offers}
    found: dict[str, list[Button]] = {}
    for way, text in OPENERS.items():
        if title := drafts.get(draft := Draft(way=way)):
            found.setdefault(title, []).append(Button(text, page(unit.id, draft=draft)))
    return found


def drafting_page(scene: Scene, who: Character, draft: Draft, best: Sequence[Button]) -> Post:
    """If they are due, blue is the attack as it stands, and until then the autopilot's choice."""

    def to(text: str, changed: Draft | None) -> Button:
        return Button(text, page(who.id, draft=changed))

    kinds = draft.by_kind(who)
    draft = kinds[0] if len(kinds) == 1 else draft
    offer, go = draft.offer(scene, who), best[0].order.go if best else None
    targets = [
        to(target_label(who, target, draft), changed)
        for target, changed in draft.by_target(scene, who)
    ]
    lengths = [to(length_label(each.plan), longer) for each, longer in draft.by_length(scene, who)]
    grenades = [to(str(each.kind).capitalize(), each) for each in kinds if len(kinds) > 1]
    return say(
        *draft_lines(who, draft, draft.chosen(scene), offer),
        small("Or take the blue suggestion.") if best and not offer else None,
        buttons=[
            *menu("Kind of grenade", grenades),
            *menu(PROMPTS[draft.way], targets),
            *menu("How many shots", lengths),
            *([button(offer, label(offer), go, blue=bool(best))] if offer else best[:1]),
            *([to("Start again", Draft(way=draft.way))] if draft.targets else []),
            to("Back", None),
        ],
    )
