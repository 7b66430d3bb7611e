"""Results and state, turned into Discord's markdown.

Importing a module here registers its wording with `tell`, `status` and the other hooks in `post`.
"""

from bot.render import campaign, encounter, games, guide, reply, shared, turns
