"""The first steps of each scenario, which leave its game with something in the air."""

from tests.support.direct import NAMES

_SCRIPTS = {
    "freighter-rescue": """
        GM /encounter start scenario:freighter-rescue movement:impulse
        GM /house rule:typed-dice value:gm
        Susan /unit claim unit:Alpha 1
        GM /unit add type:Starfury name:Ace pilot:14
        GM /homebrew save unit:Ace name:Veteran Starfury
        GM /unit remove unit:Ace
        GM /unit add type:Nial name:Ghost side:Minbari hidden:True
        GM /flight leader:Alpha 1 tactics:12
        GM /next
        GM /move unit:Raider 1 toward:Freighter force:True
        GM /dogfight attacker:Alpha 1 target:Raider 1 range:3 dice:2 3 1 1 1 1 1 1 1 5 force:True
        Susan /roll expression:2d6 hidden:True
    """,
    "raider-ambush": """
        GM /encounter start scenario:raider-ambush movement:vector
        GM /next
        GM /standing unit:Alpha 2 orders:close on target:Jackal 1 fire-at-will:True
        GM /autopilot side:Raiders whole-turn:True
    """,
    "asteroid-chase": """
        GM /encounter start scenario:asteroid-chase
        Susan /unit claim unit:Alpha 1
        GM /terrain add kind:debris x:0 y:6
        GM /place unit:Wingman x:0 y:13 facing:6
        GM /next
    """,
    "missile-run": """
        GM /encounter start scenario:missile-run
        Susan /unit claim unit:Delta 1
        GM /next
        GM /missile launch ship:Platform target:Sunhawk range:60
        GM /missile steer salvo:Salvo 1 hold:True
        Susan /dogfight target:Salvo 1 dice:6 5
        GM /unit edit unit:Delta 1 fortune:2
        GM /unit damage unit:Delta 1 amount:99
    """,
    "corridor-firefight": """
        GM /encounter start scenario:corridor-firefight
        GM /character add name:Zack ability:11 endurance:4 weapon:RF16 side:Security
        Susan /unit claim unit:Zack
        GM /next
        Susan /fire target:Thug 1, Thug 2 dice:4 3 1 6 6
        GM /grenade type:stun gas targets:Zack, Officer 1 thrower:Thug 3 rounds:2
    """,
    "boarding-action": """
        GM /encounter start scenario:boarding-action
        Susan /unit claim unit:Marine 1
        GM /next
        GM /cover unit:Hijacker 1 level:half
        GM /house rule:grenade-prep value:on
        Susan /prep
    """,
    "cargo-bay": """
        GM /encounter start scenario:cargo-bay
        Susan /unit claim unit:Officer 1
        GM /next
        Susan /move to:Walkway
        GM /grenade type:stun gas at:Drums rounds:3 now:True
        Susan /grenade type:flash-bang at:Forklift
    """,
    "shadow-ambush": """
        GM /encounter start scenario:shadow-ambush
        Warren /unit claim unit:Agamemnon
        Warren /design name:Kestrel mass:30 thrust:4 tech:1 jump:3 weapons:1x2 B PFS pdaf:2
        GM /next
        Warren /jump open
        Warren /telepath range:18 dice:3 4 5 3
        Warren /volley ship:Agamemnon target:Shadow range:11 arc:fore
    """,
    "narn-centauri": """
        GM /encounter start scenario:narn-centauri
        Susan /unit claim unit:G'Tok
        GM /next
        Susan /orders orders:faster 2, port, launch
    """,
    "earth-minbari": """
        GM /encounter start scenario:earth-minbari movement:none
        GM /next
        GM /fighters launch ship:Night Lantern count:1 name:Nial
        GM /fighters send group:Nial target:Achilles force:True
        GM /defend ship:Achilles
    """,
    "fighter-sweep": """
        GM /encounter start scenario:fighter-sweep
        Susan /unit claim unit:Alpha
        GM /next
        Susan /freespace close target:Aries
        Susan /habit about:jinking way:call me
    """,
    "bomber-strike": """
        GM /encounter start scenario:bomber-strike
        Susan /unit claim unit:Beta
        GM /next
        Susan /freespace lock target:Lucifer range:9
        GM /next
        GM /freespace hit target:Alpha damage:12 facing:port
        Susan /freespace launch range:5
        GM /freespace intercept unit:Virgo range:1 spread:1
    """,
}


def opening(scenario):
    """Each step's user and command. The first starts the encounter."""
    users = {name: user for user, name in NAMES.items()}
    steps = [line.strip().split(" ", 1) for line in _SCRIPTS[scenario].strip().splitlines()]
    return [(users[name], line) for name, line in steps]
