"""Plays a campaign through the real cogs, in any number of channels."""

from bot.render.text import plain
from bot.store import campaigns
from bot.store.draft import Draft


class Evening:
    def __init__(self, table):
        self.table = table

    async def __call__(self, user, line, at=1, **more):
        """A command that must work. One that asks first is confirmed."""
        answer = await self.table.type(user, at, line, **more)
        assert not answer.refused, answer.text
        sure = [label for label, _ in answer.buttons if label.startswith("End it and")]
        return await self.tap(user, answer, sure[0], at) if sure else answer

    async def refused(self, user, line, at=1, **more):
        answer = await self.table.type(user, at, line, **more)
        assert answer.refused, answer.text
        return plain(answer.text)

    async def tap(self, user, answer, label, at=1, answers=None):
        menus = [c for m in answer.messages for menu in m.menus.values() for c in menu.items()]
        return await self.table.click(user, at, dict([*answer.buttons, *menus])[label], answers)

    async def send_in(self, user, answer, at=1, **answers):
        return await self.table.click(
            user, at, answer.form.custom_id.removeprefix("form:"), answers
        )

    def party(self, at=1):
        """As it is stored, by name."""
        sql = "select campaign from campaign_channels where channel = ?"
        (campaign,) = self.table.db.execute(sql, [at]).fetchone()
        return {
            person.name: person for person, _ in campaigns.people(Draft(self.table.db), campaign)
        }


def public(answer):
    return plain("\n".join(message.text for message in answer.messages if message.reader is None))


def readable(answer, user):
    """All that this user can get from an answer."""
    seen = [m for m in (*answer.messages, *answer.boards) if m.reader in (None, user)]
    parts = [
        (m.text, m.buttons, m.menus, {n: c for n, c in m.files.items() if not n.endswith(".png")})
        for m in seen
    ]
    return repr(parts)
