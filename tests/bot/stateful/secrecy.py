"""Follows code words, which are typed only as the names of hidden things, to whoever reads them.

It works from each unit's own `hidden` flag, and never from `Encounter.view`, which is on trial.
"""

import json
import re

_WORD = re.compile(r"qz[a-p]{4}", re.IGNORECASE)


def _words(text):
    return {word.lower() for word in _WORD.findall(text)}


class Secrecy:
    def __init__(self, source):
        self._source = source
        self._knowers = {}
        """For each word that is still a secret, who may read it."""

    def coin(self, user):
        word = "qz" + "".join(self._source.choices("abcdefghijklmnop", k=4))
        self._knowers[word] = {user}
        return word.title()

    def publish(self, text):
        for word in _words(text):
            self._knowers.pop(word, None)

    def follow(self, encounter, gms):
        """A GM may know everything, and a unit in the open gives away its name and side."""
        for knowers in self._knowers.values():
            knowers.update(gms)
        for unit in encounter.units:
            if not unit.hidden:
                self.publish(f"{unit.name} {unit.side}")

    def assert_kept(self, reader, text, where):
        for word in _words(text) & self._knowers.keys():
            assert reader in self._knowers[word], f"a secret in {where}: {word} in {text[:600]!r}"

    def assert_kept_in(self, message):
        labels = [label for label, _ in message.buttons + message.choices]
        texts = [message.text, *labels, *message.alt_texts]
        self.assert_kept(message.reader, "\n".join(texts), "a message")
        for name, content in message.files.items():
            if not name.endswith((".png", ".gif")):
                self.assert_kept(message.reader, name + content.decode(), "a file")


def assert_export_is_clean(content, encounter):
    """A player's export has no hidden unit, by so much as its id, and no grenade's payload."""
    for unit in encounter.units:
        before, found, _ = content.decode().partition(str(unit.id))
        assert not (unit.hidden and found), f"the id of hidden {unit.name} after {before[-200:]!r}"
    personal = json.loads(content)["encounter"]["personal"]
    assert not any(grenade.get("payload") for grenade in personal["grenades"]), "a payload"
    assert not any(cloud.get("hidden") for cloud in personal["clouds"]), "a hidden cloud"
