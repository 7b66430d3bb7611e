"""A channel for every kind of button, waiting decision and hidden unit that a release can store.

Each script is played in its own channel, and the buttons of its last step are left unpressed.
`< file` after a command attaches that file, and `[Label]` presses a button of the step before.
"""

from tests.support.direct import NAMES

_RESCUE = """
    GM /encounter start scenario:freighter-rescue
    Susan /unit claim unit:Alpha 1
"""
_TAILING = """
    GM /next
    Susan /tail target:Raider 1 dice:6 1 1 6
"""
_DUEL = """
    GM /unit add type:Starfury name:Alpha side:Earth pilot:5
    GM /unit add type:Deltawing name:Raider side:Raiders pilot:14
    Susan /unit claim unit:Alpha
"""
_CLOSE_BEHIND = f"""
    GM /encounter start movement:vector
    {_DUEL}
    GM /place unit:Alpha x:0 y:0
    GM /place unit:Raider x:0 y:3
"""
_OPPONENT_CHOOSES = f"""
    GM /encounter start
    {_DUEL}
    GM /next
    GM /tail unit:Alpha target:Raider modifier:20
"""
_SCREENED = f"""
    {_RESCUE}
    Susan /screen
    GM /dogfight attacker:Raider 1 target:Freighter
"""
_FLEETS = """
    GM /encounter start movement:vector
    GM /unit add type:Omega name:Agamemnon side:Earth
    GM /unit add type:Omega name:Pollux side:Loyalists
    GM /unit add type:Saratoga name:Juno side:Loyalists
    Susan /unit claim unit:Agamemnon
    GM /refit unit:Agamemnon weapons:2 heavy railgun F, energy mine
"""
_CLOSE_FLEETS = f"""
    {_FLEETS}
    GM /place unit:Agamemnon x:0 y:0
    GM /place unit:Pollux x:0 y:4 facing:6
    GM /fighters launch ship:Pollux count:1 name:Hornet
"""
_CORRIDOR = """
    GM /encounter start scenario:corridor-firefight
    Susan /unit claim unit:Officer 1
    GM /next
"""
_GRENADE = f"""
    {_CORRIDOR}
    GM /grenade type:stun gas targets:Officer 1 at 1 thrower:Thug 1 rounds:3 race:Human
"""
_STRIKE = """
    GM /encounter start scenario:bomber-strike
    Susan /unit claim unit:Alpha, Beta
    GM /next
"""

