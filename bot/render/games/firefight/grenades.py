"""A grenade from the hand to the floor, its blast and its gas."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.render.games.firefight.people import hit_text
from bot.render.post import Button, Post, say, tell, tell_in_practice
from bot.render.shared.dice import side_effect, verdict, working
from bot.render.text import bold, dice, dotted, escape, figure, first_few, joined, name, small
from rules.basics.refusal import count
from rules.games.firefight.gas import (
    Endured,
    GasBreathed,
    GasCleared,
    GasCrossed,
    GasLingered,
    GasSpread,
    StunCheckCalled,
    labelled,
)
from rules.games.firefight.grenade_blasts import (
    Detonate,
    GotClear,
    GrenadeBlasted,
    WentOff,
    damage_of,
    harmless,
)
from rules.games.firefight.grenade_dodging import AllChose, Choice, Chose, Dodge
from rules.games.firefight.grenade_landing import Confided, GrenadeLanded, HiddenNearby
from rules.games.firefight.grenade_throwing import Arming, Readied, Rushed, arming
from rules.games.firefight.numbers import BLASTS, GRENADES
from rules.state.encounter import Encounter
from rules.state.firefight.characters import Character
from rules.state.firefight.equipment import Cloud, GrenadeKind, Payload
from rules.state.unit import Unit

_ASIDES: dict[GrenadeKind, str] = {
    "flash-bang": "It is hard on night sight and delicate gear.",
    "incendiary": f"It burns for {BLASTS.burn} more each minute, until it is smothered.",
}
NAMES_IN_A_POST = 30
NAMES_ON_BOARD = 6
DILEMMA = "Dodge, which costs an action, or stay put?"
_IN_CONFIDENCE = "Only the thrower and the GM know this, until it goes off."
ARMING: dict[Arming, str] = {
    "armed": "",
    "unarmed": "The grenade is thrown or dropped **unarmed**, and does not go off.",
    "dropped": "The grenade is dropped **armed**, at the thrower's feet.",
}
_CHOICES: dict[Choice, str] = {
    "dodge": "Dodging",
    "stay": "Staying put",
    "caught": "The GM rules caught in the blast",
    "clear": "The GM rules out of the radius",
}
_HOW = (
    "A dodge works if it reaches cover or leaves the radius, which the GM judges. It costs this "
    "round's action, or the next if that is spent.",
    "**Dodge** and **Stay put** answer for your characters. The GM's click answers for all that "
    "have no player, and `/dodge unit:` for some, or for anyone left off the list.",
    "**Set it off**, `/detonate` or `/next` ends the wait. Whoever has not chosen stays put, "
    "and every dodge works unless the GM has ruled it caught.",
)
_HOW_ON_A_PLAN = (
    "A dodge is a dive to a neighbouring place, or behind most or full cover, which is no help "
    "against gas. Diving from a 5 m blast takes a Basic check of Initiative. It costs an action.",
    _HOW[1],
)


def payload_text(payload: Payload) -> str:
    kind = GRENADES[payload.kind]
    return dotted(
        f"**{payload.kind.capitalize()}**",
        payload.race and f"made for {escape(payload.race)}{' only' if payload.exclusive else ''}",
        kind.radius and f"radius {kind.radius} m",
        kind.damage and f"{damage_of(payload)} damage",
        kind.enclosed and payload.enclosed and f"+{kind.enclosed} for the enclosed space",
    )


def _check(event: Endured, fails: str) -> str:
    task = event.task
    effect = side_effect(task) and f", with a **{side_effect(task)}**"
    result = "passes" if task.success else f"{fails} **{event.plan.failure}**"
    numbers = f"{figure(task.result)} against {figure(event.plan.difficulty)}"
    return f"{dice([task.plus, task.minus])} → {numbers}: {result}{effect}"


def _working(event: Endured) -> str:
    return dotted(name(event.plan.character), working(event.task), verdict(event.task))


def _rounds(rounds: int) -> str:
    return count(rounds - 1, "more round") if rounds > 1 else "its last round"


def _gas(cloud: Cloud) -> str:
    return f"**{cloud.payload.kind.capitalize()}**"


@tell.register
def _(event: WentOff) -> Post:
    payload = event.payload
    if payload.kind == "dummy":
        return say("The grenade does not go off. It is a **dummy**.")
    aside = "The rain or wind makes it **useless**." if harmless(payload) else None
    return say(f"💥 {payload_text(payload)}", aside or _ASIDES.get(payload.kind))


@tell.register
def _(event: GotClear) -> Post:
    how = f"{figure(event.beyond)} m away, out of the radius" if event.beyond else "dodges clear"
    return say(dotted(bold(event.character), how))


@tell.register
def _(event: GrenadeBlasted) -> Post:
    return _blasted(event, "", "fails,")


@tell_in_practice.register
def _(event: GrenadeBlasted) -> Post:
    return _blasted(replace(event, burning=False), "would take ", "would be")


def _blasted(event: GrenadeBlasted, takes: str, fails: str) -> Post:
    who, check = event.character, event.check
    facts = dotted(
        event.cornered and "no room to get clear",
        event.immunity and f"unaffected: {event.immunity}",
        event.hit and takes + hit_text(event.hit),
        event.burning and "**burning**",
        check and _check(check, fails),
    )
    line = dotted(bold(who), facts or f"already {who.unable or 'blinded'}")
    return say(line, details=[_working(check)] if check else [])


@tell.register
def _(event: StunCheckCalled) -> Post:
    typed = event.typed is not None and f"typed Endurance {event.typed}"
    return say(dotted("**Stun check**", typed))


@tell.register
def _(event: Endured) -> Post:
    return _endured(event, "fails,")


@tell_in_practice.register
def _(event: Endured) -> Post:
    return _endured(event, "would be")


def _endured(event: Endured, fails: str) -> Post:
    line = dotted(bold(event.plan.character), _check(event, fails))
    return say(line, details=[_working(event)])


@tell.register
def _(event: GasSpread) -> Post:
    return say(f"The gas lasts **{count(event.rounds, 'round')}**, counting this one.")


@tell_in_practice.register
def _(event: GasSpread) -> Post:
    return say(f"The gas would last **{count(event.rounds, 'round')}**.")


@tell.register
def _(event: GasLingered) -> Post:
    return say(dotted(f"{_gas(event.cloud)} lingers", _rounds(event.rounds)))


@tell.register
def _(event: GasBreathed) -> Post:
    return tell(event.check)


@tell.register
def _(event: GasCleared) -> Post:
    return say(f"{_gas(event.cloud)} clears.")


@tell.register
def _(event: GasCrossed) -> Post:
    crosses = "enters" if event.entered else "leaves"
    line = f"{bold(event.character)} {crosses} the {event.cloud.payload.kind}."
    return say(line, small("Those in it check as each round starts.") if event.entered else None)


def gas_remarks(unit: Unit, view: Encounter) -> Iterable[str]:
    clouds = labelled(view.personal.clouds)
    return (f"in {label}" for label, cloud in clouds.items() if unit.id in cloud.inside)


def gas_timers(view: Encounter) -> Iterable[str]:
    for label, cloud in labelled(view.personal.clouds).items():
        yield dotted(f"**{label.capitalize()}**", _rounds(cloud.rounds), cloud.hidden and "hidden")


# A grenade from the hand to the floor. Only `Confided` may say what it is.


def _some(people: Sequence[Character], most: int = NAMES_IN_A_POST) -> str:
    return first_few([*map(name, people)], most)


def _set_off(grenade: int) -> Button:
    return Button("Set it off", Detonate.order(grenade=grenade), "danger", once=False)


@tell.register
def _(event: Readied) -> Post:
    who = event.character
    did = "prepares a grenade" if who.grenade == "prepared" else "fetches a grenade from a pack"
    then = "It can be thrown next round." if event.ready else "It still needs `/prep`, or a rush."
    return say(f"{bold(who)} {did}. {then}")


@tell.register
def _(event: Rushed) -> Post:
    task = event.task
    return say(
        dotted(f"{bold(event.thrower)} rushes the prep", event.typed and "typed ability"),
        f"{working(task)} against {task.difficulty}: {verdict(task)}",
        ARMING[arming(task)],
    )


def lands(event: GrenadeLanded) -> str:
    who = event.thrower
    thrown = who and who.real and not event.dropped
    what = f"{bold(who)} throws a **grenade**" if who and thrown else "A **grenade** lands"
    at = event.place and f"at {escape(event.place)}"
    near = event.near and f"near {_some(event.near)}"
    where = joined(", ", [at, near])
    return joined(" ", [what, where, event.is_uncounted and "(not counted)"]) + "."


@tell.register
def _(event: GrenadeLanded) -> Post:
    if event.grenade is None or not event.waits:
        return say(lands(event))
    dodge = Dodge.order(choice="dodge", grenade=event.grenade)
    stay = Dodge.order(choice="stay", grenade=event.grenade)
    buttons = [
        Button("Dodge", dodge, "primary", once=False),
        Button("Stay put", stay, once=False),
    ]
    if event.judged:
        buttons.append(_set_off(event.grenade))
    able = [who for who in event.near if not who.unable]
    how = _HOW_ON_A_PLAN if event.place else _HOW
    return say(lands(event), DILEMMA, details=how, buttons=buttons, to_ping=able)


@tell.register
def _(event: Confided) -> Post:
    secret = f"The grenade: {payload_text(event.payload)}"
    unused = " ".join(map(str, event.unused))
    late = f"Typed dice {unused} were not used. Give them to `/detonate`, or add `now:True`."
    return say(secret, small(_IN_CONFIDENCE), small(late) if unused else "", details=[secret])


@tell.register
def _(event: HiddenNearby) -> Post:
    return say(f"{bold(event.character)}, hidden, is near it too.")


@tell.register
def _(event: Chose) -> Post:
    people = event.characters
    post = say(f"{_CHOICES[event.choice]}: **{_some(people)}**")
    if event.choice == "dodge" and event.judged:
        dodgers = ", ".join(who.name for who in people)
        order = Dodge.order(unit=dodgers, choice="caught", grenade=event.grenade)
        caught = f"Caught anyway: {first_few([who.name for who in people], 1)} (GM)"
        post.buttons.append(Button(caught, order.pinned(*people)))
    return post


@tell.register
def _(event: AllChose) -> Post:
    return say(small("Everyone has chosen."), buttons=[_set_off(event.grenade)])


def grenade_timers(view: Encounter) -> Iterable[str]:
    for grenade in view.personal.grenades:
        near = [who for who in view.all(Character) if who.id in grenade.near]
        dodging = [who for who in near if grenade.near[who.id] == "dodge"]
        waiting = [who for who in near if grenade.near[who.id] == "undecided" and not who.unable]
        yield dotted(
            "**A grenade has landed**",
            dodging and f"dodging: {_some(dodging, NAMES_ON_BOARD)}",
            waiting and f"waiting for {_some(waiting, NAMES_ON_BOARD)} to `/dodge`",
            not waiting and "waiting for the GM to `/detonate` it",
        )
