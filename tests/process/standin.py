"""A stand-in for Discord's REST API on loopback, with its limits and with faults to order."""

import asyncio
import json
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field
from email.utils import formatdate

from aiohttp import web

from tests.process import limits, payloads
from tests.process.gateway import Gateway

DEADLINE = 3.0
REQUESTS_A_SECOND = 50
MESSAGE, DEFERRED, DEFERRED_UPDATE, UPDATE, FORM = 4, 5, 6, 7, 9
SUGGESTIONS = 8


@dataclass
class Fault:
    """What happens to the next request of one kind. With no status, its connection breaks."""

    status: int | None = None
    code: int = 0
    after: bool = False
    """Whether the request takes effect first, so that only its answer is lost."""
    spends: bool = False
    """Whether a first response that is refused so is still the only one that Discord will take."""
    hold: asyncio.Event | None = None
    """Instead of failing, the request waits for this."""
    met: bool = False


@dataclass
class Place:
    """A channel, and what the bot may do in it."""

    server: int = payloads.SERVER
    type: int = payloads.TEXT
    permissions: int = payloads.POSTING | payloads.CONNECT | payloads.PINNING
    mentioned: bool = False
    """Whether someone has mentioned the bot, which makes it a member of a private thread."""

    @property
    def open(self):
        if not self.permissions & payloads.VIEW:
            return False
        if self.type == payloads.VOICE:
            return bool(self.permissions & payloads.CONNECT)
        return self.mentioned or self.type != payloads.PRIVATE_THREAD

    @property
    def takes_posts(self):
        in_thread = self.type == payloads.PRIVATE_THREAD
        needed = payloads.EMBED | (payloads.SEND_IN_THREADS if in_thread else payloads.SEND)
        return not needed & ~self.permissions


@dataclass
class Exchange:
    """An interaction, and the messages that answered it."""

    payload: dict
    sent: float = field(default_factory=time.perf_counter)
    took: float | None = None
    """Seconds until its first response arrived."""
    response: int | None = None
    """The type of its first response."""
    deferred: dict | None = None
    """What its deferral asked for, if it was deferred."""
    form: dict | None = None
    messages: list[dict] = field(default_factory=list)
    """Those that it made, and the one that was tapped if it changed that."""
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def tapped(self):
        return self.payload.get("message")

    def allows(self, response):
        if self.payload["type"] == payloads.SUGGESTING:
            return response == SUGGESTIONS
        if response == FORM:
            return self.payload["type"] != payloads.FORM_SENT
        return response in (MESSAGE, DEFERRED) or bool(self.tapped)

    def add(self, body):
        return self._answer_with(payloads.message(self.payload["channel_id"], body))

    def revise(self, body):
        """Edit its original message, whose audience cannot change."""
        if self.response in (UPDATE, DEFERRED_UPDATE):
            original = self.tapped
        else:
            original = self.messages[0] if self.messages else self.add(self.deferred)
        return self._answer_with(_edited(original, body))

    def _answer_with(self, message):
        self.messages += [message] * (message not in self.messages)
        self.answered.set()
        return message


def _edited(message, body):
    """An edit also clears any choice that the user's client shows as selected."""
    message.update(payloads.shown(body) | {"flags": message["flags"]})
    message.pop("selected", None)
    return message


def reply(body, status=200):
    """discord.py wants this exact type, and without `Via` it takes a 429 for a ban."""
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def refuse(status, code=0):
    return reply({"message": "Refused", "code": code, "retry_after": 0.05}, status)