SCRIPTS = {
    "roll": "Susan /roll expression:4d6kh3+2 for luck",
    "hidden roll": f"{_RESCUE} Susan /check difficulty:Tricky hidden:True",
    "opened roll": f"{_RESCUE} Susan /roll expression:d20 hidden:True \n GM [Open (GM)]",
    "check": f"{_RESCUE} Susan /check against:Raider 1 modifier:1",
    "setback": f"{_CORRIDOR} GM /setback names:Boss risk:converter dice:1 1",
    "replacing": f"{_RESCUE} GM /encounter start scenario:raider-ambush movement:impulse",
    "importing": f"{_RESCUE} GM /encounter import < railguns.json",
    "forgetting": f"{_RESCUE} GM /encounter forget",
    "design": f"{_RESCUE} GM /design name:Merlin mass:30 thrust:4 tech:1 weapons:1x2 B PFS",
    "large board": """
        GM /encounter start
        GM /unit add type:Starfury name:A rather long name count:120
        GM /encounter show
    """,
    "large board for the GM": """
        GM /encounter start
        GM /unit add type:Starfury name:A rather long name count:120 hidden:True
        GM /encounter show hidden:True
    """,
    "dogfight": f"{_RESCUE} Susan /dogfight target:Raider 1 range:3 dice:3 1",
    "af-fire": f"{_RESCUE} GM /af-fire targets:Raider 1, Raider 3 at 8 dice:1 1",
    "tail": f"{_RESCUE} Susan /tail target:Raider 1",
    "eject": f"{_RESCUE} GM /unit damage unit:Alpha 1 amount:99",
    "screen": _SCREENED,
    "answer": f"{_SCREENED} GM /decide choice:Engage dice:1 1",
    "pass": f"{_OPPONENT_CHOOSES} GM /activate unit:Alpha",
    "steal": f"{_OPPONENT_CHOOSES} GM /activate unit:Raider",
    "fire first": f"""
        {_CLOSE_BEHIND}
        GM /unit add type:Freighter side:Earth
        GM /place unit:Freighter x:0 y:6
        GM /next
        GM /tail unit:Alpha target:Raider modifier:20
        GM /move unit:Alpha, Raider orders:hold
        GM /activate unit:Raider
    """,
    "fighter's sights": f"{_CLOSE_BEHIND} Susan /move orders:hold",
    "ship's sights": f"""
        {_CLOSE_FLEETS}
        GM /unit add type:Deltawing name:Raider side:Loyalists
        GM /place unit:Raider x:2 y:2
        Susan /move orders:hold
    """,
    "group's sights": f"{_CLOSE_FLEETS} GM /move unit:Hornet 1 orders:hold",
    "salvo": """
        GM /encounter start scenario:missile-run
        GM /missile launch ship:Platform target:Sunhawk range:10
    """,
    "railguns": f"""
        {_FLEETS}
        Susan /volley ship:Agamemnon target:Pollux range:5 weapons:heavy railgun dice:6 6
    """,
    "blast": f"{_FLEETS} Susan /energy-mine target:Pollux near:Juno at 3 dice:3 1",
    "telepath": """
        GM /encounter start scenario:shadow-ambush
        GM /telepath ship:Agamemnon range:18 dice:3 4 5 3
    """,
    "recharge": f"""
        {_FLEETS}
        Susan /jump open
        Susan /jump close
        Susan /jump recharge dice:6
    """,
    "mine": f"{_FLEETS} GM /mine target:Pollux ship:Agamemnon",
    "point defence": f"{_CLOSE_FLEETS} Susan /point-defence target:Hornet 1 pdaf:1 dice:1",
    "fighter group": f"{_CLOSE_FLEETS} GM /fighters attack target:Agamemnon",
    "fire": """
        GM /encounter start scenario:corridor-firefight
        GM /fire shooter:Officer 1 target:Thug 1 dice:6 1
    """,
    "stun check": f"{_CORRIDOR} GM /stun-check targets:Thug 1 dice:6 1",
    "grenade": _GRENADE,
    "dodged": f"{_GRENADE} Susan [Dodge]",
    "freespace guns": """
        GM /encounter start scenario:bomber-strike
        GM /freespace fire attacker:Alpha target:Lucifer
    """,
    "freespace hit": f"{_STRIKE} GM /freespace hit target:Alpha damage:12 facing:port",
    "lock": f"{_STRIKE} Susan /freespace lock attacker:Beta target:Lucifer range:9",
    "bombs": f"""
        {_STRIKE}
        Susan /freespace lock attacker:Beta target:Lucifer range:9
        GM /next
        Susan /freespace launch attacker:Beta range:5
    """,
    "countermeasures": f"{_STRIKE} GM /freespace launch attacker:Virgo target:Alpha force:True",
    "hidden fighters": f"""
        {_RESCUE}
        GM /unit add type:Nial name:Ghost count:2 side:Minbari hidden:True
        {_TAILING}
        GM /dogfight attacker:Ghost 1 target:Alpha 2 dice:4 1 1 hidden:True
    """,
    "hidden missiles": """
        GM /encounter start scenario:missile-run movement:vector
        GM /unit add type:Drazi warship name:Ghost side:Loyalists hidden:True
        GM /next
        GM /missile launch ship:Ghost target:Sunhawk range:10 hidden:True
    """,
    "hidden fleet": f"""
        {_CLOSE_FLEETS}
        GM /unit add type:Omega name:Ghost side:Loyalists hidden:True
        GM /unit add type:Jump gate name:Ghost gate side:Loyalists hidden:True
        GM /next
        GM /lay-mine ship:Pollux x:9 y:9 hidden:True
        GM /jump open ship:Ghost hidden:True
        GM /fighters launch ship:Ghost count:1 hidden:True
    """,
    "hidden characters": f"""
        {_CORRIDOR}
        GM /character add name:Ghost side:Gunrunners hidden:True
        GM /grenade type:tear gas targets:Ghost rounds:4 hidden:True
        GM /grenade type:dummy targets:Ghost, Officer 1 thrower:Thug 1
    """,
    "hidden flights": f"""
        {_STRIKE}
        GM /unit add type:Nephilim name:Ghost side:Shivans hidden:True
        GM /unit add type:Lucifer name:Ghost ship side:Shivans hidden:True
        GM /freespace node hex:1510
        GM /freespace squadrons ship:Ghost ship name:Aries
        GM /freespace launch attacker:Ghost target:Beta hidden:True force:True
    """,
}

TEMPLATES = (
    "Starfury, Omega, Class 2 missiles, Thug, Auricon EF-7, Fighter group, Jump gate, Mine, "
    "heavy railgun, Ursa, Lucifer, missile-run"
)
"""A built-in of every kind, and a scenario. Their exports, renamed, become homebrew."""


def steps(script):
    """Each step's user, and what they type or press."""
    users = {name: user for user, name in NAMES.items()}
    lines = [line.strip().split(" ", 1) for line in script.splitlines() if line.strip()]
    return [(users[name], line) for name, line in lines]
