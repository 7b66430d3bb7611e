"""A player's Undo: taking back their own last step, if that gains them no knowledge.

The GM may have changed a secret since. Refusing for that would give the secret away, so the
player's step is first moved past the GM's, and is then the latest.
"""

from collections.abc import Sequence
from typing import Any

from bot.app.transaction import Transaction
from bot.store import log, steps
from bot.store.documents import dump, load
from bot.store.steps import Step
from rules.basics.refusal import Refusal
from rules.state.encounter import Encounter

_NOT_YOURS = "Only the GM can undo that. You can take back only your own last step."
_TOO_LATE = "Only the GM can undo that, since it rolled dice or showed something."


def own_last_step(transaction: Transaction) -> tuple[Step, bytes]:
    """The step, now the latest, and the document that undoing it leads to."""
    db, record = transaction.db, transaction.require_running()
    secrets: list[Step] = []
    for step in steps.standing(db, record.id):
        entry = log.find(db, transaction.channel.id, step.entry)
        if entry and not entry.public and entry.user != transaction.caller.user:
            secrets.insert(0, step)
            continue
        if entry is None or entry.user != transaction.caller.user:
            break
        if not entry.retractable:
            raise Refusal(_TOO_LATE)
        return _moved_past(transaction, step, secrets)
    raise Refusal(_NOT_YOURS)


def _moved_past(transaction: Transaction, own: Step, later: Sequence[Step]) -> tuple[Step, bytes]:
    db, live = transaction.db, transaction.require_running().document
    before = steps.other_side(db, own)
    if not later:
        return own, before
    after, *onwards = [*(steps.other_side(db, step) for step in later), live]
    without = [before, *(_without(each, before, after) for each in onwards)]
    reordered = steps.reorder(db, [own, *later], [*zip([*later, own], without, strict=True)])
    return reordered[-1], without[-1]


def _without(document: bytes, before: bytes, after: bytes) -> bytes:
    """The document with the change from `before` to `after` taken out of it."""
    fields = _reverted(*map(_by_id, (document, before, after)))
    return dump(Encounter.model_validate(fields | {"units": [*fields["units"].values()]}))


def _by_id(document: bytes) -> dict[str, Any]:
    fields = load(document).model_dump(mode="json")
    return fields | {"units": {unit["id"]: unit for unit in fields["units"]}}


def _reverted(now: Any, before: Any, after: Any) -> Any:  # noqa: ANN401
    if before == after:
        return now
    if now == after:
        return before
    if not all(isinstance(each, dict) for each in (now, before, after)):
        raise Refusal(_TOO_LATE)
    absent = object()
    merged = {
        key: _reverted(*(each.get(key, absent) for each in (now, before, after)))
        for key in {**now, **before}
    }
    return {key: value for key, value in merged.items() if value is not absent}
