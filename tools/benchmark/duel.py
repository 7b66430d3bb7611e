"""An endless fight in one channel, in which every shot is rolled, stored and answered."""

from itertools import cycle

from tests.process.host import answer, text


class Duel:
    """Each Alpha fires at its own Raider. Between turns, untimed, the Raiders are repaired."""

    def __init__(self, channel, units):
        self.channel, self.units, self._pairs = channel, units, cycle(range(1, units // 2 + 1))

    async def begin(self):
        await self.channel.muster(self.units)
        await self.channel("next")
        return self

    async def shot(self):
        """Returns the seconds from the command's dispatch to its reply's arrival."""
        pair = next(self._pairs)
        aim = {"attacker": f"Alpha {pair}", "target": f"Raider {pair}", "range": "3"}
        exchange = await self.channel.type("dogfight", **aim)
        message = await answer(exchange)
        assert f"Alpha {pair} → Raider {pair}" in text(message), (
            f"nothing was stored: {text(message)}"
        )
        del self.channel.host.discord.exchanges[exchange.payload["token"]]
        if pair == self.units // 2:
            await self.channel("next")
            await self.channel("unit repair", unit="Raider")
        return exchange.took
