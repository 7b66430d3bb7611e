"""More situations: the calls, panels and forms of every game, and a campaign's buttons.

`[blue]` has whoever is awaited press the newest call's blue button. The autopilot is free to get
better, so what is recorded of these buttons is whether each changes the fight, and not how.
"""

from tests.support.sheets import KEFFER


def _begun(scenario, taps, more=""):
    steps = [f"GM /encounter start scenario:{scenario} {more}", "Susan [Join]"]
    return "\n".join([*steps, *["GM [blue]"] * taps, ""])


_ORDERED = f"{_begun('narn-centauri', 1, 'movement:vector')} Susan /orders orders:faster 2, port"
_WOUNDED = f"""
    {_begun("corridor-firefight", 1)}
    GM /unit edit unit:Officer 1 fortune:2
"""
_SHOT = "GM /fire shooter:Thug 1 target:Officer 1 force:True"
_MORTAL = f"""
    {_WOUNDED}
    GM /unit edit unit:Officer 1 field:toughness value:0
    GM /unit edit unit:Officer 1 field:armour value:0
    {_SHOT} dice:6 1 3 3 modifier:20
"""
PARTY = f"""
    GM /campaign start name:Shadow War
    Susan /pc create name:Ivanova sheet:Coordination 6, Piloting 3 (Fighter), Notice = 9, Fortune 3
    Warren /pc create name:Keffer sheet:{KEFFER}
"""

SCRIPTS = {
    "front door": "Susan /play",
    "help": "Susan /help",
    "not begun": "GM /encounter start scenario:freighter-rescue",
    "several due": _begun("freighter-rescue", 1),
    "one due": _begun("freighter-rescue", 1, "autopilot:True"),
    "on a map": _begun("freighter-rescue", 1, "autopilot:True movement:impulse"),
    "terrain and a turn to replay": f"""
        {_begun("asteroid-chase", 1, "autopilot:True movement:impulse")}
        GM /status unit:Runner name:Smoking turns:3
        GM /standing unit:Wingman orders:close on target:Alpha 1 hidden:True
        GM /next
    """,
    "on a deck plan": _begun("boarding-action", 3, "autopilot:True movement:deck"),
    "on hexes": _begun("bomber-strike", 4, "autopilot:True movement:hex"),
    "verdict": f"{_begun('freighter-rescue', 1)} GM /unit damage unit:Freighter amount:999",
    "GM's panel": f"{_begun('freighter-rescue', 1)} GM /play",
    "pilot's panel": f"{_begun('freighter-rescue', 1, 'autopilot:True')} Susan /play",
    "character's panel": f"{_begun('boarding-action', 1, 'autopilot:True')} Susan /play",
    "captain's panel": f"{_begun('earth-minbari', 1, 'movement:none')} Susan /play",
    "flight's panel": f"{_begun('fighter-sweep', 1, 'autopilot:True')} Susan /play",
    "secret orders": f"{_ORDERED} \n GM /play",
    "ships fire": _begun("narn-centauri", 2, "autopilot:True movement:none"),
    "ruling": f"{_WOUNDED} GM /house rule:wounds value:record \n {_SHOT} dice:6 1 3 3",
    "severe wound": f"""
        {_WOUNDED}
        GM /unit edit unit:Officer 1 field:armour value:2
        {_SHOT} dice:6 1 3 3 modifier:20
    """,
    "mortal wound": _MORTAL,
    "dying": f"{_MORTAL} \n Susan /decide choice:Take the wound \n GM /next minutes:60",
    "campaign's panel": f"{PARTY} GM /play",
    "failed check": f"{PARTY} Susan /check skill:Notice difficulty:Tricky dice:1 5",
    "secret check": f"{PARTY} GM /setback names:party skill:Notice dice:4 2 1 1",
    "asked": f"{PARTY} GM /ask skill:Notice difficulty:Tricky \n Susan [Roll]",
    "asked in secret": f"{PARTY} GM /ask skill:Notice hidden:True \n Susan [Roll]",
    "note": f"{PARTY} Susan /note text:We owe the captain a drink.",
    "erasing": f"{PARTY} GM /campaign erase",
}
