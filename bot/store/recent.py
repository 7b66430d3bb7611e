"""The encounters that were last written, so that a table's next change need not read its own again.

Each is found by the whole of its document, so none can be out of date. Whoever takes one may
change it, so it is handed out only once.
"""

from collections import OrderedDict

from bot.store.documents import load
from rules.state.encounter import Encounter

MOST_KEPT = 64
"""One of 24 fighters takes about 100 kB."""

_kept = OrderedDict[bytes, Encounter]()


def keep(document: bytes, encounter: Encounter) -> None:
    """It must be what loading the document would give, and nothing may use it afterwards."""
    _kept[document] = encounter
    if len(_kept) > MOST_KEPT:
        _kept.popitem(last=False)


def take(document: bytes) -> Encounter:
    return _kept.pop(document, None) or load(document)
