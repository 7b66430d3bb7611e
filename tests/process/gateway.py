"""The stand-in's gateway: a session for each shard, which can be dropped and resumed."""

import json
from collections import deque
from contextlib import suppress

from aiohttp import web

from tests.process import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
SERVERS_A_SHARD = 2500
AUTHENTICATION_FAILED, SHARDING_REQUIRED = 4004, 4011


class Session:
    def __init__(self, socket, transport):
        self.socket, self.transport = socket, transport
        self.sequence, self.sent = 0, deque(maxlen=1000)

    async def dispatch(self, event, data):
        self.sequence += 1
        text = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, text))
        with suppress(ConnectionError):
            await self.socket.send_str(text)

    async def resume(self, socket, transport, after):
        self.socket, self.transport = socket, transport
        for text in [text for sequence, text in self.sent if sequence > after]:
            await socket.send_str(text)
        await self.dispatch("RESUMED", {})


class Gateway:
    def __init__(self):
        self.servers = {payloads.SERVER}
        self.sessions, self.details = {}, {}
        self.resumed = 0

    @property
    def shards(self):
        return len(self.servers) // SERVERS_A_SHARD + 1

    def session(self, server):
        return self.sessions[(server >> 22) % self.shards]

    async def add_to(self, server, channels):
        """If the bot is not connected, it only finds the server there when it next is."""
        self.servers.add(server)
        self.details[server] = payloads.joined(server, channels)
        if self.sessions:
            await self.session(server).dispatch("GUILD_CREATE", self.details[server])

    async def remove_from(self, server):
        await self.session(server).dispatch("GUILD_DELETE", {"id": str(server)})
        self.servers.remove(server)

    async def end_session(self, server):
        """The bot cannot resume, so it starts again and is not told what it missed."""
        await self.session(server).socket.send_json({"op": INVALID_SESSION, "d": False})

    async def connect(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                if frame.type is web.WSMsgType.TEXT:
                    await self._hear(request, socket, **frame.json())
        return socket

    async def _hear(self, request, socket, op, d):
        if op == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif d["token"] != payloads.TOKEN:
            await socket.close(code=AUTHENTICATION_FAILED)
        elif op == RESUME:
            self.resumed += 1
            await self.sessions[int(d["session_id"])].resume(socket, request.transport, d["seq"])
        elif op == IDENTIFY:
            await self._identify(request, socket, *d.get("shard", (0, 1)))

    async def _identify(self, request, socket, shard, shards):
        servers = [id for id in self.servers if (id >> 22) % shards == shard]
        if len(servers) > SERVERS_A_SHARD:
            await socket.close(code=SHARDING_REQUIRED)
            return
        session = Session(socket, request.transport)
        ready = {
            "user": payloads.BOT,
            "session_id": str(shard),
            "resume_gateway_url": f"ws://{request.host}/gateway",
            "shard": [shard, shards],
            "guilds": [{"id": str(id), "unavailable": True} for id in servers],
            "application": {"id": str(payloads.APPLICATION), "flags": 0},
        }
        await session.dispatch("READY", ready)
        for id in servers:
            await session.dispatch("GUILD_CREATE", self.details.get(id, {}) | payloads.server(id))
        self.sessions[shard] = session
