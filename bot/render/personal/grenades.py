"""A grenade from the hand to the floor. Only `Confided` may say what it is."""

from collections.abc import Iterable, Sequence

from bot.render.personal.blasts import payload_text
from bot.render.post import Button, Post, say, tell
from bot.render.shared.checks import verdict, working
from bot.render.text import bold, dotted, first_few, name, small
from rules.games.personal.blasts import Detonate
from rules.games.personal.dodging import AllChose, Choice, Chose, Dodge
from rules.games.personal.landing import Confided, HiddenNearby, Landed
from rules.games.personal.readying import Readied
from rules.games.personal.throwing import Arming, Rushed, arming
from rules.state.encounter import Encounter
from rules.state.personal import Character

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


def lands(event: Landed) -> str:
    who = event.thrower
    thrown = who and who.real and not event.dropped
    what = f"{bold(who)} throws a **grenade**" if who and thrown else "A **grenade** lands"
    return what + (f" near {_some(event.near)}." if event.near else ".")


@tell.register
def _(event: Landed) -> Post:
    if event.grenade is None or not event.waits:
        return say(lands(event))
    dodge = Dodge.order(choice="dodge", grenade=event.grenade)
    stay = Dodge.order(choice="stay", grenade=event.grenade)
    buttons = [
        Button("Dodge", dodge, "primary", once=False, stays=True),
        Button("Stay put", stay, once=False, stays=True),
    ]
    if event.judged:
        buttons.append(_set_off(event.grenade))
    able = [who for who in event.near if not who.unable]
    return say(lands(event), DILEMMA, details=_HOW, buttons=buttons, to_ping=able)


@tell.register
def _(event: Confided) -> Post:
    secret = f"The grenade: {payload_text(event.payload)}"
    unused = " ".join(map(str, event.unused))
    late = f"Typed dice {unused} were not used. Give them to `/detonate`, or add `now:True`."
    lines = (
        secret,
        small(_IN_CONFIDENCE),
        small(late) if unused else "",
    )
    return say(*lines, details=[secret])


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
        post.buttons.append(Button(caught, order.pinned(*people), stays=True))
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
