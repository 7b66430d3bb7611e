"""Two changes to the simulator's page, which has no setting for either.

They reach into simcord, so `pyproject.toml` holds it to one minor version and browser tests check
them.
"""

from functools import cache
from pathlib import Path

from aiohttp import web
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._server import PreviewServer

_SCRIPT = Path(__file__).with_suffix(".js")


@cache
def patch_page() -> None:
    # Discord draws small print in an embed, where the simulator shows a bare `-#`.
    _FIELD_POLICIES["embed_description"].update(subtext=True)
    serve_file = PreviewServer._static

    async def with_our_script(self: PreviewServer, request: web.Request) -> web.Response:
        response: web.Response = await serve_file(self, request)
        if request.path == "/app.js":
            response.text = f"{response.text}\n{_SCRIPT.read_text('utf-8')}"
        return response

    PreviewServer._static = with_our_script  # type: ignore[method-assign]
