"""Attaching a file to a command, which the bot then fetches from a server on loopback."""

import json
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.process import payloads

ATTACHMENT = 11


@asynccontextmanager
async def uploading():
    """Gives a function that makes a command with a JSON document attached."""
    served, files = {}, web.Application()

    async def serve(request):
        return web.Response(body=served[request.match_info["id"]])

    def with_file(command, document):
        content, id = json.dumps(document).encode(), str(payloads.snowflake())
        served[id], url = content, str(server.make_url(f"/{id}"))
        act = payloads.command(command, {"file": id})
        act["data"]["options"][0]["options"][0]["type"] = ATTACHMENT
        file = {"id": id, "filename": "a.json", "size": len(content), "url": url, "proxy_url": url}
        act["data"]["resolved"] = {"attachments": {id: file}}
        return act

    files.router.add_get("/{id}", serve)
    async with TestServer(files) as server:
        yield with_file
