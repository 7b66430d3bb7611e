"""The shapes of all that today's code stores."""

import json
from hashlib import sha256

from rules.basics.house import House
from rules.campaign.sheets import Changes
from rules.engine.orders import Order
from rules.formats.versions import SHAPES
from rules.games import CLOCK
from rules.state.campaign import Campaign, Passage, Person
from rules.state.catalogue import Library
from rules.state.encounter import Encounter
from rules.state.seats import Seats
from tests.formats.shapes import shapes
from tests.releases.fixtures import DECLARED, HERE

_PARTS = {
    "encounter": Encounter,
    "house": House,
    "seats": Seats,
    "library": Library,
    "order": Order,
    "charter": Campaign,
    "person": Person,
    "changes": Changes,
    "story": Passage,
}


def todays_shapes():
    """Besides the models: each verb's inputs, and the keys of each decision's choices."""
    models = _PARTS | {f"inputs.{verb}": DECLARED[verb] for verb in sorted(DECLARED)}
    found = {
        path: fields
        for root, model in models.items()
        for path, fields in shapes(root, model).items()
    }
    for kind, question in CLOCK.questions.items():
        found[f"choices.{kind}"] = {key: {} for key in question.labels}
    return found


def recorded_shapes(version):
    return json.loads((SHAPES / f"{version}.json").read_text("utf-8"))


def changes(recorded, today):
    """Each field that differs. A new verb or kind of decision is none: nothing old can hold it."""
    paths = [
        p for p in recorded | today if p in recorded or not p.startswith(("inputs.", "choices."))
    ]
    return [
        f"{path}.{name}"
        for path in paths
        for name in recorded.get(path, {}) | today.get(path, {})
        if recorded.get(path, {}).get(name) != today.get(path, {}).get(name)
    ]


def released_digests():
    """The digest of each released version's file of shapes."""
    releases = [json.loads(path.read_text()) for path in HERE.glob("*/format.json")]
    return {release["version"]: release["shapes"] for release in releases}


def digest(version):
    return sha256(json.dumps(recorded_shapes(version)).encode()).hexdigest()
