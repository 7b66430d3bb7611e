"""Pricing a ship, and keeping a legal one as homebrew."""

from typing import Any

from bot.chores.history import details
from bot.chores.shelf import shelve
from bot.render.outcome import Reply
from bot.render.post import Button, tell
from bot.render.text import small
from bot.sitting import Sitting, chore
from rules.basics.model import build
from rules.games.fleet import design as rules
from rules.play import units
from rules.state.catalogue import Library


@chore("design")
def design(sitting: Sitting, figures: dict[str, Any]) -> Reply:
    """Only a design that is saved is shown to the table, so drafts do not fill the channel."""
    designed = rules.design(sitting.scene.catalogue, build(rules.Blueprint, figures))
    post, sheet = tell(designed), designed.sheet
    if sheet is None or designed.blueprint.name is None:
        post.lines += post.details
        if sheet:
            post.lines.append(small("Legal. Give it a name to save it as homebrew."))
        return Reply(private=post)
    shelve(sitting, Library(types=(sheet,)))
    post.lines.append(small("Legal, and saved as homebrew for /unit add."))
    if sitting.running:
        adding = units.add.order(sheet.name)
        post.buttons.append(Button("Add to encounter", adding, "primary", once=False))
    post.buttons.append(Button("Details", details.order(sitting.caller.interaction), once=False))
    return sitting.log("design", Reply(post))
