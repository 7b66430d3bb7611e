"""House rules: the readings that a table can choose between."""

from typing import Literal, Self, get_args

from pydantic import ConfigDict, Field

from rules.basics.model import Frozen
from rules.basics.names import pick

Switch = Literal["off", "on"]


class House(Frozen):
    """A channel's house rules. Users and files spell them with hyphens."""

    model_config = ConfigDict(
        alias_generator=lambda field: field.replace("_", "-"),
        validate_by_name=True,
        serialize_by_alias=True,
    )

    typed_dice: Literal["anyone", "gm"] = Field("anyone", description="Who may type dice")
    sequence: Literal["guide", "strict"] = Field(
        "guide",
        description="Typing out of turn is marked. Strict refuses it, and players' own modifiers",
    )
    automation: Switch = Field(
        "on", description="Once turns have begun, Babcom follows habits and pings whoever is due"
    )
    hints: Switch = Field("on", description="The call explains each new thing, once in a channel")
    task_dice: Literal["difference", "lower-die"] = Field(
        "difference", description="A task adds plus die − minus die, or the lower die with its sign"
    )
    critical_margin: Literal[5, 6, 7, 8, 9, 10, 11, 12] = Field(
        6, description="The margin at which a result is critical"
    )
    fire_arc: Literal[60, 90] = Field(60, description="A fighter's forward arc, in degrees")
    af_range: Switch = Field(
        "on", description="Range modifies anti-fighter fire; off gives it a flat reach of 6"
    )
    tail_bonus: Switch = Field("off", description="A tailer adds 1 to its dice against its quarry")
    leader_range: Switch = Field("off", description="A leader's bonus fades by 1 per 10 MU")
    missile_damage: Literal["per-missile", "per-group", "fighter-table"] = Field(
        "per-missile", description="How a salvo's dice become damage"
    )
    missile_life: Literal["table", "three-turns"] = Field(
        "table", description="Missiles fly for their class's turns, or all for three"
    )
    wounds: Literal["table", "record"] = Field(
        "table", description="A hit is looked up in our own wound table, or only recorded"
    )
    grenade_prep: Switch = Field("off", description="A grenade takes a round to prepare")
    ppg_carry_over: Switch = Field("off", description="A PPG's damage loss carries across rounds")
    roll_under: Literal["strict", "or-equal"] = Field(
        "strict", description="Whether a tie succeeds for telepaths and jump recharges"
    )
    tech_damage: Literal["per-volley", "per-weapon", "per-die"] = Field(
        "per-volley", description="What the tech damage adjustment applies to"
    )
    ship_sheets: Literal["corrected", "as-printed"] = Field(
        "corrected", description="Earth's ships as they are added: with our corrections, or without"
    )
    super_capitals: Switch = Field("off", description="Super-capitals turn one hex side a turn")

    def setting(self, rule: str) -> str:
        return str(self.model_dump()[rule])

    def changed(self, rule: str, value: str) -> Self:
        options = {str(option): option for option in _values(rule)}
        chosen = options[pick(value, options, f"value of {rule}")]
        return self.model_validate(self.model_dump() | {rule: chosen})


_FIELDS = {name.replace("_", "-"): field for name, field in House.model_fields.items()}

EFFECTS = {rule: field.description or "" for rule, field in _FIELDS.items()}
"""Each rule's name, with what it decides."""


def _values(rule: str) -> tuple[str | int, ...]:
    return get_args(_FIELDS[rule].annotation)


def values(rule: str) -> list[str]:
    return [str(value) for value in _values(rule)]