class StandIn:
    def __init__(self, tls=None):
        self.gateway, self.tls = Gateway(), tls
        self.deadline = DEADLINE
        self.behind = 0
        """The seconds by which Discord's clock is behind the host's."""
        self.exchanges, self.replies = {}, {}
        self.posts = defaultdict(dict)
        """Each channel's messages that are not replies, by id."""
        self.places = defaultdict(Place)
        self.worn_out = set()
        """The ids of old messages that have had all the edits that Discord allows them."""
        self.upload_time = 0
        """Seconds that a file is taken to spend on its way, which count towards the deadline."""
        self.commands = []
        self.faults = defaultdict(deque)
        self.requests = defaultdict(int)
        """How many there have been of each kind, which is the name of its method here."""
        self.over_limit = 0
        self._nonces = {}
        self._recent = deque(maxlen=REQUESTS_A_SECOND)

    async def __aenter__(self):
        app = web.Application(middlewares=[self._guard], client_max_size=10 << 20)
        app.on_response_prepare.append(self._date)
        messages = "/api/channels/{channel}/messages"
        app.add_routes(
            [
                web.get("/gateway", self.gateway.connect),
                web.get("/api/gateway/bot", self.locate),
                web.get("/api/users/@me", self.log_in),
                web.get("/api/oauth2/applications/@me", self.describe),
                web.get("/api/applications/{id}/commands", self.list_commands),
                web.put("/api/applications/{id}/commands", self.register),
                web.post("/api/interactions/{id}/{token}/callback", self.respond),
                web.post("/api/webhooks/{id}/{token}", self.follow_up),
                web.patch("/api/webhooks/{id}/{token}/messages/@original", self.revise),
                web.patch("/api/webhooks/{id}/{token}/messages/{message}", self.revise_by_id),
                web.post(messages, self.post),
                web.patch(messages + "/{message}", self.edit),
                web.delete(messages + "/{message}", self.delete),
                web.route("*", messages + "/pins/{message}", self.pin),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=self.tls).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_raised):
        await self._runner.cleanup()

    def fail(self, kind, *arguments, **options):
        self.faults[kind].append(Fault(*arguments, **options))
        return self.faults[kind][-1]

    async def _date(self, _request, response):
        response.headers["Date"] = formatdate(time.time() - self.behind, usegmt=True)

    @web.middleware
    async def _guard(self, request, handler):
        kind = handler.__name__
        if kind == "edit" and "content" not in await _body(request):
            kind = "amend"  # A picture is added, or buttons are taken off.
        self.requests[kind] += 1
        if kind not in ("connect", "respond", "follow_up", "revise", "revise_by_id"):
            if request.headers.get("Authorization") != f"Bot {payloads.TOKEN}":
                return refuse(401)
            if not self._within_limit():
                return refuse(429)
        try:
            body = await _body(request)
        except ConnectionError:
            return refuse(400)
        if kind != "register" and not limits.fits(body.get("data", body)):
            return refuse(400, 50035)
        if "channel" in request.match_info and not self._has_access(request):
            return refuse(403, 50001)
        if self.faults[kind]:
            return await self._suffer(self.faults[kind].popleft(), request, handler)
        return await handler(request)

    async def _suffer(self, fault, request, handler):
        fault.met = True
        if fault.hold:
            await fault.hold.wait()
            return await handler(request)
        if fault.after:
            await handler(request)
        if fault.spends:
            self.exchanges[request.match_info["token"]].took = 0
        if fault.status is None:
            request.transport.abort()
        return refuse(fault.status or 500, fault.code)

    def _has_access(self, request):
        place = self._place(request)
        return place.server in self.gateway.servers and place.open

    def _within_limit(self):
        now = time.perf_counter()
        if len(self._recent) == REQUESTS_A_SECOND and now - self._recent[0] < 1:
            self.over_limit += 1
            return False
        self._recent.append(now)
        return True

    async def locate(self, request):
        url = f"ws://{request.host}/gateway"
        return reply({"url": url, "shards": self.gateway.shards, "session_start_limit": {}})

    async def log_in(self, _request):
        return reply(payloads.BOT)

    async def describe(self, _request):
        return reply(payloads.APPLICATION_INFO)

    async def list_commands(self, _request):
        return reply(self.commands)

    async def register(self, request):
        owner = {"application_id": str(payloads.APPLICATION)}
        asked = await _body(request)
        self.commands = [command | owner | {"id": str(payloads.snowflake())} for command in asked]
        return reply(self.commands)

    async def respond(self, request):
        exchange, body = self.exchanges[request.match_info["token"]], await _body(request)
        if exchange.took is not None:
            return refuse(400, 40060)
        upload = self.upload_time if request.content_type == "multipart/form-data" else 0
        if (took := time.perf_counter() - exchange.sent + upload) > self.deadline:
            return refuse(404, 10062)
        kind, data = body["type"], body.get("data", {})
        if not exchange.allows(kind):
            return refuse(400, 50035)
        if kind == UPDATE and not payloads.shown(data):
            exchange.took = took
            return refuse(400, 50006)
        exchange.took, exchange.response, resource = took, kind, {"type": kind}
        if kind == FORM:
            exchange.form = data
        elif kind in (DEFERRED, DEFERRED_UPDATE):
            exchange.deferred = {"flags": 0} | data
        else:
            # Discord has dropped the files that an update left out.
            data = {"attachments": []} | data
            resource["message"] = exchange.revise(data) if kind == UPDATE else exchange.add(data)
        answered = {"id": exchange.payload["id"]}
        if made := resource.get("message"):
            self.replies[made["id"]], answered["response_message_id"] = made, made["id"]
        return reply({"interaction": answered, "resource": resource})

    async def follow_up(self, request):
        exchange = self.exchanges[request.match_info["token"]]
        if exchange.took is None:
            return refuse(404, 10015)
        thinking = exchange.response == DEFERRED and not exchange.messages
        return reply((exchange.revise if thinking else exchange.add)(await _body(request)))

    async def revise(self, request):
        exchange = self.exchanges[request.match_info["token"]]
        if exchange.response in (None, FORM):
            return refuse(404, 10008)
        return reply(exchange.revise(await _body(request)))

    async def revise_by_id(self, request):
        """An interaction's token edits only the messages that it made or changed."""
        for message in self.exchanges[request.match_info["token"]].messages:
            if message["id"] == request.match_info["message"]:
                return reply(_edited(message, await _body(request)))
        return refuse(404, 10008)

    async def post(self, request):
        if not self._place(request).takes_posts:
            return refuse(403, 50013)
        body = await _body(request)
        made = payloads.message(request.match_info["channel"], body)
        message = self._nonces.setdefault(body["nonce"], made) if body["enforce_nonce"] else made
        self._channel(request)[message["id"]] = message
        return reply(message)

    async def edit(self, request):
        if request.match_info["message"] in self.worn_out:
            return refuse(429, 30046)
        return self._change(request, payloads.shown(await _body(request)))

    async def pin(self, request):
        place = self._place(request)
        if place.type == payloads.VOICE:
            return refuse(400, 50019)
        if ~place.permissions & payloads.PINNING:
            return refuse(403, 50013)
        return self._change(request, {"pinned": request.method == "PUT"})

    async def delete(self, request):
        found = self._channel(request).pop(request.match_info["message"], None)
        return web.Response(status=204) if found else refuse(404, 10008)

    def _place(self, request):
        return self.places[int(request.match_info["channel"])]

    def _channel(self, request):
        return self.posts[int(request.match_info["channel"])]

    def _change(self, request, fields):
        id = request.match_info["message"]
        message = self._channel(request).get(id) or self.replies.get(id)
        if message is None:
            return refuse(404, 10008)
        message.update(fields)
        return reply(message)


async def _body(request):
    if request.content_type == "multipart/form-data":
        return json.loads((await request.post())["payload_json"])
    return await request.json() if request.body_exists else {}
