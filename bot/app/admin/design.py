"""Pricing a ship, and keeping a legal one as homebrew."""

from collections.abc import Sequence
from typing import Annotated

from bot.app.admin.homebrew import save_entries
from bot.app.transaction import AdminCommand, Transaction
from bot.render.post import Button, say, tell
from bot.render.reply import Announcement, Whisper
from bot.render.text import small
from rules.basics.model import Few, build
from rules.engine.events import Event
from rules.engine.inputs import Text, between
from rules.games.fleet.design import LEAST_MASS, MOST_MASS, Blueprint, Weapons, design, read_levels
from rules.games.shared.units import AddUnits
from rules.state.catalogue import Library
from rules.state.fleet.weapons import Level


class Design(AdminCommand, verb="design"):
    """Price a new ship and check it against the rules. With a name, save it as homebrew.

    Only a design that is saved is shown to the table, so drafts do not fill the channel.
    """

    mass: Annotated[int, between(LEAST_MASS, MOST_MASS)]
    """Half of it is damage points, and half is space for systems"""
    thrust: Few
    """The drive's, before armour and tech"""
    name: Text | None = None
    """The name of its class, under which a legal design is saved"""
    tech: Level = 0
    """Earth is 0, Centauri 1, Minbari 2, Shadows 4"""
    armour: Annotated[int, between(0, 8)] = 0
    """Levels. Each adds a row and takes 1 from its speed"""
    jump: Annotated[int, between(0, 6)] = 0
    """The jump drive's rating, or 0 for none"""
    weapons: Weapons | None = None
    """Like 2x2 A PFS, AA F, energy mine. 2x2 is two twin turrets; arcs are F P S A"""
    pdaf: Few = 0
    """How many PDAF"""
    adaf: Few = 0
    """How many ADAF"""
    groups: Few = 0
    """Fighter groups, each with its bay"""
    firecons: Few | None = None
    """In all. By default the 1 to 3 that come free with the hull"""
    telepaths: Text | None = None
    """Their ratings, like 10 8"""
    tech_weapons: Level | None = None
    """A different level for its weapons"""
    tech_defence: Level | None = None
    """A different level for its defence"""
    tech_drive: Level | None = None
    """A different level for its drive"""
    missiles: Text | None = None
    """A launcher for each class of missile listed, like 1 1 3"""
    secret: bool | None = None
    """Save it for you and your co-GMs, until a unit of it is revealed"""

    def run(self, transaction: Transaction) -> Sequence[Event]:
        tech = read_levels(self.tech or None, self.tech_weapons, self.tech_defence, self.tech_drive)
        blueprint = build(Blueprint, self.given(*Blueprint.model_fields) | {"tech": tech})
        designed = design(transaction.scene.catalogue, blueprint)
        post, sheet = tell(designed), designed.sheet
        if blueprint.name is None:
            self.refuse_unused("secret", because="Only a design that has a name is saved.")
        if sheet is None or blueprint.name is None:
            legal = small("Legal. Give it a name to save it as homebrew.") if sheet else None
            return [Whisper(say(*post.lines, *post.details, legal))]
        if save_entries(transaction, Library(types=(sheet,)), secret=self.secret):
            return [Whisper(say(*post.lines, *post.details, small("Legal, and saved in secret.")))]
        post.lines.append(small("Legal, and saved as homebrew for /unit add."))
        if transaction.running:
            adding = AddUnits.order(type=sheet.name)
            post.buttons.append(Button("Add to encounter", adding, "primary", once=False))
        return [Announcement(post)]
