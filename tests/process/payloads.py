"""Discord's objects, as the stand-in sends them."""

import time
from base64 import urlsafe_b64encode
from itertools import count

APPLICATION = 1100000000000000001
TOKEN = f"{urlsafe_b64encode(str(APPLICATION).encode()).decode().rstrip('=')}.stand-in.no-secret"
SERVER = 1 << 40
GM, PLAYER = 11, 12
PRIVATE = 1 << 6
TEXT, DM, VOICE, PRIVATE_THREAD = 0, 1, 2, 12
SUGGESTING, FORM_SENT = 4, 5
VIEW, SEND, EMBED, SEND_IN_THREADS = 1 << 10, 1 << 11, 1 << 14, 1 << 38
POSTING = VIEW | SEND | EMBED | 1 << 15 | SEND_IN_THREADS
CONNECT, PINNING = 1 << 20, 1 << 16 | 1 << 51
"""The bot's permissions that a test can take away."""

_EPOCH = 1420070400000
_LONG_AGO = "2020-01-01T00:00:00+00:00"
_OPTION_TYPES = {str: 3, int: 4, bool: 5, float: 10}
_serial = count()


def snowflake(age=0):
    return (int((time.time() - age) * 1000) - _EPOCH) << 22 | next(_serial) % (1 << 22)


def user(id):
    return {"id": str(id), "username": f"user{id}", "discriminator": "0", "avatar": None}


BOT = user(APPLICATION) | {"username": "Babcom", "bot": True}
APPLICATION_INFO = {
    "id": str(APPLICATION),
    "name": "Babcom",
    "description": "",
    "icon": None,
    "bot_public": False,
    "bot_require_code_grant": False,
    "owner": user(GM),
    "verify_key": "",
    "flags": 0,
}


def server(id):
    return {"id": str(id), "name": "Babylon 5", "unavailable": False, "member_count": 3}


def joined(id, channels):
    """A server that has just added the bot. `channels` says whether the bot can see each."""
    hidden = [{"id": str(id), "type": 0, "allow": "0", "deny": str(1 << 10)}]
    return {
        "id": str(id),
        "name": "Babylon 5",
        "roles": [{"id": str(id), "name": "@everyone", "permissions": str(POSTING)}],
        "members": [{"user": BOT, "roles": [], "flags": 0, "joined_at": _LONG_AGO}],
        "channels": [
            channel(each, TEXT) | {"permission_overwrites": [] if seen else hidden}
            for each, seen in channels.items()
        ],
    }


def message(channel, body):
    return {
        "id": str(snowflake()),
        "channel_id": str(channel),
        "type": 0,
        "author": BOT,
        "timestamp": _LONG_AGO,
        "edited_timestamp": None,
        "pinned": False,
        "mentions": [],
        "mention_roles": [],
        "attachments": [],
    } | shown({"content": "", "embeds": [], "components": [], "flags": 0} | body)


def shown(body):
    """The parts of a request that become the message. What it leaves out stays as it was."""
    parts = {key: body[key] for key in ("content", "embeds", "components", "flags") if key in body}
    if "attachments" in body:
        parts["attachments"] = [*map(_attachment, body["attachments"])]
    if "content" in body:
        allowed = body.get("allowed_mentions", {}).get("users", [])
        parts["mentions"] = [user(id) for id in allowed if f"<@{id}>" in (body["content"] or "")]
    return parts


def _attachment(file):
    """One that is kept by an edit is given whole, and a new one by its place in the upload."""
    if "url" in file:
        return {key: str(value) if key == "id" else value for key, value in file.items()}
    return file | {"id": str(snowflake()), "size": 1, "url": "", "proxy_url": ""}


def command(name, options):
    top, *subs = name.split()
    given = [{"name": k, "type": _OPTION_TYPES[type(v)], "value": v} for k, v in options.items()]
    for kind, sub in enumerate(reversed(subs), 1):
        given = [{"name": sub, "type": kind, "options": given}]
    return {"type": 2, "data": {"id": "1", "name": top, "type": 1, "options": given}}


def click(message, label):
    buttons = [button for row in message["components"] for button in row["components"]]
    (button,) = [button for button in buttons if button.get("label") == label]
    data = {"custom_id": button["custom_id"], "component_type": 2}
    return {"type": 3, "data": data, "message": message}


def choose(message, start):
    """From whichever menu has a choice whose label starts so."""
    controls = [control for row in message["components"] for control in row["components"]]
    choices = [(menu, option) for menu in controls for option in menu.get("options", ())]
    menu, option = next(pair for pair in choices if pair[1]["label"].startswith(start))
    data = {"custom_id": menu["custom_id"], "component_type": 3, "values": [option["value"]]}
    return {"type": 3, "data": data, "message": message}


def _answered(field, answer):
    """A menu and a group of checkboxes answer with a list, and one checkbox with a boolean."""
    key, empty = {
        3: ("values", []),
        22: ("values", []),
        23: ("value", False),
        21: ("value", None),
    }.get(field["type"], ("value", ""))
    return {"type": field["type"], "custom_id": field["custom_id"], key: answer or empty}


def fill_in(opened, **answers):
    """Send in the form that an exchange opened. Only one that a tap opened has a message."""
    shown = [blank["component"] for blank in opened.form["components"]]
    fields = [_answered(field, answers.get(field["custom_id"])) for field in shown]
    blanks = [{"type": 18, "component": field} for field in fields]
    data = {"custom_id": opened.form["custom_id"], "components": blanks}
    return {"type": FORM_SENT, "data": data} | ({"message": opened.tapped} if opened.tapped else {})


def channel(id, type):
    """With the fields that a voice channel and a thread must have, which the others ignore."""
    thread = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _LONG_AGO}
    return (
        {"id": str(id), "type": type, "name": "table", "position": 0, "parent_id": "1"}
        | {"bitrate": 64000, "user_limit": 0}
        | {"owner_id": str(GM), "message_count": 0, "member_count": 1, "thread_metadata": thread}
    )


def interaction(act, where, place, by, age=0):
    id = snowflake(age)
    member = {"user": user(by), "roles": [], "flags": 0, "joined_at": _LONG_AGO, "permissions": "0"}
    in_a_server = {"guild_id": str(place.server), "member": member, "context": 0}
    in_a_dm = {"user": user(by), "context": 1}
    return (
        act
        | (in_a_dm if place.type == DM else in_a_server)
        | {
            "id": str(id),
            "application_id": str(APPLICATION),
            "token": f"interaction-token-{id}",
            "version": 1,
            "channel_id": str(where),
            "channel": channel(where, place.type),
            "app_permissions": str(place.permissions),
            "locale": "en-GB",
            "attachment_size_limit": 10 << 20,
        }
    )
