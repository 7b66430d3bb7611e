"""The pages of `/help`, which are the markdown files in `help_pages`."""

from importlib.resources import files

TOPICS = {
    page.name.removesuffix(".md"): page.read_text("utf-8").strip()
    for page in sorted((files("bot.render") / "help_pages").iterdir(), key=lambda page: page.name)
}
