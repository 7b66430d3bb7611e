"""A whole campaign as JSON."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from rules.basics.error_messages import shape_of
from rules.basics.model import Model, build
from rules.basics.refusal import Refusal
from rules.files.layout import as_json
from rules.files.spelling import respelled
from rules.files.upload import MOST_BYTES, Upload, located
from rules.files.validation import require_distinct, require_sound
from rules.formats.versions import Fields, Part, stamped, take_version, upgraded
from rules.state.campaign import (
    LONGEST_HISTORY,
    MOST_NOTES,
    MOST_NPCS,
    MOST_PEOPLE,
    MOST_PREP,
    MOST_SCENARIOS,
    Campaign,
    Note,
    Passage,
    Person,
    Prepared,
)

FORMAT = "babcom-campaign"
_PARTS: dict[str, Part] = {"charter": "charter", "people": "person", "story": "story"}


class CampaignFile(Model):
    format: Literal["babcom-campaign"] = "babcom-campaign"
    charter: Campaign
    people: Annotated[list[Person], Field(max_length=MOST_PEOPLE + MOST_NPCS)]
    scenarios: Annotated[list[Prepared], Field(max_length=MOST_SCENARIOS)]
    story: list[Passage]


def write_campaign(campaign: CampaignFile) -> bytes:
    content = as_json(stamped(campaign.model_dump(mode="json")))
    if len(content) > MOST_BYTES:
        raise Refusal("That campaign is over the 10 MiB that a file can be. Remove some scenarios.")
    return content


def read_campaign(upload: Upload) -> CampaignFile:
    fields = upload.fields() if upload.is_json else {}
    if fields.get("format") == "babcom-encounter":
        raise Refusal("That is one encounter. Use /encounter import.")
    if FORMAT not in map(str, fields.values()):
        raise Refusal("That is no campaign. Give a file from /campaign export.")
    campaign = campaign_from(respelled(fields, shape_of(_Stamped)))
    _require_within_limits(campaign)
    require_valid_people(campaign.people)
    ids = {person.id for person in campaign.people if person.id > 0}
    if len(ids) < len(campaign.people):
        raise Refusal("people: each needs its own id, above 0.")
    for prepared in campaign.scenarios:
        with located(f"Scenario {prepared.name}"):
            require_sound(prepared.encounter)
    return campaign


def require_valid_people(people: Sequence[Person]) -> None:
    """Characters and NPCs are checked apart, since a player may have chosen an NPC's name."""
    for kind, npc, most in ("characters", False, MOST_PEOPLE), ("NPCs", True, MOST_NPCS):
        names = [person.name for person in people if person.npc == npc]
        require_distinct(kind, names)
        if len(names) > most:
            raise Refusal(f"A campaign holds at most {most} {kind}, and that makes {len(names)}.")


class _Stamped(CampaignFile):
    version: int


def campaign_from(saved: Fields) -> CampaignFile:
    """One of any version, as today's."""
    fields = dict(saved)
    version = take_version(fields, "campaign")

    def current(part: Part, value: object) -> object:
        """Validation names whatever has the wrong shape."""
        if isinstance(value, list):
            return [current(part, each) for each in value]
        return upgraded(part, value, version) if isinstance(value, dict) else value

    fields |= {name: current(part, fields[name]) for name, part in _PARTS.items() if name in fields}
    for each in scenarios if isinstance(scenarios := fields.get("scenarios"), list) else ():
        if isinstance(each, dict) and "encounter" in each:
            each["encounter"] = current("encounter", each["encounter"])
    return build(CampaignFile, fields)


def _require_within_limits(campaign: CampaignFile) -> None:
    lines = [line for passage in campaign.story for line in passage.lines]
    notes = sum(isinstance(line, Note) for line in lines)
    fights = sum(passage.fight is not None for passage in campaign.story)
    if notes > MOST_NOTES or len(lines) - notes + fights > LONGEST_HISTORY:
        raise Refusal(
            f"A story holds {MOST_NOTES:,} notes, and {LONGEST_HISTORY:,} fights and events.",
            "Shorten that one.",
        )
    if sum(prepared.size for prepared in campaign.scenarios) > MOST_PREP:
        raise Refusal("A campaign's scenarios come to 4 MiB at most. Remove some from the file.")
