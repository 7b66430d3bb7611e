"""A button's order is kept in the database, and the button that is sent carries only an id."""

from bot.render.post import Button, Link, Menu, Post
from bot.store.log import LogEntry, StoredButton


def store_buttons(
    post: Post, prefix: str, stored: list[StoredButton], *, public: bool = False
) -> None:
    """Move the orders of a post's buttons and menus to `stored`, and leave links in their place."""

    def linked(button: Button | Link) -> Link:
        if isinstance(button, Link):
            return button
        stored.append(_stored(button, public=public))
        return Link(button.label, f"{prefix}:{len(stored) - 1}", button.style)

    post.buttons = [
        Menu(each.prompt, [*map(linked, each.choices)]) if isinstance(each, Menu) else linked(each)
        for each in post.buttons
    ]


def _stored(button: Button, *, public: bool) -> StoredButton:
    return StoredButton(
        order=button.order,
        once=button.once,
        face=(button.label, button.style) if button.once or button.asks else None,
        public=public,
        asks=button.asks,
    )


def shown_again(entry: LogEntry) -> list[tuple[StoredButton, Link]]:
    """Each of an entry's buttons that can be put on another message, with the link to put there."""
    return [
        (button, Link(button.face[0], f"entry:{entry.id}:{place}", button.face[1]))
        for place, button in enumerate(entry.buttons)
        if button.face
    ]
